package diagnose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// weighReported weighs the cluster's reasons for a waiting job. They are evidence: they
// outrank our arithmetic, which only explains them.
func (j *Judgement) weighReported(s Subject) {
	var onJob, onHosts []pendreason.Reason
	for _, line := range s.Job.Listing.Reasons {
		reason, ok := pendreason.Parse(line.Text)
		if !ok {
			continue
		}
		j.Reported = append(j.Reported, reason)
		switch entry := reason.Entry; {
		case entry != nil && entry.Passing:
		case (entry != nil && entry.OnHosts) || (entry == nil && reason.Hosts > 0):
			onHosts = append(onHosts, reason)
		default:
			onJob = append(onJob, reason)
		}
	}
	switch {
	case onJob != nil:
		j.weighReasonsOfJob(s, onJob)
	case onHosts != nil:
		j.weighReasonsOfHosts(s, onHosts)
	case !s.Job.HasRequest() && j.Causes == nil:
		// Nothing shows that it fits, and the cluster has it waiting.
		silent := pendreason.Reason{}
		if j.Reported != nil {
			silent = j.Reported[0]
		}
		j.Causes = []Cause{s.reported(silent)}
	}
	if j.IsUnconfirmed() {
		j.askHostsAlone(s)
	}
}

func (j *Judgement) weighReasonsOfJob(s Subject, reasons []pendreason.Reason) {
	j.Agreement = result.Agrees
	var added []Cause
	for _, reason := range reasons {
		theirs := s.reported(reason)
		ours := slices.IndexFunc(j.Causes, func(c Cause) bool { return confirms(c, reason) })
		switch {
		case ours < 0 && !theirs.isAmong(added):
			j.Agreement = result.Adds
			added = append(added, theirs)
		case ours < 0:
		case !j.Causes[ours].IsLimit() &&
			(j.Causes[ours].ClearedBy == engine.NotKnown || theirs.ClearedBy == engine.Nothing):
			// The cluster knows more: why a queue is inactive, or that a dependency cannot come true.
			j.Causes[ours] = theirs
		}
	}
	j.Causes = append(added, j.Causes...)
}

func (j *Judgement) weighReasonsOfHosts(s Subject, reasons []pendreason.Reason) {
	theirs := s.reported(leadingReason(reasons))
	if unseen := slices.IndexFunc(reasons, s.namesUnseenResource); unseen >= 0 {
		// Whatever we find, that is not what the cluster says.
		theirs = s.reported(reasons[unseen])
		theirs.ClearedBy = engine.NotKnown
		j.Agreement = result.Adds
		j.Causes = slices.Insert(j.Causes, 0, theirs)
		return
	}
	if s.Job.NamesUnknownHosts() {
		// Our findings are for only some of its hosts.
		j.Causes = slices.DeleteFunc(j.Causes, Cause.OnHosts)
	}
	theirs.ClearedBy = engine.NotKnown
	blamesHosts := func(c Cause) bool {
		confirmsIt := func(reason pendreason.Reason) bool { return confirms(c, reason) }
		return c.OnHosts() || slices.ContainsFunc(reasons, confirmsIt)
	}
	switch {
	case slices.ContainsFunc(j.Causes, blamesHosts):
		j.Agreement = result.Agrees
		return
	case j.Decision == nil || s.Job.NamesUnknownHosts():
		j.Agreement = result.Adds
	default:
		j.Agreement = result.Differs
		theirs.Code = pendreason.Reported
	}
	j.Causes = append([]Cause{theirs}, j.Causes...)
}

// leadingReason is that of the most hosts, of those that the job could use.
func leadingReason(reasons []pendreason.Reason) pendreason.Reason {
	weight := func(reason pendreason.Reason) int {
		if reason.Entry != nil && reason.Entry.OfBystanders {
			return -1
		}
		return reason.Hosts
	}
	return slices.MaxFunc(reasons, func(a, b pendreason.Reason) int { return weight(a) - weight(b) })
}

// namesUnseenResource reports a reason about something that the job reserves, and of which we know no amount.
func (s Subject) namesUnseenResource(reason pendreason.Reason) bool {
	if s.World == nil || reason.Resource == "" || !s.Job.HasRequest() || !s.Job.Takes(reason.Resource) {
		return false
	}
	c := s.Cluster()
	column := c.Resources[reason.Resource]
	return (column == nil || column.Free == nil) && !c.HasPool(reason.Resource)
}

func (j *Judgement) askHostsAlone(s Subject) {
	if j.Decision != nil && s.Job.Allowances != nil {
		j.OnHosts = s.World.Decide(s.whole.WithoutHolds().Unlimited(), 0)
	}
}

// confirms reports whether a cause that we found is the one that the cluster names.
func confirms(ours Cause, reason pendreason.Reason) bool {
	if reason.Entry == nil {
		return false
	}
	// Plain bqueues prints Inact for a closed window too.
	if ours.Code == engine.QueueInactive && ours.ClearedBy == engine.NotKnown {
		if slices.Contains(reason.Entry.Codes, string(engine.QueueWindow)) {
			ours.Code = engine.QueueWindow
		}
	}
	sameResource := reason.Resource == "" || ours.Resource == "" || reason.Resource == ours.Resource
	return sameResource && slices.Contains(reason.Entry.Codes, string(ours.Code))
}

// reported is a cause that rests on one line of the cluster's.
func (s Subject) reported(reason pendreason.Reason) Cause {
	found := s.cause(pendreason.Reported, nil, s.Job.Listing.StatusAt)
	found.Reported = &reason
	found.Resource = reason.Resource
	found.ClearedBy = engine.NotKnown
	for _, line := range s.Job.Listing.Reasons {
		if strings.Contains(line.Text, reason.Sentence) {
			found.At = line.At
			break
		}
	}
	if reason.Entry == nil {
		return found
	}
	found.Code = job.Code(reason.Entry.Codes[0])
	found.ClearedBy = clearings[reason.Entry.Outlook]
	// Sizes are printed in a unit of the site's, so only counts can be compared.
	resource := cmp.Or(reason.Resource, "slots")
	if reason.LimitValue != nil && !reason.Entry.OnHosts && s.Job.HasRequest() && !cluster.IsSize(resource) {
		found.Asked = s.Choice.Asked(resource)
		above := found.Asked.Float() > *reason.LimitValue && len(s.whole.Valid()) == 1
		found.ClearedBy = engine.JobsEnding
		if above {
			found.ClearedBy = engine.Nothing
		}
	} else if s.passesKnownLimit(reason) {
		found.ClearedBy = engine.JobsEnding
	}
	return found
}

var clearings = map[result.Outlook]engine.Clearing{
	result.Waits:       engine.Time,
	result.Unknown:     engine.NotKnown,
	result.ClosedHosts: engine.NotKnown,
	result.NeedsAction: engine.Person,
	result.Never:       engine.Nothing,
}

// Unconfirmed is the cause of a waiting job that rests on the cluster's word alone, or nil. lacksRoom is set where the
// hosts are known to be too full for it, which spares most jobs a decision.
func Unconfirmed(w *engine.World, a engine.Admission, lacksRoom bool) *Cause {
	subject := subjectOf(w, a.Job, a.Job.Valid()[0])
	quick := &Judgement{Causes: subject.gated(a.Job.Obstacles(w.Cluster, subject.Choice))}
	if lacksRoom {
		quick.Causes = append(quick.Causes, subject.cause(Slots, subject.Choice.Terms[0], source.Range{}))
	}
	quick.weighReported(subject)
	if quick.Unconfirmed() == nil && a.Job.HasRequest() {
		return nil
	}
	return weighed(w, a, engine.CountOnly).Unconfirmed()
}

// Unconfirmed is the first cause that rests on the cluster's word alone, or nil.
func (j *Judgement) Unconfirmed() *Cause {
	for _, cause := range j.Causes {
		if cause.Reported != nil {
			return &cause
		}
	}
	return nil
}

// passesKnownLimit reports whether the job is within every limit of the kind that a reason names, and there is one.
func (s Subject) passesKnownLimit(reason pendreason.Reason) (passes bool) {
	for _, limit := range s.Job.Allowances {
		if !s.Job.HasRequest() || !slices.Contains(reason.Entry.Codes, string(limit.Code)) {
			continue
		}
		if s.Choice.Asked(limit.Resource) > limit.Amount {
			return false
		}
		passes = true
	}
	return passes
}
