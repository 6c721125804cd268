package explain

import (
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Cause is all that explain knows of one reason code.
type Cause struct {
	Code job.Code
	// Meaning is for the manual, and so is LSF: what bjobs -p prints for it, where that is known.
	Meaning string
	LSF     []string

	// text is the reason, as a clause with its numbers.
	text func(why reasoned) string
	// lsf is LSF's line for the whole job. Without one, the largest of the groups that bear on the cause gives it.
	lsf     func(why diagnose.Cause) string
	bearing []string
	fixes   []fix.Proposer
	limit   *limitWords
}

var (
	hostFixes    = []fix.Proposer{fix.FewerTasks, fix.OtherSpans, fix.SmallerAmount, fix.OtherQueues, fix.Drops}
	queueFixes   = []fix.Proposer{fix.FewerTasks, fix.SmallerAmount, fix.OtherQueues, fix.Drops}
	projectFixes = []fix.Proposer{fix.FewerTasks, fix.SmallerAmount, fix.OtherProjects, fix.Drops}
)

// The reasons that only a forecast gives.
const (
	Booked     job.Code = "reserved"
	ArrayLimit job.Code = "array-limit"
)

// Causes is the one table of reason codes. Of those that apply, the first leads.
var Causes []Cause

// The table is filled here because a compound's wording looks its inner cause up in it.
func init() {
	Causes = []Cause{
		{
			Code: policy.ProjectShare, Meaning: "The project, with its subprojects, would hold more than its share.",
			LSF: []string{projectLimitWording}, lsf: always(projectLimitWording),
			text: limitText, limit: &projectShareWords, fixes: projectFixes,
		},
		{
			Code: policy.ProjectPool, Meaning: "The project has no share of its own, and too little is left over by those that have one.",
			LSF: []string{projectLimitWording}, lsf: always(projectLimitWording),
			text: limitText, limit: &projectPoolWords, fixes: projectFixes,
		},
		{
			Code: policy.MemberQuota, Meaning: "The user would hold more than one member of the project may.",
			text: limitText, limit: &memberQuotaWords, fixes: projectFixes,
		},
		{
			Code: policy.QueueShare, Meaning: "The queue's jobs would hold more than its share.",
			LSF: []string{queueLimitWording("…")}, lsf: ofResource(queueLimitWording),
			text: limitText, limit: &queueShareWords, fixes: queueFixes,
		},
		{
			Code: policy.SharedResource, Meaning: "A pool that hosts share, such as licences, has too little left.",
			LSF: []string{reservationWording("…")}, lsf: ofResource(reservationWording),
			text: limitText, limit: &poolWords, fixes: queueFixes,
		},
		{Code: Booked, Meaning: "In a forecast: there is room, but the job would delay a booking."},
		{Code: ArrayLimit, Meaning: "In a forecast: as many elements of the array run as its %limit allows."},
		{
			Code: diagnose.NoCandidates, Meaning: "No open host is admitted by -m, the queue, select and -x.",
			LSF: []string{selectWording, notListedWording}, bearing: []string{"unavailable", "closed", "not-listed", "select", "exclusive"},
			text: noCandidatesText, fixes: hostFixes,
		},
		{
			Code: diagnose.Heuristic, Meaning: "A placement exists, but the scheduler's way of choosing hosts misses it.",
			text: heuristicText, fixes: append([]fix.Proposer{fix.LargestFirst}, hostFixes...),
		},
		{
			Code: diagnose.Resource, Meaning: "The job would fit without its rusage and -gpu.",
			LSF: []string{reservationWording("mem")}, bearing: []string{"resource"},
			text: resourceText, fixes: hostFixes,
		},
		{
			Code: diagnose.Slots, Meaning: "The free slots of the hosts it may use add up to less than the job needs.",
			LSF: []string{fewSlotsWording, fullWording}, bearing: []string{"slots", "span", "usable"},
			text: slotsText, fixes: hostFixes,
		},
		{
			Code: diagnose.SingleHost, Meaning: "Enough slots are free, but not on one host.",
			LSF: []string{spanningWording("processors", "job's"), fewSlotsWording}, bearing: []string{"span"},
			text: singleHostText, fixes: hostFixes,
		},
		{
			Code: diagnose.Ptile, Meaning: "Too few hosts have room for a whole ptile.",
			LSF: []string{spanningWording("hosts", "job's"), spanningWording("processors", "job's"), fewSlotsWording},
			lsf: tooFewHostsWording, bearing: []string{"span"},
			text: ptileText, fixes: hostFixes,
		},
		{Code: diagnose.Block, Meaning: "The free slots make too few whole blocks.", text: blockText, fixes: hostFixes},
		{
			Code: diagnose.Stripe, Meaning: "The cap of stripe=n leaves too little room on the hosts there are.",
			text: stripeText, fixes: hostFixes,
		},
		{
			Code: diagnose.HostLimit, Meaning: "The job does not fit on as few hosts as it or its queue allows.",
			text: hostLimitText, fixes: hostFixes,
		},
		{Code: diagnose.HostMinimum, Meaning: "Fewer hosts have room than the job must use.", text: hostMinimumText, fixes: hostFixes},
		{Code: diagnose.Same, Meaning: "No set of hosts that agree has room.", text: sameText, fixes: hostFixes},
		{Code: diagnose.Units, Meaning: "No allowed choice of racks or switches has room.", text: unitsText, fixes: hostFixes},
		{
			Code: diagnose.Compound, Meaning: "The parts of a compound request cannot each get hosts of their own.",
			text: compoundText, fixes: hostFixes,
		},
	}
}

func causeOf(code job.Code) *Cause {
	return &Causes[slices.IndexFunc(Causes, func(c Cause) bool { return c.Code == code })]
}

// reasoned is a cause, with the site that its wording may draw on.
type reasoned struct {
	diagnose.Cause
	site *engine.Site
}

func (why reasoned) text() string {
	text := causeOf(why.Code).text(why)
	if why.Part > 0 {
		return fmt.Sprintf("for part %d of the request, %s", why.Part, text)
	}
	return text
}

// Reason words a cause.
func Reason(why diagnose.Cause, site *engine.Site, texts *source.Texts) result.Reason {
	reason := result.Reason{Code: string(why.Code), Text: reasoned{why, site}.text(), Resource: why.Resource}
	reason.Position = texts.Locate(why.At)
	if lsf := causeOf(why.Code).lsf; lsf != nil {
		reason.LSF = lsf(why)
	}
	return reason
}
