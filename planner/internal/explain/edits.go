package explain

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// editWords are clauses: "drop -x", and "the job then shares its hosts with others".
type editWords struct{ does, givesUp string }

const (
	splitAnyWay = "the tasks may then be split over the hosts in any way, which suits MPI but not threads"
	dropRequest = "drop the whole -R request"
)

// plainEdits has the edits that are always worded alike. %s stands for an edit's value.
var plainEdits = map[fix.Kind]editWords{
	fix.DropSpan:         {"drop the span", splitAnyWay},
	fix.CancelSpan:       {"cancel the inherited span with span[hosts=-1]", splitAnyWay},
	fix.CancelAnySpan:    {"cancel any inherited span", ""},
	fix.OrderBySlots:     {"add order[slots]", "the hosts with the most free slots are then tried first"},
	fix.DropSame:         {"drop same[…]", "the hosts may then differ"},
	fix.DropUnits:        {"drop cu[…]", "the hosts may then be far apart in the network"},
	fix.DropAffinity:     {"drop affinity[…]", "each task then gets one slot"},
	fix.NoGPUs:           {"ask for no GPU", "the program must then run without one"},
	fix.LowerMemoryLimit: {"ask for a memory limit of %s", "the job is then stopped if it uses more"},
	fix.DropClause:       {"drop %s from select", "the job may then run on hosts that do not meet it"},
	fix.DropSelect:       {"drop select[…]", "the job may then run on any host"},
	fix.AnyType:          {"add select[type==any]", "the program must then run on every type of host"},
	fix.AnyHost:          {"drop -m", "the job may then run on any host"},
	fix.NotExclusive:     {"drop -x", "the job then shares its hosts with others"},
	fix.DropRequest:      {dropRequest, "the job then asks for nothing but its tasks"},
	fix.NoApplication:    {"drop -app", ""},
	fix.WithoutHold:      {"submit it without the hold", ""},
	fix.WithoutStartTime: {"drop -b", "the job may then start at once"},
	fix.GiveRunLimit:     {"give a run limit, such as -W %s", "the job is stopped after that time"},
}

// otherEdits has those whose words follow from their facts.
var otherEdits = map[fix.Kind]func(q *Inquiry, e fix.Edit) editWords{
	fix.AskForTasks:     func(_ *Inquiry, e fix.Edit) editWords { return askForWords(e, "task") },
	fix.AskForHosts:     func(_ *Inquiry, e fix.Edit) editWords { return askForWords(e, "host") },
	fix.AskForRange:     rangeWords,
	fix.UseSpan:         spanWords,
	fix.ReserveLess:     reserveLessWords,
	fix.ReserveOnce:     reserveOnceWords,
	fix.ReserveAllowed:  reserveAllowedWords,
	fix.DropAmounts:     dropAmountsWords,
	fix.AskOnlyFor:      askOnlyWords,
	fix.DropSections:    dropSectionsWords,
	fix.MoveToQueue:     queueWords,
	fix.MoveToProject:   projectWords,
	fix.ShortenRunLimit: runLimitWords,
	fix.RenumberArray:   arrayWords,
	fix.Mend: func(q *Inquiry, _ fix.Edit) editWords {
		return editWords{does: mendText(q.Report.Errors(), q.Texts)}
	},
}

func (q *Inquiry) editWords(e fix.Edit) editWords {
	if words, isPlain := plainEdits[e.Kind]; isPlain {
		words.does = strings.ReplaceAll(words.does, "%s", phrase.Clip(e.Value))
		return words
	}
	return otherEdits[e.Kind](q, e)
}

func askForWords(e fix.Edit, noun string) editWords {
	words := editWords{does: "ask for " + phrase.Count(e.Count, noun)}
	if e.Lost > 0 {
		words.givesUp = "the job gives up " + phrase.Count(e.Lost, noun)
	}
	return words
}

func rangeWords(_ *Inquiry, e fix.Edit) editWords {
	counts := "any count"
	if e.Term.Layout.Block > 0 {
		counts = "any whole number of blocks"
	}
	return editWords{"ask for the range " + e.Value, fmt.Sprintf(
		"it would get %s now, and the program must be able to run with %s in the range",
		phrase.Count(e.Count, "task"), counts)}
}

func spanWords(_ *Inquiry, e fix.Edit) editWords {
	span, t := e.Span, e.Term
	effect := "the tasks are laid out differently"
	switch {
	case span.Block > 0:
		effect = fmt.Sprintf("a host may then take any multiple of %d tasks", span.Block)
	case span.Ptile > 0:
		hosts := place.Layout{Ptile: span.Ptile}.FewestHosts(max(1, t.Low))
		effect = fmt.Sprintf("the tasks then run %d to a host, on %s", span.Ptile, phrase.Count(hosts, "host"))
		if t.Layout.MaxHosts == 1 {
			effect += ", which suits MPI but not threads"
		}
	case span.StripeCap > 0:
		effect = fmt.Sprintf("a host may then take up to %d tasks", span.StripeCap)
	case span.MinHosts < t.Layout.MinHosts:
		effect = "the job may then use fewer hosts"
	case span.MaxHosts > 0:
		effect = "the job may then use " + phrase.Count(span.MaxHosts, "host")
	}
	return editWords{"use span[" + span.Body() + "]", effect}
}

func reserveLessWords(q *Inquiry, e fix.Edit) editWords {
	c, need := q.World.Cluster, e.Need
	per := map[engine.Per]string{engine.PerTask: " for each task", engine.PerHost: " on each host"}[need.Per]
	return editWords{
		"reserve " + cluster.Quantity(c, need.Resource, e.Amount) + per,
		"that is less than the " + cluster.Measure(c, need.Resource, need.Amount) +
			" asked for, so make sure it is enough",
	}
}

func reserveOnceWords(q *Inquiry, e fix.Edit) editWords {
	asked := cluster.Quantity(q.World.Cluster, e.Need.Resource, e.Need.Amount)
	return editWords{"reserve the " + asked + " once, with /host", "all tasks then share that amount"}
}

func reserveAllowedWords(_ *Inquiry, e fix.Edit) editWords {
	words := editWords{does: "reserve " + cluster.Quantity(nil, e.Resource, e.Amount)}
	if e.Amount < e.Asked {
		words.givesUp = "that is less than was asked for, so make sure it is enough"
	}
	return words
}

func dropAmountsWords(_ *Inquiry, e fix.Edit) editWords {
	does := "drop " + phrase.Some(e.Names, 4) + " from rusage"
	return editWords{does, "that is then not reserved for the job, so it may run short"}
}

func askOnlyWords(_ *Inquiry, e fix.Edit) editWords {
	words := editWords{dropRequest, "all tasks are then treated alike, and may be split in any way"}
	if e.Value != "" {
		words.does = "ask only for " + phrase.Clip(e.Value)
	}
	return words
}

func dropSectionsWords(_ *Inquiry, e fix.Edit) editWords {
	var sections []string
	for _, name := range e.Names {
		sections = append(sections, name+"[…]")
	}
	return editWords{"drop " + phrase.List(sections, "and"), "the job then goes without what was asked there"}
}

func queueWords(q *Inquiry, e fix.Edit) editWords {
	words := editWords{"submit to queue " + e.Value, "that queue's limits and priority then apply"}
	if q.Job.Waiting() {
		words.does = "move the job to queue " + e.Value
	}
	if q.Site.Policy.Queue(e.Value).RowOnly {
		words.givesUp += "; see in bqueues -l that it is open to you"
	}
	return words
}

func projectWords(q *Inquiry, e fix.Edit) editWords {
	words := editWords{"submit to project " + e.Value, "its use is then counted to that project"}
	if q.Job.User == "" {
		words.givesUp += ", which you must be allowed to use"
	}
	return words
}

func runLimitWords(_ *Inquiry, e fix.Edit) editWords {
	return editWords{"ask for a run limit of " + e.Value, "the job is then stopped after " + e.RunLimit.String()}
}

func arrayWords(_ *Inquiry, e fix.Edit) editWords {
	does := "submit the array as " + phrase.Clip(e.Value)
	return editWords{does, "its elements are then numbered 1 to " + strconv.Itoa(e.Count)}
}
