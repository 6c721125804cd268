// Package sitetest makes up an LSF 10.1 site of any size, and prints what LSF's commands would say of it.
//
// Use is counted from Site.Jobs for each answer, so the commands agree with each other even after a test has changed
// the jobs. No job pends that could start. The pend reasons come from this package's own rules, not from a scheduler.
package sitetest

import (
	"fmt"
	"slices"
	"strconv"
	"time"
)

// Generated is a cluster at one moment. A test may change any exported field, and print again.
type Generated struct {
	// Now is the site's clock, and gives its zone. The times of jobs are counted back from it.
	Now time.Time
	// Jobs are listed in this order: running, pending, finished.
	Jobs []*Job
	// User runs the commands: bjobs without -u lists this user's jobs.
	User string
	// NoJSON refuses -X, -o and -json, as volclava does.
	NoJSON bool
	// HostNames makes bjobs -p -l name the hosts of each reason. At scale 1 that is well over a gigabyte.
	HostNames bool

	hosts       []*host
	queues      []*queue
	users       []*user
	groups      []string
	licences    []licence
	gpusPerUser int

	hostNamed  map[string]*host
	queueNamed map[string]*queue
	groupOf    map[string]string
}

// Job is a job, or one element of an array.
type Job struct {
	ID int
	// Index is 0 outside an array.
	Index int
	// Status is PEND, PSUSP, RUN, SSUSP, USUSP, DONE or EXIT.
	Status  string
	User    string
	Queue   string
	Project string
	// Name lacks the index. If it is empty, LSF shows the command in its place.
	Name      string
	Command   string
	Directory string
	Request   Request
	// Dependency is a condition such as done(77).
	Dependency string
	// Reasons are shown while the job pends.
	Reasons []Reason
	// Hosts share the tasks equally, once the job has started.
	Hosts []string
	// Waited is the time before the start, Ran the time after it, and Ended the time since the finish.
	Waited, Ran, Ended time.Duration
}

// Request is what a job asks for.
type Request struct {
	Tasks int
	// Ptile is the tasks on each host. With 0 they all share one host.
	Ptile int
	// MemoryMB and GPUs are reserved on each host.
	MemoryMB int
	GPUs     int
	// Feature is a Boolean resource to select, and Licence a shared resource of which the job takes one.
	Feature string
	Licence string
	// Minutes is the run limit.
	Minutes int
}

// Reason is a pend reason, without its semicolon. Hosts is 0 if it is not about hosts.
type Reason struct {
	Text  string
	Hosts int
}

// FullID gives 77, or 77[3] for an element of an array.
func (j *Job) FullID() string { return strconv.Itoa(j.ID) + j.subscript() }

// Pending is true of a held job too.
func (j *Job) Pending() bool { return j.Status == "PEND" || j.Status == "PSUSP" }

// Finished is true of a job that is done or has exited.
func (j *Job) Finished() bool { return j.Status == "DONE" || j.Status == "EXIT" }

func (j *Job) subscript() string {
	if j.Index == 0 {
		return ""
	}
	return fmt.Sprintf("[%d]", j.Index)
}

func (r Request) tasksPerHost() int {
	if r.Ptile > 0 {
		return r.Ptile
	}
	return r.Tasks
}

func (r Request) hostCount() int {
	if r.Ptile > 0 {
		return r.Tasks / r.Ptile
	}
	return 1
}

// Never gives the full ids of the pending jobs that no host of their queue could hold, even if it were empty.
func (s *Generated) Never() []string {
	var ids []string
	for _, j := range s.Jobs {
		q := s.queueNamed[j.Queue]
		if !j.Pending() || q == nil {
			continue
		}
		holds := func(k *hostKind) bool { return k.holds(j.Request) }
		if !slices.ContainsFunc(q.kinds, holds) {
			ids = append(ids, j.FullID())
		}
	}
	return ids
}

// Conf is the site's lsf.conf.
func (s *Generated) Conf() string {
	return `# Read by every LSF command.
LSB_SHAREDIR=/opt/lsf/work
LSF_CONFDIR=/opt/lsf/conf
LSF_VERSION=10.1
LSF_MASTER_LIST="mgr1 mgr2"
LSF_UNIT_FOR_LIMITS=MB
LSB_GPU_NEW_SYNTAX=extend
LSF_GPU_AUTOCONFIG=Y
`
}
