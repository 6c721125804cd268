package diagnose

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/spanplan/spanplan/planner/result"
)

// Judgement is a job's verdict with its causes and its outlook, and no word of prose.
type Judgement struct {
	// Decision is the engine's. It is nil without hosts, or for a listed job without its request.
	Decision *engine.Decision
	// Causes lists all that would hold the job by itself, the leading one first. It is empty when nothing does.
	Causes  []Cause
	Outlook Outlook
	// OnHosts is the decision of the hosts alone, where that was asked.
	OnHosts *engine.Decision

	// Reported is the cluster's own reasons, and Agreement how the engine's findings stand to them.
	Reported  []pendreason.Reason
	Agreement result.Agreement
}

// Judge decides an accepted job, and weighs that against the cluster's word. w is nil without hosts.
func Judge(w *engine.World, a engine.Admission, mode engine.Mode) *Judgement {
	j := weighed(w, a, mode)
	if j.Causes != nil {
		j.settleOutlook(w, a)
	}
	return j
}

// weighed is a judgement without its outlook.
func weighed(w *engine.World, a engine.Admission, mode engine.Mode) *Judgement {
	j := &Judgement{}
	subject := subjectOf(w, a.Job, a.Job.Valid()[0])
	switch {
	case !a.Job.HasRequest():
		j.Causes = subject.gated(a.Job.Holds())
	case w == nil:
		j.Causes = subject.gated(a.Job.Obstacles(nil, subject.Choice))
	default:
		j.decide(w, a.Job, mode)
	}
	if a.Job.Waiting() {
		j.weighReported(subject)
	}
	return j
}

// Verdict is accepted where there are no hosts to ask, unless the cluster lists the job as held by something.
func (j *Judgement) Verdict(of *engine.Prepared) result.Verdict {
	switch {
	case j.Causes != nil && (j.Decision != nil || of.Waiting()):
		return result.Pends
	case j.Decision == nil:
		return result.Accepted
	}
	return result.Fits
}

// IsUnconfirmed reports whether the cluster gives a reason that we do not find. No fix can be proven against that.
func (j *Judgement) IsUnconfirmed() bool {
	return j.Agreement == result.Adds || j.Agreement == result.Differs
}

// WaitsForJobs reports whether the end of running jobs is all that a job which pends waits for.
func (j *Judgement) WaitsForJobs(of *engine.Prepared) bool {
	isKept := slices.ContainsFunc(j.Causes, func(c Cause) bool { return c.Kept != nil })
	return j.Causes != nil && j.Decision != nil && !j.IsUnconfirmed() && !isKept &&
		of.Holds() == nil && j.Outlook.Kind == result.Waits && j.Outlook.Idle != nil
}

func (j *Judgement) decide(w *engine.World, of *engine.Prepared, mode engine.Mode) {
	j.Decision = w.Decide(of, mode)
	first := j.Decision.Attempts[0]
	if j.Decision.Winner != nil {
		j.OnHosts = j.Decision
		return
	}
	if first.Obstacles == nil {
		j.OnHosts = j.Decision
		j.Causes = []Cause{Find(w, of, first)}
		return
	}
	j.Causes = subjectOf(w, of, first.Choice).gated(first.Obstacles)
	free := of.WithoutHolds()
	if j.Causes[len(j.Causes)-1].IsLimit() {
		free = free.Unlimited()
	}
	j.OnHosts = w.Decide(free, mode)
	if attempt := j.OnHosts.Attempts[0]; j.OnHosts.Winner == nil {
		// A shared pool binds here again, and is one cause.
		if found := Find(w, free, attempt); !found.isAmong(j.Causes) {
			j.Causes = append(j.Causes, found)
		}
	}
}

func (c Cause) isAmong(causes []Cause) bool {
	isAlike := func(other Cause) bool { return other.Code == c.Code && other.Resource == c.Resource }
	return slices.ContainsFunc(causes, isAlike)
}

// OnHosts reports whether the cause is one of room on the hosts.
func (c Cause) OnHosts() bool {
	return c.Reported == nil && (c.Term != nil || c.Code == Resource || c.Code == Same || c.Code == Compound)
}

// isAboutRoom reports whether the hosts or a limit are the cause, so that planning on idle hosts tells its outlook.
func (c Cause) isAboutRoom() bool { return c.OnHosts() || c.IsLimit() }

// OwnOutlook is what a cause tells without a look at the hosts.
func (c Cause) OwnOutlook() result.Outlook { return outlooks[c.ClearedBy] }

var outlooks = map[engine.Clearing]result.Outlook{
	engine.JobsEnding:   result.Waits,
	engine.HostEmptying: result.Waits,
	engine.Time:         result.Waits,
	engine.NotKnown:     result.Unknown,
	engine.Person:       result.NeedsAction,
	engine.Nothing:      result.Never,
}

// worse reports whether one outlook is worse than another. Any is worse than none.
func worse(a, b result.Outlook) bool {
	order := []result.Outlook{result.Waits, result.Unknown, result.ClosedHosts, result.NeedsAction, result.Never}
	return slices.Index(order, a) > slices.Index(order, b)
}

// settleOutlook takes the worst of the causes' outlooks, and lets one that means never lead.
func (j *Judgement) settleOutlook(w *engine.World, a engine.Admission) {
	byRoom := j.Decision != nil && slices.ContainsFunc(j.Causes, Cause.isAboutRoom)
	for _, cause := range j.Causes {
		// Another queue or alternative may escape a limit, which only planning again can show.
		speaksForJob := !byRoom || !cause.isAboutRoom() || (cause.ClearedBy == engine.Nothing && hasOneWay(a))
		if byRoom && cause.OnHosts() && a.Job.InQueue.FindsHostsElsewhere() {
			continue
		}
		if speaksForJob && worse(cause.OwnOutlook(), j.Outlook.Kind) {
			j.Outlook = Outlook{Kind: cause.OwnOutlook(), Basis: OfCause, Cause: &cause}
		}
	}
	if byRoom && j.Outlook.Kind != result.Never {
		if look := Look(w, a); worse(look.Kind, j.Outlook.Kind) {
			j.Outlook = look
		}
	}
	if j.Outlook.Kind == result.Never {
		j.leadWithNever()
	}
}

func hasOneWay(a engine.Admission) bool { return len(a.Routes) == 1 && len(a.Job.Valid()) == 1 }

// leadWithNever puts what stops the job on idle hosts in the place of today's shortage.
func (j *Judgement) leadWithNever() {
	lead := slices.IndexFunc(j.Causes, func(c Cause) bool { return c.ClearedBy == engine.Nothing })
	if lead >= 0 {
		cause := j.Causes[lead]
		j.Causes = slices.Insert(slices.Delete(j.Causes, lead, lead+1), 0, cause)
		return
	}
	lasting := j.Outlook.IdleCause()
	j.Causes = slices.DeleteFunc(j.Causes, func(c Cause) bool {
		isLimitOnJob := c.IsLimit() && !c.OnHosts()
		return (c.OnHosts() && lasting.OnHosts()) || (isLimitOnJob && c.Allowance.Counter == lasting.Allowance.Counter)
	})
	j.Causes = slices.Insert(j.Causes, 0, lasting)
}
