package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/result"
)

const aboveLimitText = "Waiting will not help: the job is larger than the limit itself."

// outlookText never says that waiting will not help without naming a setting under which it would, unless that is set.
func (q *Inquiry) outlookText(j *diagnose.Judgement, r *result.Result) string {
	const rests = " That rests on a setting which is not known. "
	text := q.basisText(j)
	if r.Unless != nil {
		guess := settings.Meaning(r.Unless.Setting, q.Job.Settings.Values[r.Unless.Setting])
		return "If your site " + guess + ", " + strings.ToLower(text[:1]) + text[1:] + " " + r.Unless.Text
	}
	hopeful := slices.IndexFunc(r.Depends, func(d result.Dependence) bool {
		return (d.Verdict == result.Fits || d.Outlook == result.Waits) && !q.Job.Settings.Chosen[d.Setting]
	})
	if hopeful >= 0 && (j.Outlook.Kind == result.Never || j.Outlook.Kind == result.ClosedHosts) {
		text += rests + r.Depends[hopeful].Text
	}
	return text
}

func (q *Inquiry) causeOutlookText(why causeAtSite, agreement result.Agreement) string {
	switch {
	case why.Reported != nil:
		return reportedOutlook(why, agreement)
	case !why.IsLimit():
		return causeOf(why.Code).outlook(why)
	case why.ClearedBy == engine.Nothing:
		return aboveLimitText
	}
	return "Waiting can help: the limit has room again once enough running jobs end."
}

func (q *Inquiry) basisText(j *diagnose.Judgement) string {
	const unknown = "Whether waiting helps is unknown"
	o := j.Outlook
	switch o.Basis {
	case diagnose.OfCause:
		return q.causeOutlookText(q.cause(*o.Cause), j.Agreement)
	case diagnose.FitsWhenWindowOpens:
		return "Waiting can help: the job fits on hosts whose dispatch window is closed now, and opens by itself."
	case diagnose.BorrowsHosts:
		return unknown + ": the job fits on none of these hosts, but the cluster borrows more on demand (closed_RC)."
	case diagnose.QueueGoesElsewhere:
		return unknown + ": the job fits on none of these hosts, but queue " + o.Queue() +
			phrase.If(o.Forwards(), " forwards jobs to another cluster.", " borrows more on demand.")
	case diagnose.PartialTable:
		return unknown + ", as only some of the hosts are known."
	case diagnose.FitsWhenIdle:
		if j.Causes[0].Code == engine.Reservation {
			return "Waiting can help: the job fits once the reservation is over."
		}
		return "Waiting can help: the job fits once enough running jobs end."
	case diagnose.FitsWhenLoadFalls:
		return "Waiting may help: the job fits if load falls and running jobs end."
	case diagnose.FitsWithClosedHosts:
		text := "Waiting for jobs to end is not enough: the job fits only if closed or unavailable hosts come back"
		if o.Hosts != nil {
			text += ", such as " + phrase.Some(names(q.World.Cluster, o.Hosts), 3)
		}
		return text + "."
	case diagnose.NamesUnknownHosts:
		return unknown + ": the job may use hosts that are not known."
	case diagnose.MissedWhenIdle:
		return unknown + ": a placement exists on idle hosts, " +
			"but the scheduler's way of choosing hosts misses it there too."
	case diagnose.SizesUnknown:
		return unknown + ": for some hosts we see only the free " + phrase.List(nouns(o.Unsized), "and") +
			", not what they have in all."
	case diagnose.NothingRuns:
		return unknown + ": the job needs a host's numbers to change, " +
			"and no job is running whose end would change them."
	case diagnose.RoutedAway:
		return fmt.Sprintf("%s: the job is routed to queue %s, where it does not fit even on idle hosts. "+
			"It would in queue %s, but goes there only while %[2]s takes no more jobs.",
			unknown, o.Queue(), o.FitsInQueue)
	case diagnose.NotExhaustive:
		return unknown + ": no placement was found on idle hosts, but the search was not exhaustive."
	}
	return q.neverText(o)
}

func (q *Inquiry) neverText(o diagnose.Outlook) string {
	const mostNamed = 5
	text := aboveLimitText
	if q.Judged.Causes[0].OnHosts() {
		text = "Waiting will not help: it would not fit even if every host were idle."
	}
	if o.FitsInQueue != "" {
		text += fmt.Sprintf(" That is in queue %s, to which its run limit routes it. Queue %s has hosts that would do.",
			o.Queue(), o.FitsInQueue)
	}
	if len(o.Hosts) == 0 {
		return text
	}
	named := phrase.List(names(q.World.Cluster, o.Hosts[:min(len(o.Hosts), mostNamed)]), "and")
	if len(o.Hosts) > mostNamed {
		named += ", among others"
	}
	return fmt.Sprintf("%s This leaves out %s of unknown size (%s).",
		text, phrase.Count(len(o.Hosts), "unavailable host"), named)
}
