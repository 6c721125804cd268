package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/pendreason"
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
	text func(why causeAtSite) string
	// lsf is LSF's line for the whole job. Without one, the largest of the groups that bear on the cause gives it.
	lsf     func(why diagnose.Cause) string
	bearing []string
	// outlook is the sentence where the cause alone settles that, and next the commands that show more.
	outlook func(why causeAtSite) string
	next    func(why causeAtSite) []result.Command
	limit   *limitWords
}

// Causes is the one table of reason codes. Of those that apply, the first leads.
var Causes []Cause

// The table is filled here because a compound's wording looks its inner cause up in it.
func init() {
	Causes = []Cause{
		{
			Code: engine.Held, Meaning: "The job was submitted on hold, or suspended while it pended.",
			LSF: []string{heldWording}, lsf: always(heldWording),
			text: heldText, outlook: heldOutlook, next: heldNext,
		},
		{
			Code: engine.QueueInactive, Meaning: "The queue takes jobs, but starts none.",
			LSF: []string{inactiveWording}, lsf: inactiveQueueWording,
			text: queueInactiveText, outlook: queueInactiveOutlook, next: queueNext,
		},
		{
			Code: engine.QueueWindow, Meaning: "The queue starts jobs only at certain times.",
			LSF: []string{windowWording}, lsf: always(windowWording),
			text: queueWindowText, next: queueNext,
			outlook: stating("It can start only once the queue's window opens."),
		},
		{
			Code: engine.StartTime, Meaning: "The job asks to start no sooner than a given time.",
			LSF: []string{startTimeWording}, lsf: always(startTimeWording),
			text:    startTimeText,
			outlook: stating("It can start only once that time has come."),
		},
		{
			Code: engine.Dependency, Meaning: "The job waits for other jobs, by -w.",
			LSF: []string{dependencyWording, brokenDependencyWording}, lsf: unmetDependencyWording,
			text: dependencyText, outlook: dependencyOutlook, next: dependencyNext,
		},
		{
			Code: engine.ArrayLimit, Meaning: "As many elements of the array run as its %limit allows.",
			LSF:     []string{"The job array has reached its running element limit"},
			text:    arrayLimitText,
			outlook: stating("Waiting can help: each element that ends lets another start."),
		},
		{
			Code: policy.ProjectShare, Meaning: "The project, with its subprojects, would hold more than its share.",
			LSF: []string{projectLimitWording}, lsf: always(projectLimitWording),
			text: limitText, limit: &projectShareWords,
		},
		{
			Code:    policy.ProjectPool,
			Meaning: "The project has no share of its own, and too little is left over by those that have one.",
			LSF:     []string{projectLimitWording}, lsf: always(projectLimitWording),
			text: limitText, limit: &projectPoolWords,
		},
		{
			Code: policy.MemberQuota, Meaning: "The user would hold more than one member of the project may.",
			text: limitText, limit: &memberQuotaWords,
		},
		{
			Code: policy.QueueShare, Meaning: "The queue's jobs would hold more than its share, or its MAX.",
			LSF: []string{"The queue has reached its job slot limit", queueLimitWording("…")}, lsf: limitWording,
			text: limitText, limit: &siteLimitWords, next: limitNext,
		},
		{
			Code: policy.UserLimited, Meaning: "The user, or a group of theirs, would hold more than a limit allows.",
			LSF: []string{userLimitWording}, lsf: limitWording,
			text: limitText, limit: &siteLimitWords, next: limitNext,
		},
		{
			Code:    policy.SiteLimited,
			Meaning: "A limit on a queue, project, application, job group or the whole cluster has too little left.",
			LSF: []string{
				"Resource (…) limit defined cluster-wide has been reached",
				"JOBS limit defined for the queue has been reached",
				"The specified job group has reached its job limit",
			},
			text: limitText, limit: &siteLimitWords, next: limitNext,
		},
		{
			Code: policy.SharedResource, Meaning: "A pool that hosts share, such as licences, has too little left.",
			LSF: []string{reservationWording("…")}, lsf: ofResource(reservationWording),
			text: poolText, limit: &poolWords,
		},
		{
			Code:    engine.Reservation,
			Meaning: "An advance reservation has the slots, or will take them before the job's run limit is up.",
			text:    reservationText, next: reservationNext,
			outlook: stating("It can start only once its reservation begins."),
		},
		{
			Code: engine.Reserved, Meaning: "There is room, but a job that goes first has reserved or booked it.",
			text: reservedText,
		},
		{
			Code:    policy.PerHostLimited,
			Meaning: "The job would fit but for a limit on what may be held on each host, or on some.",
			LSF:     []string{perHostWording}, bearing: []string{"limit"},
			text: hostLimitReason, limit: &hostLimitWords, next: limitNext,
		},
		{
			Code: diagnose.Load, Meaning: "The job would fit but for the load thresholds of its queue or of the hosts.",
			LSF: []string{thresholdWording}, bearing: []string{"load"},
			text: loadText, next: queueNext,
		},
		{
			Code: diagnose.NoCandidates, Meaning: "No open host is admitted by -m, the queue, select and -x.",
			LSF:     []string{selectWording, notListedWording},
			bearing: []string{"unavailable", "closed", "not-listed", "select", "exclusive"},
			text:    noCandidatesText,
		},
		{
			Code:    diagnose.Heuristic,
			Meaning: "A placement exists, but the scheduler's way of choosing hosts misses it.",
			text:    heuristicText,
		},
		{
			Code: diagnose.Resource, Meaning: "The job would fit without its rusage and -gpu.",
			LSF: []string{reservationWording("mem")}, bearing: []string{"resource"},
			text: resourceText,
		},
		{
			Code: diagnose.Slots, Meaning: "The free slots of the hosts it may use add up to less than the job needs.",
			LSF: []string{fewSlotsWording, fullWording}, bearing: []string{"slots", "span", "usable"},
			text: slotsText,
		},
		{
			Code: diagnose.SingleHost, Meaning: "Enough slots are free, but not on one host.",
			LSF: []string{spanningWording("processors", "job's"), fewSlotsWording}, bearing: []string{"span"},
			text: singleHostText,
		},
		{
			Code: diagnose.Ptile, Meaning: "Too few hosts have room for a whole ptile.",
			LSF: []string{spanningWording("hosts", "job's"), spanningWording("processors", "job's"), fewSlotsWording},
			lsf: tooFewHostsWording, bearing: []string{"span"},
			text: ptileText,
		},
		{Code: diagnose.Block, Meaning: "The free slots make too few whole blocks.", text: blockText},
		{
			Code: diagnose.Stripe, Meaning: "The cap of stripe=n leaves too little room on the hosts there are.",
			text: stripeText,
		},
		{
			Code: diagnose.HostLimit, Meaning: "The job does not fit on as few hosts as it or its queue allows.",
			text: hostLimitText,
		},
		{Code: diagnose.HostMinimum, Meaning: "Fewer hosts have room than the job must use.", text: hostMinimumText},
		{Code: diagnose.Same, Meaning: "No set of hosts that agree has room.", text: sameText},
		{Code: diagnose.Units, Meaning: "No allowed choice of racks or switches has room.", text: unitsText},
		{
			Code: diagnose.Compound, Meaning: "The parts of a compound request cannot each get hosts of their own.",
			text: compoundText,
		},
		{
			Code:    pendreason.Reported,
			Meaning: "The cluster gives a reason that we do not know, or blames hosts on which we find room.",
		},
	}
}

func causeOf(code job.Code) *Cause {
	return &Causes[slices.IndexFunc(Causes, func(c Cause) bool { return c.Code == code })]
}

// causeAtSite is a cause, with the site that its wording may draw on.
type causeAtSite struct {
	diagnose.Cause
	site *engine.Site
	voice
}

// voice is how a sentence speaks of the job, as "job 595" or "it", and whether it speaks to the job's owner.
type voice struct {
	job     string
	isOwner bool
}

var toOwner = voice{job: "it", isOwner: true}

func atSite(why diagnose.Cause, site *engine.Site) causeAtSite {
	return causeAtSite{why, site, voice{job: "the job"}}
}

func (q *Inquiry) cause(why diagnose.Cause) causeAtSite { return atSite(why, q.Site) }

func (why causeAtSite) in(v voice) causeAtSite {
	why.voice = v
	return why
}

func (why causeAtSite) text() string {
	if why.Reported != nil {
		return reportedText(why)
	}
	text := causeOf(why.Code).text(why) + setAsideText(why)
	if why.Part > 0 {
		return fmt.Sprintf("for part %d of the request, %s", why.Part, text)
	}
	return text
}

// Reason words a cause.
func Reason(why diagnose.Cause, site *engine.Site, texts *source.Texts) result.Reason {
	reason := result.Reason{Code: string(why.Code), Text: atSite(why, site).text(), Resource: why.Resource}
	reason.Position = texts.Locate(why.At)
	if why.Reported != nil {
		reason.Basis = "reported"
		reason.LSF = strings.TrimSpace(why.Reported.Line)
		reason.LimitName = why.Reported.LimitName
		reason.Limit = why.Reported.LimitValue
		if why.Asked > 0 {
			reason.Asked = new(why.Asked.Float())
		}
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
	return reason
}
