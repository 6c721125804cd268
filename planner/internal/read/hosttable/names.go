package hosttable

import (
	"hash/maphash"
	"math/bits"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// checkNames refuses a host that stands twice. But names that a command cut short may collide: those are different
// hosts, and become node-with-long-n, node-with-long-n#2 and so on. It gives all such names.
func (t *hostTable) checkNames() (collided map[string]bool) {
	repeated := repeats(t.Names)
	if repeated == nil {
		return nil
	}
	report := t.lines.Report
	cutAt := t.cutAt()
	collided = map[string]bool{}
	repeatsOf := map[string]int{}
	var surplus []bool
	for _, host := range repeated {
		name := t.Names[host]
		if len(name) != cutAt {
			report.Invalid(t.place(host), remarks.RepeatedHost,
				"The host %s stands twice in this table.", phrase.Quote(name))
			if surplus == nil {
				surplus = make([]bool, t.Len())
			}
			surplus[host] = true
			continue
		}
		if len(collided) == 0 {
			report.Warn(t.place(host), remarks.CutNames,
				"%s cut several host names to %s, so these rows cannot be matched with other tables. Run it with -w.",
				t.origin.Name, phrase.Quote(name))
		}
		repeatsOf[name]++
		t.Names[host] = name + "#" + strconv.Itoa(repeatsOf[name]+1)
		collided[name] = true
		collided[t.Names[host]] = true
	}
	if surplus != nil {
		// In a command's output the error costs only those rows.
		t.dropRows(surplus)
	}
	return collided
}

// ascend reports whether each name is greater than the one before, as in the output of bhosts, so that none repeats.
func ascend(names []string) bool {
	previous := ""
	for _, name := range names {
		name = strings.ToLower(name)
		if name <= previous {
			return false
		}
		previous = name
	}
	return true
}

// repeats lists the hosts whose name stood before, in any letter case.
//
// A hash table with open addressing is several times as fast as a map. An entry is 0 when
// empty. Otherwise its low bits hold a host's index plus 1, and its high bits a part of the name's hash, which spares
// most comparisons of names.
func repeats(names []string) (repeated []int) {
	if ascend(names) {
		return nil
	}
	indexBits := bits.Len(uint(len(names)))
	indexMask := uint32(1)<<indexBits - 1
	entries := make([]uint32, 2<<indexBits)
	wrap := uint64(len(entries) - 1)
	seed := maphash.MakeSeed()
	for host, name := range names {
		hash := maphash.String(seed, strings.ToLower(name))
		tag := uint32(hash>>32) &^ indexMask
		at := hash & wrap
		for entries[at] != 0 {
			entry := entries[at]
			if entry&^indexMask == tag && strings.EqualFold(names[entry&indexMask-1], name) {
				break
			}
			at = (at + 1) & wrap
		}
		if entries[at] != 0 && name != "" {
			repeated = append(repeated, host)
		}
		entries[at] = tag | uint32(host+1)
	}
	return repeated
}
