package renamer

import (
	"regexp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
)

// ownWords has the words, other than those in capitals, that LSF or the planner give a meaning to.
// One that is missing here is replaced, and then changes the answer, which is how it is noticed.
var ownWords = setOf(`
	select order rusage span same cu affinity defined any local all default others none
	hosts ptile block stripe gtile duration decay task host job type pref config minavail maxavail bestfit
	pack balance excl maxcus usablecuslots core thread socket numa cpubind membind distribute exclusive
	intask injob alljobs localonly localprefer subpack
	num mode shared exclusive_process exclusive_thread mps j_exclusive gmodel gmem nvlink glink gvendor aff gpack
	mig threshold tile mcm and or not
	y n yes no true false server resources status name node hostname host_name max mxj njobs used free total sum
	open closed active inact inact_adm inact_win reserved loadsched loadstop min of this is the queue
	maximum slot resource reservation time seconds set
	begin end limit application user usergroup hostgroup computeunit parameters serviceclass hostpartition
	guaranteedresourcepool resourcereservation reservationusage hostexport sharedresourceexport powerpolicy
	pluginmodule resourcemap clusteradmins hosttype hostmodel usermap if elif else endif include
	lsb.params configuration my cluster ibm spectrum platform lsf standard express suite openlava volclava
	there group groups unit compute general usage found in system profile profiles partition lsb.hosts lsb.resources
	mon tue wed thu fri sat sun jan feb mar apr may jun jul aug sep oct nov dec am pm
	january february march april june july august september october november december
	close from for minutes hour hours day days add like section h_rt smp kb mb gb tb`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for each := range strings.FieldsSeq(words) {
		set[each] = true
	}
	return set
}

func isOwnWord(lower string) bool {
	// Any status may start with closed, so a long one may hold a name.
	_, isStatus := cluster.StateOf(lower)
	isStatus = isStatus && len(lower) <= len("closed_cu_excl")
	builtIn := cluster.Canonical(lower)
	return ownWords[lower] || isStatus || cluster.IsNumber(builtIn) || cluster.IsText(builtIn)
}

var (
	// isQuantity takes 4, 1.5G, 2e-05, 1h30min and 8-16.
	isQuantity = regexp.MustCompile(`^\d([\d.-]|[A-Za-z]{1,3}(\d|-|$))*$`).MatchString
	isInteger  = regexp.MustCompile(`^\d+$`).MatchString
)
