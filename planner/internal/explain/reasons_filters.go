package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file words a job that the filters leave no host.

func noCandidatesText(why causeAtSite) string { return hostCauses[why.Exclusion.Filter].ofAll(why) }

func allClosedText(why causeAtSite) string {
	c := why.Cluster()
	subject := phrase.Agree(c.Len(), "the only host is", "all "+phrase.Count(c.Len(), "host")+" are")
	text := subject + " closed or unavailable"
	if slices.Contains(c.States, cluster.OutsideWindow) {
		text += "; a host outside its dispatch window opens again by itself"
	} else if slices.Contains(c.States, cluster.Occupied) && !c.Idle {
		text += "; a host that is too busy, or held by an exclusive job, counts as closed"
	}
	return text
}

func noneListedText(why causeAtSite) string {
	if unknown := why.Job.Listed.Unknown; unknown != nil {
		return "we have no details of the hosts that " + why.job + " asks for (" + phrase.Some(unknown, 3) + ")"
	}
	return "every host that " + why.job + " asks for (" + phrase.Some(why.Job.Hosts, 3) + ") is closed or unavailable"
}

func noneInQueueText(why causeAtSite) string {
	switch queue := &why.Job.InQueue; {
	case !queue.HasNoHosts():
	case queue.Forwards():
		return "queue " + why.Job.Queue + " has no hosts of its own, so " + why.job + " needs room in another cluster"
	case queue.FindsHostsElsewhere():
		return "queue " + why.Job.Queue + " has no hosts of its own, so " + why.job + " needs it to borrow some"
	default:
		return "queue " + why.Job.Queue + " has no hosts (HOSTS = none)"
	}
	return fmt.Sprintf("queue %s has no %shost that the job may use", why.Job.Queue, openness(why.Cluster()))
}

func noneInUnitText(why causeAtSite) string {
	return fmt.Sprintf("no %shost that the job may use is in any %s",
		openness(why.Cluster()), match.UnitName(why.Term.Units))
}

func noIdleUnitText(why causeAtSite) string {
	return fmt.Sprintf("cu[excl] needs a %[1]s with no job in it, but every %[1]s runs one",
		match.UnitName(why.Term.Units))
}

func noIdleHostText(why causeAtSite) string {
	option := phrase.If(why.Job.Nodes > 0, "", " (-x)")
	return why.job + " needs a host to itself" + option + ", but every host that it may use is running a job"
}

// setAsideText tells of hosts that have the slots, lest a sentence on too few slots be untrue.
func setAsideText(why causeAtSite) string {
	if !slices.Contains([]job.Code{diagnose.Slots, diagnose.SingleHost, diagnose.Ptile, diagnose.Block}, why.Code) {
		return ""
	}
	obstacle, hosts := why.SetAside()
	if hosts == 0 {
		return ""
	}
	text := "; " + phrase.Count(hosts, "other host") + phrase.Agree(hosts, " has", " have") + " the slots, but "
	switch {
	case obstacle.Clause != nil:
		return text + "too little free " + cluster.Noun(why.ResourceOf(obstacle.Clause))
	case obstacle.Code == engine.HostLoaded:
		return text + "too high a load"
	}
	return text + phrase.Agree(hosts, "is", "are") + " not empty, as the job needs its hosts to itself"
}

func noneSelectedText(why causeAtSite) string {
	c, e := why.Cluster(), why.Exclusion
	none := noneOfTheHosts(c, e.Reached)
	switch {
	case e.Clause == nil:
		return none + " meets all the conditions of select at once"
	case isLocalType(e.Clause):
		return phrase.Join(", ", none+" is of the submitting host's type", why.Job.Settings.LocalType)
	}
	text := fmt.Sprintf("%s meets select[%s]", none, phrase.Clip(e.Clause.String()))
	name, installed := strings.CutPrefix(e.Resource, "max")
	if e.Resource == "" || cluster.IsLoad(name) {
		return text
	}
	text += "; the largest has " + cluster.Quantity(c, name, e.Largest)
	if installed || cluster.IsStatic(name) {
		return text
	}
	return text + free(c)
}

// isLocalType reports the type==local that the scheduler adds, which few users have heard of.
func isLocalType(clause *resreq.Expr) bool {
	name, value, _ := match.TextComparison(clause, nil)
	return clause.At.Input == source.Nowhere || (name == "type" && value == "local" && clause.Ops[0] != "!=")
}

func noneOfTheHosts(c *cluster.Cluster, reached int) string {
	host := openness(c) + "host"
	switch {
	case reached == 1:
		return "no " + host + " that the job may use"
	case reached < c.Len() && openness(c) == "":
		return "none of the " + phrase.Count(reached, host) + " that the job may use"
	}
	return "none of the " + phrase.Count(reached, host)
}

func noneReservedText(why causeAtSite) string {
	return fmt.Sprintf("reservation %s has no %shost that the job may use",
		phrase.Clip(why.Job.AdvanceReservation), openness(why.Cluster()))
}

func allKeptText(why causeAtSite) string {
	return fmt.Sprintf("every %shost that the job may use is kept for jobs that ask for a resource, such as %s",
		openness(why.Cluster()), phrase.Clip(why.Exclusion.Resource))
}

func loadText(why causeAtSite) string {
	hosts := why.Exclusion.Reached
	if why.isOwner {
		state := "too heavily loaded"
		if !cluster.IsLoad(why.Resource) && why.Resource != "" {
			state = "too short of free " + cluster.Noun(why.Resource)
		}
		return fmt.Sprintf("%s %s %s to start more jobs of its queue, and it does not fit without %s",
			phrase.Count(hosts, "host"), phrase.Agree(hosts, "is", "are"), state,
			phrase.Agree(hosts, "that host", "them"))
	}
	return fmt.Sprintf("%s %s past %s, and the job does not fit without %s",
		phrase.Count(hosts, "host"), phrase.Agree(hosts, "is", "are"),
		thresholdText(why.Cluster(), why.Job, &why.Obstacle), phrase.Agree(hosts, "it", "them"))
}

// thresholdText is "the threshold of queue quiet (at least 40 scratch free)".
func thresholdText(c *cluster.Cluster, j *engine.Prepared, threshold *engine.Obstacle) string {
	resource := threshold.Resource
	bound := "at least " + cluster.Quantity(c, resource, threshold.Asked) + " free"
	switch {
	case !threshold.Asked.Known():
		return "the host's own threshold on " + cluster.Noun(resource)
	case cluster.RisesWithLoad(resource):
		bound = resource + " at most " + threshold.Asked.String()
	case cluster.IsLoad(resource):
		bound = resource + " at least " + threshold.Asked.String()
	}
	return "the threshold of queue " + j.Queue + " (" + bound + ")"
}
