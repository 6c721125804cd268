package explain

import (
	"fmt"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// GroupKind describes one code of a group of hosts, for the manual.
type GroupKind struct {
	Code, Meaning string
	LSF           []string
}

// GroupKinds lists every code of a group. A host is in the first that applies.
var GroupKinds = []GroupKind{
	{"unavailable", "Down, out of reach, or not a batch server.", []string{statusWording["unavail"]}},
	{
		"closed", "Closed for any cause but being full.", []string{
			statusWording["closed_adm"], statusWording["closed_excl"],
		},
	},
	{"not-listed", "Left out by -m, by the queue, or by the job's reservation.", []string{notListedWording}},
	{
		"select", "A condition of select is false here, or the host is kept for jobs that name a resource.",
		[]string{selectWording},
	},
	{"load", "Its load is past a threshold of the queue, or one of its own.", []string{thresholdWording}},
	{"exclusive", "It runs a job, and -x needs an empty host.", []string{exclusiveWording}},
	{"slots", "No slot is free.", []string{fullWording}},
	{
		"limit", "A limit on what may be held there leaves the job less than the host has free.",
		[]string{perHostWording},
	},
	{
		"resource", "A reserved resource leaves too little room for a part of the job.",
		[]string{reservationWording("mem")},
	},
	{
		"span", "It has room, but too little for a part of the job.", []string{
			spanningWording("processors", "job's"), fewSlotsWording,
		},
	},
	{"usable", "It could take a part of the job.", nil},
}

// hostCause is how one finding on a host is spoken of.
type hostCause struct {
	// group is the code of its GroupKind.
	group    string
	describe func(h hostInSurvey) hostWords
	// ofAll is the job's reason when a filter leaves no host. Only filters have it.
	ofAll func(why causeAtSite) string
}

// hostInSurvey is a finding, with the job and the hosts that it is about.
type hostInSurvey struct {
	diagnose.HostFinding
	*diagnose.Survey
}

// hostWords is what is true of a host, and what LSF prints for such a host.
type hostWords struct {
	// link joins the text to "3 hosts". A row about one host leaves it out.
	link, text, lsf string
}

var hostCauses = map[job.Code]hostCause{
	engine.HostUnavailable: {"unavailable", byStatus("unavailable"), allClosedText},
	engine.HostClosed:      {"closed", byStatus("closed"), allClosedText},
	engine.HostNotListed:   {"not-listed", saying("not named by -m", notListedWording), noneListedText},
	engine.HostNotInQueue:  {"not-listed", describeNotInQueue, noneInQueueText},
	engine.HostNotReserved: {"not-listed", describeNotReserved, noneReservedText},
	engine.HostKeptFor:     {"select", describeKeptFor, allKeptText},
	engine.HostLoaded:      {"load", describeLoaded, loadText},
	engine.HostNotSelected: {"select", describeClause, noneSelectedText},
	engine.HostNotInUnit:   {"select", describeNotInUnit, noneInUnitText},
	engine.HostInBusyUnit:  {"exclusive", describeBusyUnit, noIdleUnitText},
	engine.HostNotIdle: {
		"exclusive", saying("running a job, while this one needs its hosts empty", exclusiveWording), noIdleHostText,
	},
	diagnose.HostFull:     {"slots", describeFull, nil},
	diagnose.HostLimited:  {"limit", describeLimited, nil},
	diagnose.HostShort:    {"resource", describeShort, nil},
	diagnose.HostTooSmall: {"span", describeTooSmall, nil},
	diagnose.HostTooBusy:  {"span", describeTooBusy, nil},
	diagnose.HostUsable:   {"usable", saying("able to take a part of the job", ""), nil},
}

func saying(text, lsf string) func(hostInSurvey) hostWords {
	return func(hostInSurvey) hostWords { return hostWords{text: text, lsf: lsf} }
}

func byStatus(state string) func(hostInSurvey) hostWords {
	return func(h hostInSurvey) hostWords {
		status := h.Cluster.Status.Values[h.Status]
		words := hostWords{text: state, lsf: statusWording[strings.ToLower(status)]}
		if !strings.EqualFold(status, state) {
			words.text += " (" + phrase.Clip(status) + ")"
		}
		return words
	}
}

func describeNotInQueue(h hostInSurvey) hostWords {
	return hostWords{text: "not among the hosts of queue " + h.Job.Queue, lsf: notInQueueWording}
}

func describeNotReserved(h hostInSurvey) hostWords {
	return hostWords{
		text: "outside reservation " + phrase.Clip(h.Job.AdvanceReservation),
		lsf:  "Host does not belong to the specified advance reservation",
	}
}

func describeKeptFor(h hostInSurvey) hostWords {
	return hostWords{text: "kept for jobs that ask for " + phrase.Clip(h.Rule.Resource)}
}

func describeLoaded(h hostInSurvey) hostWords {
	words := hostWords{text: "past " + thresholdText(h.Cluster, h.Job, h.Rule), lsf: thresholdWording}
	if !cluster.IsNumber(h.Rule.Resource) {
		words.lsf = "External load index (" + h.Rule.Resource + ") is beyond threshold"
	}
	return words
}

func describeLimited(h hostInSurvey) hostWords {
	l := limitFacts{*h.Limit, h.Job}
	return hostWords{text: "capped by " + l.source(), lsf: hostLimitWording(h.Limit)}
}

func describeClause(h hostInSurvey) hostWords {
	if h.Clause == nil {
		return hostWords{text: "ruled out by select", lsf: selectWording}
	}
	text := "ruled out by " + phrase.Clip(h.Clause.String())
	name, value, _ := match.TextComparison(h.Clause, h.Cluster)
	switch queue := h.Job.InQueue.Request; {
	case name == "type" && value == "local":
		return hostWords{text: "not of the submitting host's type, " + h.Job.Settings.LocalType, lsf: localTypeWording}
	case !h.Job.Written.Request.Selects(h.Clause) && queue != nil &&
		strings.Contains(queue.String(), h.Clause.String()):
		return hostWords{text: text + ", from the queue", lsf: queueSelectWording}
	}
	return hostWords{text: text, lsf: selectWording}
}

func describeNotInUnit(h hostInSurvey) hostWords {
	return hostWords{text: "in no " + match.UnitName(h.Term.Units)}
}

func describeBusyUnit(h hostInSurvey) hostWords {
	return hostWords{text: "in a " + match.UnitName(h.Term.Units) + " that runs a job"}
}

func describeFull(h hostInSurvey) hostWords {
	if h.Term.Cores > 1 {
		return hostWords{
			text: fmt.Sprintf("short of the %d free slots that one task takes", h.Term.Cores), lsf: affinityWording,
		}
	}
	return hostWords{text: "full", lsf: fullWording}
}

func describeShort(h hostInSurvey) hostWords {
	need := h.Need
	words := hostWords{lsf: reservationWording(need.Resource)}
	switch {
	case need.Model != "":
		return hostWords{text: "without a GPU of the model " + need.Model}
	case need.Pooled:
		words.text = "out of reach of enough " + need.Resource
	case h.Cluster.Size(need.Resource):
		words.text = "short of " + cluster.Noun(need.Resource) + " for " + product(h.Cluster, need, int(h.Part))
	default:
		words.text = "short of " + product(h.Cluster, need, int(h.Part))
	}
	return words
}

func describeTooSmall(h hostInSurvey) hostWords {
	slots := phrase.Count(int(h.Part)*h.Term.Cores, "slot")
	lsf := spanWording(h.Term, spanningWording("processors", whoseSpan(h.Term)))
	return hostWords{text: "too small for " + slots + ", even when idle", lsf: lsf}
}

func describeTooBusy(h hostInSurvey) hostWords {
	slots := freeSlots(h.Cluster, int(h.Part)*h.Term.Cores)
	return hostWords{link: "with ", text: "fewer than " + slots, lsf: spanWording(h.Term, fewSlotsWording)}
}

// spanWording gives no wording under block or a queue's host limit, as none is known.
func spanWording(t *engine.Term, wording string) string {
	if t.Layout.Block > 0 || t.Span == nil {
		return ""
	}
	return wording
}
