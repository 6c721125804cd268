package forecast

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// backlog is all that the simulations of one input share.
type backlog struct {
	*Input
	*accounts
	jobs []waitingJob
	// roster is the site's, with the typed jobs.
	roster   job.Roster
	evidence evidence
	// usesBooking is set where jobs keep room by booking it, and not by gathering it.
	usesBooking bool

	kindByRoute map[routeOfJobs]*kind
	kindByKey   map[string]*kind
	shapeByKey  map[string]*shapeKind
	reaches     *engine.Reaches
	worlds      engine.Worlds
	sharePaths  map[shareholder][]policy.ShareStep
	// usualPriority is that of a job which gives none.
	usualPriority int
	// longestTick is 0 where every end gets a cycle of its own.
	longestTick clock.Seconds
}

// waitingJob is one job of the backlog. Its kind is nil if it is rejected.
type waitingJob struct {
	// index is its place in the backlog, and arrival its place in line among queues of equal priority.
	index, arrival int
	id, name       string
	submission     *Submission
	kind           *kind
}

// newBacklog can take some variants of its jobs later. It gives nil where there is too much to count.
func newBacklog(in *Input, variants []*Submission) *backlog {
	all := distinct(slices.Concat(in.Submissions, variants))
	a := newAccounts(in.Site, all)
	if a == nil {
		return nil
	}
	b := &backlog{
		Input: in, accounts: a, evidence: newEvidence(in.Finished), worlds: in.Worlds(),
		kindByRoute: map[routeOfJobs]*kind{}, kindByKey: map[string]*kind{}, shapeByKey: map[string]*shapeKind{},
		reaches: engine.NewReaches(in.Cluster, a.changes), sharePaths: map[shareholder][]policy.ShareStep{},
	}
	b.usesBooking = !in.IsLSF || slices.ContainsFunc(all, func(s *Submission) bool { return s.Routes[0].Books })
	b.usualPriority = usualPriority(in)
	b.roster = in.Roster.With(typedRecords(in.Submissions))
	for _, s := range in.Submissions {
		for _, index := range s.indices() {
			b.jobs = append(b.jobs, b.newJob(s, index, len(b.jobs)))
		}
	}
	setArrivals(b.jobs)
	b.longestTick = longestTick(b.jobs)
	return b
}

func (b *backlog) newJob(s *Submission, index string, place int) waitingJob {
	t := waitingJob{index: place, id: s.ID + index, name: s.Name + index, submission: s}
	if s.Routes != nil {
		t.kind = b.kindOf(s, t.id)
	}
	return t
}

// distinct keeps one of the submissions that share their routes, and none that is rejected.
func distinct(all []*Submission) []*Submission {
	seen := map[*engine.Prepared]bool{}
	return slices.DeleteFunc(all, func(s *Submission) bool {
		if s.Routes == nil || seen[s.Routes[0]] {
			return true
		}
		seen[s.Routes[0]] = true
		return false
	})
}

// typedRecords lets jobs depend on those that were typed before them.
func typedRecords(all []*Submission) (records []*job.Record) {
	for _, s := range all {
		if s.Record != nil || s.Routes == nil {
			continue
		}
		for _, index := range s.indices() {
			j := s.Routes[0]
			record := &job.Record{ID: s.ID + index, User: j.User, Name: j.Name + index, Status: job.Pending}
			records = append(records, record)
		}
	}
	return records
}

// usualPriority is half of MAX_USER_PRIORITY. Where that is not known, most listed jobs have it.
func usualPriority(in *Input) int {
	if in.Policy.MaxUserPriority > 0 {
		return in.Policy.MaxUserPriority / 2
	}
	var priorities []int
	for _, s := range in.Submissions {
		if s.Record != nil && s.Routes != nil {
			priorities = append(priorities, s.Routes[0].Priority)
		}
	}
	if priorities == nil {
		return 0
	}
	slices.Sort(priorities)
	return priorities[len(priorities)/2]
}

// setArrivals numbers the jobs as they were submitted. Within a queue the listing is the order, as someone may have
// moved a job: so the queue's numbers are dealt out to its jobs as they are listed.
func setArrivals(jobs []waitingJob) {
	var listed []*waitingJob
	byStamp := true
	for i := range jobs {
		t := &jobs[i]
		t.arrival = len(jobs) + i
		if t.submission.Record != nil {
			listed = append(listed, t)
			byStamp = byStamp && t.submission.Submitted < clock.Never
		}
	}
	bySubmission := slices.SortedStableFunc(slices.Values(listed), func(a, b *waitingJob) int {
		if byStamp && a.submission.Submitted != b.submission.Submitted {
			return cmp.Compare(a.submission.Submitted, b.submission.Submitted)
		}
		return job.CompareIDs(a.id, b.id)
	})
	numbers := map[string][]int{}
	for number, t := range bySubmission {
		t.arrival = number
		if queue, isThere := t.listedQueue(); isThere {
			numbers[queue] = append(numbers[queue], number)
		}
	}
	for _, t := range listed {
		if queue, isThere := t.listedQueue(); isThere {
			t.arrival, numbers[queue] = numbers[queue][0], numbers[queue][1:]
		}
	}
}

// listedQueue is the queue that a job is listed in, and whether no bswitch has taken it out of that.
func (t *waitingJob) listedQueue() (queue string, isThere bool) {
	queue = t.submission.Record.Option("-q")
	return queue, t.kind != nil && t.kind.routes[0].Queue == queue
}

// budget bounds the work of one simulation, in visits to a host. That bounds its time without a clock, so that a
// forecast cut short is still the same on every machine.
func (b *backlog) budget() int {
	const forEachJob = 40_000
	listed := 0
	for _, s := range b.Submissions {
		if s.Record != nil {
			listed++
		}
	}
	return leastBudget + forEachJob*listed
}

// leastBudget is a few seconds of work.
const leastBudget = 600_000_000
