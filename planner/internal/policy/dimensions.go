package policy

import (
	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// LimitRule is a limit on one resource, as a Limit section, the YAML policy or blimits gives it.
type LimitRule struct {
	// Name may be "".
	Name                                         string
	Users, Queues, Hosts, Projects, Applications Consumers
	// JobGroups is set on the limit of a job group, which binds the groups below it too.
	JobGroups Consumers
	// Resource is "slots", "jobs", or the canonical name of what jobs reserve.
	Resource string
	Amount   amount.Amount
	// Bare marks a size that had no unit, and was read as MB. It takes the unit setting.
	Bare bool
	// Percent makes Amount a percentage of what each host has, and PerProcessor an amount for each of its CPUs.
	Percent, PerProcessor bool
	// Held is set on a row of blimits. Such a row gives the use of the rule of its name, if there is one.
	Held *amount.Amount
	// Unchecked marks a rule that cannot be applied: one inside #if time(…), or on a consumer that jobs do not show.
	Unchecked bool
	// AddedHosts are those that a what-if made like the one host of a row.
	// Each has the row's amount, and holds nothing.
	AddedHosts []string
	// FromFile marks one that no command printed.
	FromFile bool
	At       source.Range
}

// Consumers is whom of one kind a limit covers.
type Consumers struct {
	// Names are as written: all, names, groups (perhaps ending in /), and ~name to leave one out. Nil is everyone.
	Names []string
	// Each gives every one of them a counter of its own, as PER_USER does. Otherwise they share one.
	Each bool
}

// Holder is whom a job's resources are counted to.
type Holder struct{ User, Project, Queue, Application, JobGroup string }

// Dimension is one way in which a limit tells jobs apart. Hosts are none: a job has them only once it is placed.
type Dimension struct {
	// Noun goes before a name in a sentence. A user's name needs none.
	Noun string
	// Pooled and Each are the keys of a Limit section: for one tally, and for a tally each. They may be "".
	Pooled, Each string
	// Optional is set where a job may have no name at all.
	Optional bool
	// Consumers and Name point to its place in a rule and in a holder.
	Consumers func(*LimitRule) *Consumers
	Name      func(*Holder) *string
	ofJob     func(*job.Job) string
	ofRecord  func(*job.Record) string
}

// Dimensions is the one table of them, in the order that a sentence names them.
var Dimensions = []Dimension{
	{
		Pooled: "USERS", Each: "PER_USER",
		Consumers: func(rule *LimitRule) *Consumers { return &rule.Users },
		Name:      func(h *Holder) *string { return &h.User },
		ofJob:     func(j *job.Job) string { return j.User },
		ofRecord:  func(r *job.Record) string { return r.User },
	},
	{
		Noun: "project", Pooled: "PROJECTS", Each: "PER_PROJECT",
		Consumers: func(rule *LimitRule) *Consumers { return &rule.Projects },
		Name:      func(h *Holder) *string { return &h.Project },
		ofJob:     func(j *job.Job) string { return j.Project },
		ofRecord:  func(r *job.Record) string { return r.Option("-P") },
	},
	{
		Noun: "application", Pooled: "APPS", Each: "PER_APP", Optional: true,
		Consumers: func(rule *LimitRule) *Consumers { return &rule.Applications },
		Name:      func(h *Holder) *string { return &h.Application },
		ofJob:     func(j *job.Job) string { return j.Application },
		ofRecord:  func(r *job.Record) string { return r.Option("-app") },
	},
	{
		Noun: "queue", Pooled: "QUEUES", Each: "PER_QUEUE",
		Consumers: func(rule *LimitRule) *Consumers { return &rule.Queues },
		Name:      func(h *Holder) *string { return &h.Queue },
		ofJob:     func(j *job.Job) string { return j.Queue },
		ofRecord:  func(r *job.Record) string { return r.Option("-q") },
	},
	{
		Noun: "job group", Optional: true,
		Consumers: func(rule *LimitRule) *Consumers { return &rule.JobGroups },
		Name:      func(h *Holder) *string { return &h.JobGroup },
		ofJob:     func(j *job.Job) string { return j.JobGroup },
		ofRecord:  func(r *job.Record) string { return r.Option("-g") },
	},
}

// holderBy makes a holder from a name for each dimension.
func holderBy(name func(d *Dimension) string) (h Holder) {
	for i := range Dimensions {
		*Dimensions[i].Name(&h) = name(&Dimensions[i])
	}
	return h
}

// Holder is whom this job is counted to.
func (e *Effective) Holder() Holder {
	return holderBy(func(d *Dimension) string { return d.ofJob(&e.Job) })
}

// HolderOf is whom a running job is counted to.
func HolderOf(running *job.RunningJob) Holder {
	return holderBy(func(d *Dimension) string { return d.ofRecord(running.Record) })
}

// isHiddenIn reports whether some running job does not show its name. A job that needs none prints none, so such a
// dimension is hidden only by a paste that never shows one.
func (d Dimension) isHiddenIn(workload []job.RunningJob) bool {
	nameless := 0
	for i := range workload {
		if d.ofRecord(workload[i].Record) == "" {
			nameless++
		}
	}
	return nameless > 0 && (!d.Optional || nameless == len(workload))
}
