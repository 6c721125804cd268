package job

import (
	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Status is a job's state, in LSF's word for it.
type Status string

// The statuses that rules tell apart.
const (
	Pending       Status = "PEND"
	HeldInQueue   Status = "PSUSP"
	Running       Status = "RUN"
	UserSuspended Status = "USUSP"
	HostSuspended Status = "SSUSP"
	Done          Status = "DONE"
	Exited        Status = "EXIT"
)

// Waits reports whether a job with this status has yet to start.
func (s Status) Waits() bool { return s == Pending || s == HeldInQueue }

// HasEnded reports whether a job with this status is over.
func (s Status) HasEnded() bool { return s == Done || s == Exited }

// Listing is the record of a job that the cluster lists, with its request read. It is the job's own copy, which a bmod
// line or a what-if may have changed.
type Listing struct {
	Record
	// Combined is the request with all that the site added, or nil. Requested is the user's
	// own request that it was made from: the job's Request, unless a bmod has replaced that.
	Combined  *resreq.Request
	Requested resreq.Request
	Times     Times
	// Asked is the id that it was picked by: its own, or that of its whole array.
	Asked string
	// MemoryLimit is the one that the cluster printed, or 0.
	MemoryLimit amount.Amount
	// IsModified is set when the text changes it by a bmod or a bswitch line.
	IsModified bool
}

// MostReasons bounds the reasons of one job. LSF has a few hundred in all.
const MostReasons = 1000

// ReasonLine is one line under a job's pend reasons, with wrapped lines joined.
type ReasonLine struct {
	Text string
	At   source.Range
}

// SlotsOnHost is slots on one host.
type SlotsOnHost struct {
	Host  string
	Slots int
}

// Waiting reports whether the cluster lists the job as not yet started.
func (j *Job) Waiting() bool { return j.Listing != nil && j.Listing.Status.Waits() }

// WithReasons is the job with only some of the cluster's reasons, for a what-if that the others do not describe.
func (j *Job) WithReasons(counts func(ReasonLine) bool) *Job {
	if j.Listing == nil {
		return j
	}
	changed := *j
	changed.Listing = new(*j.Listing)
	changed.Listing.Reasons = nil
	for _, line := range j.Listing.Reasons {
		if counts(line) {
			changed.Listing.Reasons = append(changed.Listing.Reasons, line)
		}
	}
	return &changed
}

// WithoutReasons is the job with none of them.
func (j *Job) WithoutReasons() *Job { return j.WithReasons(func(ReasonLine) bool { return false }) }

// IsModified reports a listed job as a change would leave it.
func (j *Job) IsModified() bool { return j.Listing != nil && j.Listing.IsModified }
