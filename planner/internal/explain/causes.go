package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/spanplan/spanplan/planner/internal/phrase"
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
	// outlook is the sentence where the cause alone settles that, and next the commands that show more.
	outlook func(why reasoned) string
	next    func(why reasoned) []result.Command
	// fixes are the edits worth trying. lift is the one edit that takes a hold off a submission.
	fixes []fix.Proposer
	lift  func() fix.Edit
	limit *limitWords
}

var (
	hostFixes    = []fix.Proposer{fix.FewerTasks, fix.OtherSpans, fix.SmallerAmount, fix.Drops, fix.OtherQueues}
	queueFixes   = []fix.Proposer{fix.FewerTasks, fix.SmallerAmount, fix.Drops, fix.OtherQueues}
	projectFixes = []fix.Proposer{fix.FewerTasks, fix.SmallerAmount, fix.OtherProjects, fix.Drops}
)

// Booked is the reason that only a forecast finds.
const Booked job.Code = "reserved"

// Causes is the one table of reason codes. Of those that apply, the first leads.
var Causes []Cause

// The table is filled here because a compound's wording looks its inner cause up in it.
func init() {
	Causes = []Cause{
		{
			Code: engine.Held, Meaning: "The job was submitted on hold, or suspended while it pended.",
			LSF: []string{heldWording}, lsf: always(heldWording),
			text: heldText, outlook: heldOutlook, next: heldNext, lift: fix.WithoutHold,
		},
		{
			Code: engine.QueueInactive, Meaning: "The queue takes jobs, but starts none.",
			LSF: []string{inactiveWording}, lsf: inactiveQueueWording,
			text: queueInactiveText, outlook: queueInactiveOutlook, next: queueNext, fixes: []fix.Proposer{fix.OtherQueues},
		},
		{
			Code: engine.QueueWindow, Meaning: "The queue starts jobs only at certain times.",
			LSF: []string{windowWording}, lsf: always(windowWording),
			text: queueWindowText, next: queueNext, fixes: []fix.Proposer{fix.OtherQueues},
			outlook: stating("Waiting can help: the job is considered once the queue's window opens."),
		},
		{
			Code: engine.StartTime, Meaning: "The job asks to start no sooner than a given time.",
			LSF: []string{startTimeWording}, lsf: always(startTimeWording),
			text: startTimeText, lift: fix.WithoutStartTime,
			outlook: stating("Waiting can help: the job is considered once its start time has come."),
		},
		{
			Code: engine.Dependency, Meaning: "The job waits for other jobs, by -w.",
			LSF: []string{dependencyWording, brokenDependencyWording}, lsf: unmetDependencyWording,
			text: dependencyText, outlook: dependencyOutlook, next: dependencyNext,
		},
		{
			Code: engine.ArrayLimit, Meaning: "As many elements of the array run as its %limit allows.",
			LSF: []string{"The job array has reached its running element limit"},
		},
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
			Code: policy.QueueShare, Meaning: "The queue's jobs would hold more than its share, or its MAX.",
			LSF: []string{"The queue has reached its job slot limit", queueLimitWording("…")}, lsf: limitWording,
			text: limitText, limit: &siteLimitWords, next: limitNext, fixes: queueFixes,
		},
		{
			Code: policy.UserLimited, Meaning: "The user, or a group of theirs, would hold more than a limit allows.",
			LSF: []string{userLimitWording}, lsf: limitWording,
			text: limitText, limit: &siteLimitWords, next: limitNext, fixes: queueFixes,
		},
		{
			Code: policy.SiteLimited, Meaning: "A limit on a queue, a project, an application or the whole cluster has too little left.",
			LSF:  []string{"Resource (…) limit defined cluster-wide has been reached", "JOBS limit defined for the queue has been reached"},
			text: limitText, limit: &siteLimitWords, next: limitNext, fixes: queueFixes,
		},
		{
			Code: policy.SharedResource, Meaning: "A pool that hosts share, such as licences, has too little left.",
			LSF: []string{reservationWording("…")}, lsf: ofResource(reservationWording),
			text: limitText, limit: &poolWords, fixes: queueFixes,
		},
		{Code: Booked, Meaning: "In a forecast: there is room, but the job would delay a booking."},
		{
			Code: policy.PerHostLimited, Meaning: "The job would fit but for a limit on what may be held on each host, or on some.",
			LSF: []string{perHostWording}, bearing: []string{"limit"},
			text: hostLimitReason, limit: &hostLimitWords, next: limitNext, fixes: hostFixes,
		},
		{
			Code: diagnose.Load, Meaning: "The job would fit but for the load thresholds of its queue or of the hosts.",
			LSF: []string{thresholdWording}, bearing: []string{"load"},
			text: loadText, next: queueNext, fixes: hostFixes,
		},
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
		{Code: pendreason.Reported, Meaning: "The cluster gives a reason that we do not know, or blames hosts on which we find room."},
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
	if why.Reported != nil {
		return reportedText(why)
	}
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
	if why.Reported != nil {
		reason.Basis = "reported"
		reason.LSF = strings.TrimSpace(why.Reported.Line)
		reason.LimitName = why.Reported.LimitName
		reason.Limit = why.Reported.LimitValue
		reason.Asked = phrase.If(why.Asked > 0, new(why.Asked.Float()), nil)
		return reason
	}
	if lsf := causeOf(why.Code).lsf; lsf != nil {
		reason.LSF = lsf(why)
	}
	if limit := why.Allowance; why.IsLimit() && (!limit.OnHosts() || why.Host >= 0) {
		reason.LimitName = limit.Name
		reason.Asked = new(why.Asked.Float())
		reason.Held = new(limit.HeldOn(why.Host).Float())
		reason.Limit = new(limit.AmountOn(why.Host).Float())
	}
	withAdmins(&reason, adminsOf(reasoned{why, site}))
	return reason
}
