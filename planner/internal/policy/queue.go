package policy

import (
	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Queue is one queue. A zero or nil limit is none.
type Queue struct {
	Name     string
	Priority int
	// Pasted is set on a queue that LSF printed or is configured with. No job is routed to one by run time.
	// RowOnly is set when that was its row of plain bqueues, which leaves most of its rules out.
	Pasted, RowOnly bool
	// Unrouted queues take only jobs that name them.
	Unrouted bool
	// NotSuggested queues are in no advice. One with a SuggestedFrom is, for any job that reserves that much memory on
	// a host.
	NotSuggested  bool
	SuggestedFrom amount.Amount
	// undescribed marks a queue that is missing from a paste of others.
	undescribed bool

	// Closed queues take no job. StatusAt is where that, or the Activity, stands.
	Closed   bool
	Activity Activity
	StatusAt source.Range
	// Window is its dispatch or run window, as printed. It starts jobs within one of each of the two lists that it has.
	Window                      string
	DispatchWindows, RunWindows []clock.Window
	// WindowNeedsClock is set where its windows were read, and no printed status tells whether they are open.
	WindowNeedsClock bool

	// Users lists who may submit, as a Consumers' names do. Nil is everyone. Admins may submit all the same.
	Users, Admins []string
	// Shareholders lists the users and groups of USER_SHARES. Nobody else may submit, not even Admins. Nil is everyone.
	Shareholders []string
	// NoExclusive queues refuse -x.
	NoExclusive bool
	Interactive Interactivity
	Hosts       []string
	HostsAt     source.Range
	HostLimit   int
	JobRules
	// Reservable is RESRSV_LIMIT.
	Reservable []AmountRange
	// Thresholds are its loadSched values.
	Thresholds []Threshold
	// Reserve is set where a job that does not fit keeps room. ReservesMemory tells RESOURCE_RESERVE, which serves
	// every job and keeps memory too, from SLOT_RESERVE, which serves only parallel ones.
	Reserve, ReservesMemory bool
	// Backfill lets its jobs borrow the slots that others have reserved.
	Backfill bool
	// Fairshare is nil where its jobs go by arrival.
	Fairshare *ShareTree
	// NotSimulated names its policies that change the order of jobs, and that a forecast does not follow: APS, say.
	NotSimulated []string

	// Share holds MAX, and InUse the slots held against it: running, suspended and reserved ones, never pending ones.
	Share Shares
	InUse *amount.Amount
	// SlotsPerUser is JL/U, SlotsPerHost JL/H, and SlotsPerProcessor JL/P.
	SlotsPerUser, SlotsPerHost, SlotsPerProcessor *amount.Amount
}

// Application is one application profile.
type Application struct {
	Name string
	JobRules
}

// JobRules is what a queue and an application profile can both ask of a job.
type JobRules struct {
	Request *resreq.Request
	// GPU is GPU_REQ, written as a job's -gpu is.
	GPU       []resreq.Item
	TaskLimit TaskLimit
	// JobSizes lists the only task counts allowed. The first is the default.
	JobSizes []int
	// RunLimit is the longest that -W may ask for, and DefaultRunLimit is for a job without -W. Both are in seconds.
	RunLimit, DefaultRunLimit clock.Seconds
	// MemoryLimit is the most that -M may ask for. BareMemory marks one that had no unit, and takes the unit setting.
	MemoryLimit amount.Amount
	BareMemory  bool
	// NotChecked names the fields that bear on a start and that nothing here applies, in LSF's words: PRE_EXEC, say.
	NotChecked []string
}

// Activity is whether a queue starts jobs.
type Activity uint8

// The activities.
const (
	Active Activity = iota
	// Inactive is plain Inact, which hides its cause.
	Inactive
	InactiveByAdmin
	InactiveByWindow
)

// Interactivity is the kinds of job that a queue takes.
type Interactivity uint8

// The interactivities.
const (
	AnyKind Interactivity = iota
	NoInteractive
	OnlyInteractive
)

// AmountRange is the least and the most of a resource, by its canonical name.
type AmountRange struct {
	Resource string
	Min, Max amount.Amount
	// Bare marks sizes that had no unit, and were read as MB. They take the unit setting.
	Bare bool
}

// Threshold is the load past which a host starts no job, in the units of the hosts' own column.
type Threshold struct {
	Resource string
	Value    amount.Amount
	At       source.Range
}
