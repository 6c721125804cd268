package explain

import (
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/result"
)

// Spans words a comparison of spans.
func (q *Inquiry) Spans(trials []fix.SpanTrial) (options []result.SpanOption) {
	for _, trial := range trials {
		option := result.SpanOption{
			Span: trial.Span.Body(), Layout: layoutOf(trial.Span), Current: trial.Current,
			Verdict: trial.Verdict, Why: q.whyNot(trial), Tasks: trial.Tasks, Hosts: len(trial.Shape), Job: trial.Text,
		}
		if trial.Shape != nil {
			option.Shape = phrase.Shape(trial.Shape)
		}
		if trial.CannotStart {
			option.When = "never"
		} else if trial.Timing != nil {
			option.Timing = Timing(*trial.Timing, q.Site.Clock)
		}
		options = append(options, option)
	}
	return options
}

// layoutOf names the kind of a span as the controls do.
func layoutOf(span resreq.Span) string {
	switch {
	case span.Body() == "":
		return "none"
	case span.MaxHosts == 1:
		return "one-host"
	case span.Ptile > 0:
		return "ptile"
	case span.Block > 0:
		return "block"
	case span.Stripe:
		return "stripe"
	}
	return "other"
}

// whyNot says why a span is refused or does not fit now. It is "" for one that fits.
func (q *Inquiry) whyNot(trial fix.SpanTrial) string {
	if trial.Verdict != result.Pends && trial.Verdict != result.Rejected {
		return ""
	}
	if trial.Error != "" {
		return trial.Error
	}
	variant := engine.Route(trial.Routes)
	// In a job that the cluster lists, this is no error, as the cluster took it.
	for _, f := range variant.Findings {
		if f.Code == engine.NotInOpenLava {
			return findings[f.Code].text(f)
		}
	}
	if trial.CannotStart {
		// Today's shortage is not what stops it, and only a whole judgement looks at idle hosts.
		judged := diagnose.Judge(q.World, engine.Admission{Job: variant, Routes: trial.Routes}, engine.CountOnly)
		if judged.Causes != nil {
			return sentence(q.cause(judged.Causes[0]).in(voice{job: "it"}).text())
		}
	}
	return q.whyUnplaced(variant, q.World.Decide(variant, engine.CountOnly))
}

// whyUnplaced is the cause of a decision that found no placement, or "" for one that did.
func (q *Inquiry) whyUnplaced(j *engine.Prepared, decision *engine.Decision) string {
	if decision.Winner != nil {
		return ""
	}
	cause := diagnose.Find(q.World, j, decision.Attempts[0])
	return sentence(q.cause(cause).in(voice{job: "it"}).text())
}
