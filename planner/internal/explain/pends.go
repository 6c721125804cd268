package explain

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/result"
)

func (q *Inquiry) pends(r *result.Result, j *diagnose.Judgement) {
	if j.Decision != nil && j.Decision.Winner == nil && !q.IsBrief {
		q.accountForHosts(r, j)
	}
	for i, cause := range j.Causes {
		reason := Reason(cause, q.Site, q.Texts)
		if reason.LSF == "" && cause.Reported == nil {
			reason.LSF = likeliestWording(cause.Code, r.Groups)
		}
		reason.Detail = detailOf(q.cause(cause))
		reason.Reply = q.cause(cause).in(toOwner).text()
		if i == 0 {
			r.Reason = &reason
		} else {
			r.Also = append(r.Also, reason)
		}
	}
	r.Unless = worded(q.Unless)
	qualify(r.Reason, r.Unless)
	r.Summary = q.pendsHeadline(r, j)
	r.Outlook = j.Outlook.Kind
	r.OutlookText = q.outlookText(j, r)
	r.Agreement = j.Agreement
	r.AgreementText = q.agreementText(j, r.Depends)
	r.Next = q.next(j)
	if j.Decision != nil && j.IsUnconfirmed() && j.OnHosts.Winner != nil {
		won := j.OnHosts.Winner
		r.Room = &result.Room{Tasks: won.Tasks, Placement: Placement(q.World.Cluster, won.Parts())}
	}
	r.FreeUp, r.FreeUpText = q.freeUp()
}

func (q *Inquiry) pendsHeadline(r *result.Result, j *diagnose.Judgement) string {
	text := "Pends: " + q.cause(j.Causes[0]).in(voice{job: q.jobName()}).text() + unlessClause(r.Unless)
	if j.Agreement == result.Differs && j.Causes[0].Reported != nil && j.OnHosts.Winner != nil {
		text += ", although the hosts seem to have room for " + q.roomText(j.OnHosts.Winner)
	}
	text += "."
	if others := len(r.Alternatives) - 1; others > 0 && j.Decision.Winner == nil {
		text += " " + phrase.Agree(others, "The other alternative does not fit either.",
			"No other alternative fits either.")
	}
	return text + q.askForMore()
}

// accountForHosts adds how the hosts stand toward a job that the engine did not place.
func (q *Inquiry) accountForHosts(r *result.Result, j *diagnose.Judgement) {
	first := j.Decision.Attempts[0]
	var onHosts diagnose.Cause
	if i := slices.IndexFunc(j.Causes, diagnose.Cause.OnHosts); i >= 0 {
		onHosts = j.Causes[i]
	}
	r.Groups = q.groups(first.Choice, onHosts.Code)
	r.Clauses = q.clauses(first.Choice)
	if onHosts.Missed != nil {
		r.Plans = append(r.Plans, missedPlan(q.World.Cluster, onHosts.Missed))
	}
	if j.OnHosts.Winner == nil && j.OnHosts.Unproven() {
		q.Report.Note(q.Job.Where("-R"), remarks.NotExhaustive,
			"The search for this request was not exhaustive, so a placement may exist that it did not find.")
	}
}

// jobName is "job 595", or "the job" for one that does not wait in the cluster.
func (q *Inquiry) jobName() string {
	if !q.Job.Waiting() || q.Job.ID == "" {
		return "the job"
	}
	if asked := q.Job.Listing.Asked; asked != q.Job.ID {
		return "each element of job " + phrase.Clip(asked)
	}
	return "job " + phrase.Clip(q.Job.ID)
}
