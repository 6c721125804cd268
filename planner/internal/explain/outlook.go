package explain

import (
	"fmt"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

func (q *Inquiry) outlookText(o diagnose.Outlook) string {
	const unknown = "Whether waiting helps is unknown"
	switch o.Basis {
	case diagnose.PartialTable:
		return unknown + ", as the table shows only some of the hosts."
	case diagnose.FitsWhenIdle:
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
		return unknown + ": the job may use hosts that the table does not show."
	case diagnose.MissedWhenIdle:
		return unknown + ": a placement exists on idle hosts, but the scheduler's way of choosing hosts misses it there too."
	case diagnose.SizesUnknown:
		var nouns []string
		for _, resource := range o.Unsized {
			nouns = append(nouns, cluster.Noun(resource))
		}
		return unknown + ": the table does not give the installed " + phrase.List(nouns, "and") + " of every host."
	case diagnose.NotExhaustive:
		return unknown + ": no placement was found on idle hosts, but the search was not exhaustive."
	}
	return q.neverText(o)
}

func (q *Inquiry) neverText(o diagnose.Outlook) string {
	const mostNamed = 5
	text := "Waiting will not help: the job needs more than this limit allows even when nothing is held."
	if why := o.IdleCause(); !why.IsLimit() {
		text = "Waiting will not help. Even with every host idle, " + reasoned{why, q.Site}.text() + "."
	}
	if len(o.Hosts) == 0 {
		return text
	}
	named := phrase.List(names(q.World.Cluster, o.Hosts[:min(len(o.Hosts), mostNamed)]), "and")
	if len(o.Hosts) > mostNamed {
		named += ", among others"
	}
	return fmt.Sprintf("%s This leaves out %s of unknown size (%s).", text, phrase.Count(len(o.Hosts), "unavailable host"), named)
}
