package policyvalue

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Record is a queue or an application profile while its fields are read.
// A profile is read as a queue, and keeps the JobRules.
type Record struct {
	*paste.Queue
	level resreq.Level
}

// NewRecord starts a record, whose request is at a level.
func NewRecord(name string, at source.Range, level resreq.Level) Record {
	return Record{&paste.Queue{Queue: policy.Queue{Name: name, Pasted: true}, At: at}, level}
}

// AsApplication is the record as a profile. A rule that only a queue is known to have is named as not checked.
func (r Record) AsApplication() *paste.Application {
	ofQueues := map[string]bool{
		"HOSTS": r.Hosts != nil, "USERS": r.Users != nil, "USER_SHARES": r.Shareholders != nil,
		"HOSTLIMIT_PER_JOB": r.HostLimit > 0,
	}
	for field, set := range ofQueues {
		if set {
			r.Skip(field)
		}
	}
	slices.Sort(r.NotChecked)
	profile := policy.Application{Name: r.Name, JobRules: r.JobRules}
	return &paste.Application{Application: profile, At: r.At, FromFile: r.FromFile, Faults: r.Faults}
}

// Treatment is what becomes of a field.
type Treatment uint8

// The treatments. A field that is not known is named as not checked, since nothing shows it to be harmless.
const (
	NotChecked Treatment = iota
	Applied
	Harmless
)

// applied has the fields that read the same in bqueues -l and in lsb.queues.
var applied = map[string]func(r Record, value source.Text){
	"RES_REQ":        func(r Record, value source.Text) { r.Request = Request(unquoted(value), r.level, &r.Faults) },
	"GPU_REQ":        Record.setGPU,
	"HOSTS":          Record.setHosts,
	"USERS":          func(r Record, value source.Text) { r.Users = someNames(value.Value) },
	"ADMINISTRATORS": func(r Record, value source.Text) { r.Admins = strings.Fields(value.Value) },
	"HOSTLIMIT_PER_JOB": func(r Record, value source.Text) {
		r.HostLimit = max(0, min(wholeOrZero(value.Value), amount.MaxTasks))
	},
	"TASKLIMIT":            Record.setTaskLimit,
	"PROCLIMIT":            Record.setTaskLimit,
	"JOB_SIZE_LIST":        Record.setJobSizes,
	"RESRSV_LIMIT":         Record.setReservable,
	"DISPATCH_WINDOW":      Record.setDispatchWindow,
	"DISPATCH_WINDOWS":     Record.setDispatchWindow,
	"RUN_WINDOW":           Record.setRunWindow,
	"RUN_WINDOWS":          Record.setRunWindow,
	"USER_SHARES":          Record.setShares,
	policy.BorrowingField:  uncheckedUnlessNone(policy.BorrowingField),
	policy.ForwardingField: uncheckedUnlessNone(policy.ForwardingField),
	"SEND_JOBS_TO":         uncheckedUnlessNone(policy.ForwardingField),
	// This one is ours. A reduced text names with it a field whose value could not be read.
	"NOT_CHECKED": func(r Record, value source.Text) {
		r.NotChecked = append(r.NotChecked, strings.Fields(value.Value)...)
	},
}

func uncheckedUnlessNone(field string) func(Record, source.Text) {
	return func(r Record, value source.Text) {
		if !strings.EqualFold(value.Value, "none") {
			r.Skip(field)
		}
	}
}

// harmless has the fields that never keep a job from starting. bqueues -l has its own name for a few.
var harmless = slices.Concat(setOrder, actOnceStarted, onlyInform)

var (
	// setOrder decide which job is tried first, or how soon. FAIRSAHRE is how volclava spells it.
	setOrder = strings.Fields(`FAIRSHARE SHARE_INFO_FOR FAIRSHARE_QUEUES DISPATCH_ORDER BACKFILL ROUND_ROBIN_POLICY
		FAIRSAHRE APS_PRIORITY QUEUE_GROUP CPU_TIME_FACTOR RUN_TIME_FACTOR RUN_JOB_FACTOR COMMITTED_RUN_TIME_FACTOR
		FAIRSHARE_ADJUSTMENT_FACTOR FWD_JOB_FACTOR GPU_RUN_TIME_FACTOR HIST_HOURS ENABLE_HIST_RUN_TIME
		ENABLE_GPU_HIST_RUN_TIME RUN_TIME_DECAY NEW_JOB_SCHED_DELAY JOB_ACCEPT_INTERVAL`)
	// actOnceStarted act on a job that runs or has ended.
	actOnceStarted = strings.Fields(`NICE CPULIMIT FILELIMIT DATALIMIT STACKLIMIT CORELIMIT SWAPLIMIT PROCESSLIMIT
		THREADLIMIT MEMLIMIT_TYPE ABS_RUNLIMIT RUNTIME ESTIMATED_RUNTIME DEFAULT_HOST_SPEC JOB_CWD BIND_JOB CONTAINER
		EXEC_DRIVER CPU_FREQUENCY JOB_STARTER JOB_CONTROLS TERMINATE_WHEN STOP_COND RESUME_COND POST_EXEC
		HOST_POST_EXEC JOB_INCLUDE_POSTPROC JOB_POSTPROC_TIMEOUT JOB_PREPROC_TIMEOUT REQUEUE_EXIT_VALUES
		SUCCESS_EXIT_VALUES MAX_JOB_REQUEUE RERUNNABLE CHKPNT CHKPNTDIR CHKPNTPERIOD MIG MAX_JOB_PREEMPT
		MAX_TOTAL_TIME_PREEMPT NO_PREEMPT_INTERVAL NO_PREEMPT_RUN_TIME NO_PREEMPT_FINISH_TIME MAX_PREEXEC_RETRY
		LOCAL_MAX_PREEXEC_RETRY LOCAL_MAX_PREEXEC_RETRY_ACTION REMOTE_MAX_PREEXEC_RETRY`)
	// onlyInform describe the queue, or raise a warning.
	onlyInform = strings.Fields(`DESCRIPTION JOB_WARNING_ACTION JOB_ACTION_WARNING_TIME JOB_OVERRUN JOB_UNDERRUN
		JOB_IDLE PEND_TIME_LIMIT ELIGIBLE_PEND_TIME_LIMIT`)
)

// TreatmentOf tells what Set does with a field.
func TreatmentOf(field string) Treatment {
	switch {
	case applied[field] != nil:
		return Applied
	case slices.Contains(harmless, field):
		return Harmless
	}
	return NotChecked
}

// Set reads one field, by LSF's name for it.
func (r Record) Set(field string, value source.Text) {
	r.setOrder(field, value.Value)
	switch TreatmentOf(field) {
	case Applied:
		applied[field](r, value)
	case NotChecked:
		// To be preempted is something that happens to a running job.
		if field != "PREEMPTION" || strings.Contains(value.Value, "PREEMPTIVE") {
			r.Skip(field)
		}
	}
}

// Skip names a field as not checked.
func (r Record) Skip(field string) {
	if !slices.Contains(r.NotChecked, field) {
		r.NotChecked = append(r.NotChecked, field)
	}
}

func unquoted(value source.Text) source.Text {
	if len(value.Value) < 2 || value.Value[0] != '"' {
		return value
	}
	return value.Slice(1, 1+len(strings.TrimSuffix(value.Value[1:], `"`)))
}

// wholeOrZero gives 0 for the - that stands for no limit.
func wholeOrZero(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// someNames reads a list, and gives nil for everyone. Old releases print "all users", and "all hosts used by …".
func someNames(text string) []string {
	if text == "" || text == "all" || strings.HasPrefix(text, "all users") || strings.HasPrefix(text, "all hosts") {
		return nil
	}
	return strings.Fields(text)
}

func (r Record) setHosts(value source.Text) {
	if r.Hosts = someNames(value.Value); r.Hosts != nil {
		r.HostsAt = value.Whole()
	}
}

func (r Record) setGPU(value source.Text) {
	var faults source.Report
	r.GPU = resreq.ParseGPU(unquoted(value), &faults)
	if faults.Failed() {
		r.GPU = nil
		r.Skip("GPU_REQ")
	}
}

func wholeNumbers(text string) (numbers []int) {
	for word := range strings.FieldsSeq(text) {
		numbers = append(numbers, wholeOrZero(word))
	}
	return numbers
}

func (r Record) setTaskLimit(value source.Text) {
	r.TaskLimit = TaskLimit(wholeNumbers(value.Value), value.Whole(), &r.Faults)
}

func (r Record) setJobSizes(value source.Text) {
	sizes := wholeNumbers(value.Value)
	if sizes == nil || slices.Min(sizes) < 1 || slices.Max(sizes) > amount.MaxTasks {
		r.Skip("JOB_SIZE_LIST")
		return
	}
	r.JobSizes = sizes
}

// setReservable reads [mem=30,100] [swp=500]: the least and the most, or the most alone.
func (r Record) setReservable(value source.Text) {
	for _, entry := range strings.FieldsFunc(value.Value, func(c rune) bool { return c == '[' || c == ']' }) {
		name, bounds, _ := strings.Cut(strings.ReplaceAll(entry, " ", ""), "=")
		low, high, hasLow := strings.Cut(bounds, ",")
		if !hasLow {
			low, high = "0", low
		}
		least, _, leastOK := Amount(low)
		most, bare, mostOK := Amount(high)
		switch {
		case name == "":
		case leastOK && mostOK:
			allowed := policy.AmountRange{Resource: cluster.Canonical(name), Min: least, Max: most, Bare: bare}
			r.Reservable = append(r.Reservable, allowed)
		default:
			r.Skip("RESRSV_LIMIT")
		}
	}
}

// SetMemoryLimit reads the maximum of MEMLIMIT.
func (r Record) SetMemoryLimit(text string) {
	var ok bool
	if r.MemoryLimit, r.BareMemory, ok = Amount(text); !ok {
		r.Skip("MEMLIMIT")
	}
}

// AddThreshold reads a loadSched value.
func (r Record) AddThreshold(index string, value source.Text) {
	if threshold, ok := Threshold(index, value); ok {
		r.Thresholds = append(r.Thresholds, threshold)
	} else {
		r.Skip("loadSched")
	}
}

// Threshold reads a value such as 0.7, 80% or 5000M.
func Threshold(index string, value source.Text) (threshold policy.Threshold, ok bool) {
	read := table.Notation{Sure: true}.Read(value.Value, amount.One)
	threshold = policy.Threshold{Resource: cluster.Canonical(index), Value: read.Amount, At: value.Whole()}
	return threshold, read.Kind == table.Number
}

// Amount reads 64, 0.5 or 120 G. bare is set when it has no unit.
func Amount(text string) (value amount.Amount, bare, ok bool) {
	number, ok := resreq.ParseNumber(strings.ReplaceAll(text, " ", ""))
	if _, isSize := amount.Unit(number.Suffix); !ok || (number.Suffix != "" && !isSize) {
		return 0, false, false
	}
	return number.In(amount.One), number.Suffix == "", true
}

// Limit reads a count in a column such as JL/U, and gives nil for no limit.
func Limit(text string) *amount.Amount {
	const noLimit = math.MaxInt32
	value, bare, ok := Amount(text)
	if !ok || !bare || value >= amount.Of(noLimit) {
		return nil
	}
	return &value
}
