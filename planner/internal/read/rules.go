package read

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyfile"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Policy gathers the rules of a site. What a person wrote in YAML outranks what LSF printed.
func Policy(site *Contents, texts *source.Texts, report *source.Report) *policy.Policy {
	var own source.Report
	defer report.Merge(&own)
	file := policyfile.New(site.Hosts.Bounds, &own)
	p := file.Policy
	for _, parameter := range site.Parameters {
		policyvalue.ApplyParameter(p, parameter)
	}
	maps.Copy(p.UserGroups, paste.Members(site.UserGroups))
	for _, at := range site.Documents {
		file.Read(texts.Of[at.Input][at.Start:at.End], at)
	}
	// Of several policy files, a later one outranks an earlier one.
	p.Queues = latest(p.Queues, func(q *policy.Queue) string { return q.Name })
	p.Applications = latest(p.Applications, func(a *policy.Application) string { return a.Name })
	p.Projects = latest(p.Projects, func(project *policy.Project) string { return project.Path })
	p.LimitRules = latest(p.LimitRules, func(rule policy.LimitRule) string { return rule.Name + " " + rule.Resource })
	addOrder(p, site, addQueues(p, site, &own))
	addApplications(p, site, &own)
	p.NotChecked = phrase.Unique(slices.Concat(p.NotChecked, site.NotChecked))
	addMissing(p, site, texts)
	p.UserLimits = latest(site.Users, func(row policy.UserLimit) string { return row.Name })
	p.LimitRules = append(p.LimitRules, site.Limits...)
	addPendingLimits(p)
	addJobGroups(p, site)
	writtenGroups := len(p.UserGroups) > 0 && site.UserGroups == nil
	hasShareholders := slices.ContainsFunc(site.Queues, func(q *paste.Queue) bool { return q.Shareholders != nil })
	mayNameGroups := site.Users != nil || site.Limits != nil || hasShareholders
	p.GroupsUnknown = mayNameGroups && !site.Lists(paste.AllUserGroups) && !writtenGroups
	p.OpenProduct, p.ClusterName = site.OpenProduct, site.Name
	p.Lists.Hosts = site.Lists(paste.AllHosts|paste.AllHostGroups) && site.Cluster != nil && !site.Cluster.Partial
	p.Lists.UnfinishedJobs = site.Lists(paste.AllPendingJobs|paste.AllRunningJobs) && !p.HidesJobs
	p.Lists.FinishedJobs = site.Lists(paste.AllFinishedJobs)
	p.Index()
	file.CheckReferences()
	return p
}

func addPendingLimits(p *policy.Policy) {
	for _, row := range p.UserLimits {
		// The counts of a group whose members each have the limit are those of all of them.
		if !row.EachMember {
			p.PendingLimits = append(p.PendingLimits, row.Pending...)
		}
	}
}

func addJobGroups(p *policy.Policy, site *Contents) {
	p.Lists.JobGroups = site.Lists(paste.AllJobGroups)
	p.JobGroups = make(map[string]bool, len(site.JobGroups))
	for _, group := range site.JobGroups {
		p.JobGroups[group.Path] = true
	}
}

// latest keeps, of several values of one name, the last, in the place of the first.
func latest[T any](values []T, nameOf func(T) string) (kept []T) {
	indexOf := map[string]int{}
	for _, value := range values {
		if index, seen := indexOf[nameOf(value)]; seen {
			kept[index] = value
		} else {
			indexOf[nameOf(value)] = len(kept)
			kept = append(kept, value)
		}
	}
	return kept
}

// addQueues takes a queue's record rather than its row. One that the policy text has outranks one in any other text.
// It gives the records that it took.
func addQueues(p *policy.Policy, site *Contents, report *source.Report) (taken []*paste.Queue) {
	hasRules := func(q *policy.Queue) bool { return !isOnlyAdvice(q) }
	p.MoreQueues = !slices.ContainsFunc(p.Queues, hasRules) && site.Queues != nil && !listsEveryQueue(site)
	rank := func(q *paste.Queue) int {
		points := 0
		if !q.RowOnly {
			points += 2
		}
		if q.At.Input.Role() == source.Policy {
			points++
		}
		return points
	}
	pasted := slices.Clone(site.Queues)
	slices.SortStableFunc(pasted, func(a, b *paste.Queue) int { return rank(a) - rank(b) })
	rows := map[string]*paste.Queue{}
	for _, queue := range pasted {
		if queue.RowOnly {
			rows[queue.Name] = queue
		}
	}
	var defaults []string
	cutName := func(q *paste.Queue) string { return q.Name[:min(len(q.Name), cutAt(q, rows))] }
	for _, queue := range latest(pasted, cutName) {
		written := p.Queue(queue.Name)
		if written != nil && !isOnlyAdvice(written) {
			continue
		}
		report.Merge(&queue.Faults)
		printed := withColumns(queue, rows[queue.Name])
		if written != nil {
			printed.NotSuggested, printed.SuggestedFrom = written.NotSuggested, written.SuggestedFrom
			*written = *printed
		} else {
			p.Queues = append(p.Queues, printed)
		}
		taken = append(taken, queue)
		if queue.Default {
			defaults = append(defaults, queue.Name)
		}
	}
	p.DefaultQueue = cmp.Or(p.DefaultQueue, strings.Join(defaults, " "))
	return taken
}

// isOnlyAdvice reports a policy's queue that has only its name and suggest. It leaves the cluster's own rules in force.
func isOnlyAdvice(q *policy.Queue) bool {
	advice := policy.Queue{Name: q.Name, NotSuggested: q.NotSuggested, SuggestedFrom: q.SuggestedFrom}
	return (q.NotSuggested || q.SuggestedFrom > 0) && reflect.DeepEqual(*q, advice)
}

// cutAt is the length to which plain bqueues cut the name of a queue in its row, or else the name's own.
func cutAt(q *paste.Queue, rows map[string]*paste.Queue) int {
	if len(q.Name) > lsfout.QueueNameWidth && rows[q.Name] == nil && rows[q.Name[:lsfout.QueueNameWidth]] != nil {
		// Several queues may start alike, so only the first of them takes the row's place.
		rows[q.Name] = rows[q.Name[:lsfout.QueueNameWidth]]
		delete(rows, q.Name[:lsfout.QueueNameWidth])
		return lsfout.QueueNameWidth
	}
	return len(q.Name)
}

// withColumns is a queue whose record lacks its status and slots, with those of its row.
func withColumns(record, row *paste.Queue) *policy.Queue {
	q := record.Queue
	if row != nil && q.StatusAt.Input == source.Nowhere {
		q.Priority, q.Closed, q.Activity, q.StatusAt = row.Priority, row.Closed, row.Activity, row.StatusAt
		q.Share, q.InUse = row.Share, row.InUse
		q.SlotsPerUser, q.SlotsPerHost, q.SlotsPerProcessor = row.SlotsPerUser, row.SlotsPerHost, row.SlotsPerProcessor
	}
	if q.Window != "" && q.StatusAt.Input == source.Nowhere {
		doubtWindow(&q, record.UnreadWindow, "the window")
	}
	return &q
}

// doubtWindow marks a queue whose status does not tell whether its window is open.
// A clock can tell, unless the window is unread. Then it is not checked, under a name.
func doubtWindow(q *policy.Queue, unread bool, name string) {
	if unread {
		q.NotChecked = append(slices.Clip(q.NotChecked), name)
	} else {
		q.WindowNeedsClock = true
	}
}

func addApplications(p *policy.Policy, site *Contents, report *source.Report) {
	written := p.ApplicationNames()
	p.MoreApplications = written == nil && site.Applications != nil && !site.Lists(paste.AllApplications)
	for _, application := range latest(site.Applications, func(a *paste.Application) string { return a.Name }) {
		if !slices.Contains(written, application.Name) {
			report.Merge(&application.Faults)
			p.Applications = append(p.Applications, &application.Application)
		}
	}
}
