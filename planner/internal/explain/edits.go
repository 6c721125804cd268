package explain

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/fix"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
)

// editWords are clauses: "drop -x", "the job then shares its hosts with others", and in short "on shared hosts".
type editWords struct{ does, givesUp, gist string }

const (
	splitAnyWay = "the tasks may then be split over hosts in any way, which suits MPI but not threads"
	splitGist   = "split over hosts: for MPI, not threads"
	dropRequest = "drop the whole -R request"
	anyHost     = "the job may then run on any host"
)

// plainEdits has the edits that are always worded alike. %s stands for an edit's value.
var plainEdits = map[fix.Kind]editWords{
	fix.DropSpan:      {"drop the span", splitAnyWay, splitGist},
	fix.CancelSpan:    {"cancel the site's span with span[hosts=-1]", splitAnyWay, splitGist},
	fix.CancelAnySpan: {"cancel any span of the site's", "", ""},
	fix.OrderBySlots:  {"add order[slots]", "the hosts with the most free slots are then tried first", ""},
	fix.DropSame:      {"drop same[…]", "the hosts may then differ", "on hosts that may differ"},
	fix.DropUnits:     {"drop cu[…]", "the hosts may then be far apart in the network", "on hosts further apart"},
	fix.DropAffinity:  {"drop affinity[…]", "each task then gets one slot", "with one slot for each task"},
	fix.NoGPUs:        {"ask for no GPU", "the program must then run without one", "without a GPU"},
	fix.LowerMemoryLimit: {
		"ask for a memory limit of %s", "the job is then stopped if it uses more", "with a lower memory limit",
	},
	fix.DropClause: {"drop %s from select", "the job may then run on hosts that do not meet it", "on other hosts"},
	fix.DropSelect: {"drop the select condition", anyHost, "on any host"},
	fix.AnyType: {
		"add select[type==any]", "the program must then run on every type of host", "on any type of host",
	},
	fix.AnyHost:          {"drop -m", anyHost, "on any host"},
	fix.NotExclusive:     {"drop -x", "the job then shares its hosts with others", "on shared hosts"},
	fix.DropRequest:      {dropRequest, "the job then asks for nothing but its tasks", "with nothing but its tasks"},
	fix.PlainNumbers:     {"write the request as this scheduler takes it", "", ""},
	fix.NoApplication:    {"drop -app", "", "without the application profile"},
	fix.DefaultQueue:     {"drop -q", "the job then goes to the default queue", "in the default queue"},
	fix.NoDependency:     {"drop -w", "the job then waits for no other", "without waiting for that job"},
	fix.NoEstimate:       {"drop -We", "", ""},
	fix.OneRequest:       {"put all sections into one -R", "", ""},
	fix.WithoutHold:      {"submit it without the hold", "", ""},
	fix.WithoutStartTime: {"drop -b", "the job may then start at once", ""},
	fix.GiveRunLimit:     {"give a run limit, such as -W %s", "the job is stopped after that time", ""},
}

// otherEdits has those whose words follow from their facts.
var otherEdits = map[fix.Kind]func(q *Inquiry, e fix.Edit) editWords{
	fix.AskForTasks:       func(_ *Inquiry, e fix.Edit) editWords { return askForWords(e, "task") },
	fix.AskForHosts:       func(_ *Inquiry, e fix.Edit) editWords { return askForWords(e, "host") },
	fix.AskForRange:       rangeWords,
	fix.UseSpan:           spanWords,
	fix.ReserveLess:       reserveLessWords,
	fix.ReserveOnce:       reserveOnceWords,
	fix.ReserveAllowed:    reserveAllowedWords,
	fix.DropAmounts:       dropAmountsWords,
	fix.AskOnlyFor:        askOnlyWords,
	fix.DropSections:      dropSectionsWords,
	fix.MoveToQueue:       queueWords,
	fix.MoveToProject:     projectWords,
	fix.ShortenRunLimit:   runLimitWords,
	fix.RenumberArray:     arrayWords,
	fix.ReserveMore:       reserveMoreWords,
	fix.LengthenRunLimit:  longerRunWords,
	fix.ReserveAsBefore:   reserveAsBeforeWords,
	fix.RunAsLongAsBefore: runAsBeforeWords,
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
		words.does += " instead of " + phrase.Number(e.Count+e.Lost)
		words.gist = "with " + phrase.Count(e.Lost, noun) + " fewer"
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
		phrase.Count(e.Count, "task"), counts), "with " + phrase.Count(e.Count, "task")}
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
	gist := "laid out differently"
	if t.Layout.MaxHosts == 1 {
		gist = splitGist
	}
	return editWords{"use span[" + span.Body() + "]", effect, gist}
}

func reserveLessWords(q *Inquiry, e fix.Edit) editWords {
	c, need := q.World.Cluster, e.Need
	per := perWords[need.Per]
	amounts := measures(c, need.Resource, e.Amount, need.Amount)
	what := amounts[0]
	if c.Size(need.Resource) {
		what += " of " + cluster.Noun(need.Resource)
	}
	words := editWords{"reserve " + what + per + " instead of " + amounts[1], "make sure that is enough", ""}
	words.gist = "if " + what + " is enough"
	if e.MemoryLimit > 0 {
		words.givesUp = "its memory limit falls with that, so make sure it is enough"
	}
	return words
}

func reserveOnceWords(q *Inquiry, e fix.Edit) editWords {
	asked := cluster.Quantity(q.World.Cluster, e.Need.Resource, e.Need.Amount)
	return editWords{
		"reserve the " + asked + " once, with /host", "all tasks then share that amount", "with that for all tasks",
	}
}

func reserveAllowedWords(_ *Inquiry, e fix.Edit) editWords {
	words := editWords{does: "reserve " + cluster.Quantity(nil, e.Resource, e.Amount)}
	if e.Amount < e.Asked {
		words.givesUp = "that is less than was asked for, so make sure it is enough"
	}
	return words
}

func dropAmountsWords(_ *Inquiry, e fix.Edit) editWords {
	var names []string
	for _, name := range e.Names {
		names = append(names, cluster.Noun(cluster.Canonical(name)))
	}
	what := phrase.Some(names, 4)
	return editWords{"reserve no " + what, "the job may then run short of " + what, "with no " + what + " reserved"}
}

func askOnlyWords(_ *Inquiry, e fix.Edit) editWords {
	words := editWords{dropRequest, "all tasks are then treated alike, and may be split in any way", splitGist}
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
	does := "drop " + phrase.List(sections, "and")
	return editWords{does: does, givesUp: "the job then goes without what was asked there"}
}

func queueWords(q *Inquiry, e fix.Edit) editWords {
	words := editWords{does: "submit to queue " + e.Value}
	if q.Job.Waiting() {
		words.does = "move the job to queue " + e.Value
	}
	if q.Site.Policy.Queue(e.Value).RowOnly {
		words.givesUp = "that works only if the queue is open to you, which bqueues -l shows"
	}
	return words
}

func projectWords(q *Inquiry, e fix.Edit) editWords {
	words := editWords{does: "submit to project " + e.Value, givesUp: "its use is then counted to that project"}
	if q.Job.User == "" {
		words.givesUp += ", which you must be allowed to use"
	}
	return words
}

func runLimitWords(_ *Inquiry, e fix.Edit) editWords {
	limit := e.RunLimit.String()
	return editWords{
		"ask for a run limit of " + limit, "the job is stopped if it runs longer", "if " + limit + " is enough",
	}
}

func arrayWords(_ *Inquiry, e fix.Edit) editWords {
	does := "submit the array as " + phrase.Clip(e.Value)
	return editWords{does: does, givesUp: "its elements are then numbered 1 to " + strconv.Itoa(e.Count)}
}
