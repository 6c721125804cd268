package job

import (
	"fmt"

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

// Listing is the record of a job that the cluster lists, with its request read. It is the job's own copy, which a bmod
// line or a what-if may have changed.
type Listing struct {
	Record
	// Combined is the request with all that the site added, or nil. Requested is the user's
	// own request that it was made from: the job's Request, unless a bmod has replaced that.
	Combined  *resreq.Request
	Requested resreq.Request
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

// Dependency is the expression of -w: an operator with its operands, or else a test on one job.
type Dependency struct {
	// Operator is "&&", "||", "!" or "".
	Operator string
	Operands []*Dependency
	// Test is "done" (also for a bare id), "ended", "exit" or "started". It is "" for anything else: another
	// function, an exit code, a job's name or a pattern, or text that could not be read.
	Test string
	// ID is the job tested, as in 70 or 993[3].
	ID string
}

// String is equal for equal dependencies. d may be nil.
func (d *Dependency) String() string {
	if d == nil {
		return ""
	}
	return fmt.Sprint("(", d.Operator, d.Operands, d.Test, " ", d.ID, ")")
}

// IDs lists the jobs that a dependency tests. d may be nil.
func (d *Dependency) IDs() (ids []string) {
	if d == nil {
		return nil
	}
	for _, operand := range d.Operands {
		ids = append(ids, operand.IDs()...)
	}
	if d.ID != "" {
		ids = append(ids, d.ID)
	}
	return ids
}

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
