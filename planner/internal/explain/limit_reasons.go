package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// This file words a limit as the cause of a pend.

// limited is whom a limit binds, as the subject of a sentence.
type limited struct {
	name string
	// scope is as in " in queue short". isUser is set for one person, and isYou where the reader is that person.
	scope         string
	isUser, isYou bool
}

func (who limited) verb(forYou, forOthers string) string {
	if who.isYou {
		return who.name + " " + forYou
	}
	return who.name + " " + forOthers
}

// everyone names a limit that covers all jobs.
const everyone = "the cluster"

func limitedBy(why causeAtSite) limited {
	l := limitFacts{why.Allowance, why.Job}
	users := l.namesIn(policy.Dimensions[0])
	var scopes []string
	for _, dimension := range policy.Dimensions[1:] {
		if names := l.namesIn(dimension); names != "" {
			scopes = append(scopes, dimension.Noun+" "+names)
		}
	}
	if users == "" {
		return limited{name: cmp.Or(strings.Join(scopes, " in "), everyone)}
	}
	who := limited{name: users, isUser: l.Users.Each || users == why.Job.User}
	if scopes != nil {
		who.scope = " in " + strings.Join(scopes, " in ")
	}
	switch {
	case who.isUser && why.isOwner:
		who.name, who.isYou = "you", true
	case who.isUser || len(l.Users.Names) > 1:
	case why.isOwner:
		who.name = "your group, " + users + ","
	default:
		who.name = "group " + users
	}
	return who
}

// sectionOf names a limit that has a name of its own, which is how a user finds it in blimits.
func sectionOf(why causeAtSite) string {
	if l := why.Allowance; l.Column == "" && l.Code != policy.QueueShare && !l.OfProject() && !why.isOwner {
		return " (limit " + phrase.Clip(l.Name) + ")"
	}
	return ""
}

// measures gives amounts of one resource in one unit. Only the first names slots, as the rest follow it in a sentence.
func measures(c *cluster.Cluster, resource string, amounts ...amount.Amount) (texts []string) {
	if c.Size(resource) {
		return amount.Sizes(amounts...)
	}
	for _, a := range amounts {
		texts = append(texts, a.String())
	}
	texts[0] = cluster.Measure(c, resource, amounts[0])
	return texts
}

func needsText(why causeAtSite, asked string) string {
	if why.Resource != "slots" && why.Need.Per == engine.PerTask && why.Tasks > 1 &&
		why.Asked == why.Need.Charge(why.Tasks, 0) {
		asked = phrase.Number(why.Tasks) + " × " + cluster.Measure(nil, why.Resource, why.Need.Amount) + " = " + asked
	}
	if cluster.IsSize(why.Resource) {
		asked += " of " + cluster.Noun(why.Resource)
	}
	return why.job + " needs " + asked
}

func limitText(why causeAtSite) string {
	l, who := why.Allowance, limitedBy(why)
	if l.Resource == policy.Jobs {
		text := fmt.Sprintf("%s may run only %s at once%s", who.name, phrase.Count(l.Amount.Whole(), "job"), who.scope)
		if l.Held > 0 {
			text += ", and " + phrase.Agree(l.Held.Whole(), "one is", "that many are") + " running"
		}
		return text + sectionOf(why)
	}
	amounts := measures(nil, l.Resource, why.Asked, max(0, l.Left()), l.Amount)
	needs, left, most := needsText(why, amounts[0]), amounts[1], amounts[2]
	whole := measures(nil, l.Resource, l.Amount, why.Asked)[0]
	only := "only "
	if l.AtLeast {
		only = "at most "
	}
	var has string
	switch {
	case l.Code == policy.ProjectPool:
		has = limitFacts{l, why.Job}.standing()
	case l.Amount == 0:
		has = who.name + " may use none" + who.scope
	case why.AboveLimit():
		has = who.name + " may use at most " + most + who.scope
	case l.Left() <= 0 && who.isUser:
		has = who.verb("already use", "already uses") + " all " + whole + " that one user may have" + who.scope
	case l.Left() <= 0:
		has = who.name + " already uses all of its " + whole + who.scope
	case who.isUser:
		has = who.verb("have ", "has ") + only + left + " left of the " + most + " that one user may have" + who.scope
	default:
		has = who.name + " has " + only + left + " of its " + most + " left" + who.scope
	}
	return needs + ", but " + has + sectionOf(why)
}

// nearLimitText is a limit as a second cause, or "" for any other cause.
func nearLimitText(why causeAtSite) string {
	l := why.Allowance
	if why.Reported != nil || !why.IsLimit() || why.AboveLimit() || l.OnHosts() || l.Resource == policy.Jobs ||
		l.Code == policy.SharedResource || l.Code == policy.ProjectPool {
		return ""
	}
	who := limitedBy(why)
	limit := "its limit"
	if who.isUser {
		limit = "the limit for one user"
	}
	amounts := measures(nil, l.Resource, l.Amount, max(0, l.Left()))
	if l.Left() <= 0 {
		return fmt.Sprintf("%s also at %s%s, of %s", who.verb("are", "is"), limit, who.scope, amounts[0])
	}
	return fmt.Sprintf("%s also near %s%s: %s of %s %s left",
		who.verb("are", "is"), limit, who.scope, amounts[1], amounts[0], phrase.Agree(l.Left().Whole(), "is", "are"))
}

func poolText(why causeAtSite) string {
	l := why.Allowance
	amounts := measures(nil, l.Resource, why.Asked, l.Left(), l.Held, l.Amount)
	left := "none is"
	if l.Left() > 0 {
		left = "only " + amounts[1] + phrase.Agree(l.Left().Whole(), " is", " are")
	}
	text := needsText(why, amounts[0]) + ", but " + left + " left"
	if l.Held > 0 {
		text += "; " + poolHolders(why) + " " + cluster.Measure(nil, l.Resource, l.Held)
	}
	if l.Held > 0 && why.AboveLimit() {
		text += ", which makes " + amounts[3] + " in all"
	}
	return text
}

// poolHolders is "jobs 7 and 9 hold", or where those are not known "other jobs hold".
func poolHolders(why causeAtSite) string {
	var ids []string
	var held amount.Amount
	for i := range why.site.Workload {
		if running := &why.site.Workload[i]; running.Total(why.Resource) > 0 {
			ids = append(ids, running.Label)
			held += running.Total(why.Resource)
		}
	}
	if held != why.Allowance.Held {
		return "other jobs hold"
	}
	return jobsCalled(ids) + phrase.Agree(len(ids), " holds", " hold")
}

// detailOf names who holds what a limit allows, and who can act on their jobs. It is for the engineer.
func detailOf(why causeAtSite) string {
	if why.Reported != nil || !why.IsLimit() || why.Allowance.Held == 0 || why.AboveLimit() {
		return ""
	}
	admins := ""
	if why.Allowance.OfProject() {
		admins = phrase.Some(phrase.Unique(why.site.Policy.Admins(why.Job.Project)), 4)
	}
	if admins != "" {
		admins = "The project's administrators, " + admins + ", can act on its running jobs."
	}
	return phrase.Join(" ", holdersText(why), admins)
}

// holdersText names the running jobs that hold the most under a limit, or is empty.
func holdersText(why causeAtSite) string {
	const most = 3
	limit := why.Allowance
	if why.site.Use.Of(limit.Counter).Held != limit.Held {
		return ""
	}
	// One more than is named tells that there are others.
	holders := why.site.Use.LargestHolders(limit.Counter, most+1)
	if len(holders) == 0 {
		return ""
	}
	var items []string
	for _, holder := range holders[:min(len(holders), most)] {
		item := phrase.Clip(holder.Label)
		if limit.Resource != policy.Jobs {
			item += " (" + cluster.Measure(nil, limit.Resource, limit.Total(holder.Charges)) + ")"
		}
		items = append(items, item)
	}
	lead := phrase.Agree(len(items), "It is held by job ", "It is held by jobs ")
	if len(holders) > most {
		lead = "The largest holders are jobs "
	}
	return lead + phrase.List(items, "and") + "."
}

func hostLimitReason(why causeAtSite) string {
	l, c := why.Allowance, why.Cluster()
	if why.Host < 0 {
		return "a limit on each host leaves " + why.job + " too little room" + sectionOf(why)
	}
	who, uses := limitedBy(why), "uses "
	switch {
	case who.name == everyone:
		who.name, uses = "jobs", "use "
	case who.isYou:
		uses = "use "
	}
	amounts := measures(nil, l.Resource, l.AmountOn(why.Host), max(0, l.LeftOn(why.Host)), why.Asked)
	most := amounts[0]
	if cluster.IsSize(l.Resource) {
		most += " of " + cluster.Noun(l.Resource)
	}
	if !l.Hosts.Each {
		hosts := namesText(l.Hosts.Names)
		text := fmt.Sprintf("%s may use %s%s on %s together", who.name, most, who.scope, hosts)
		if l.Held > 0 {
			text += ", with " + amounts[1] + " left"
		}
		return text + ", and " + why.job + " would take " + amounts[2] + " there" + sectionOf(why)
	}
	const onEach = " on each host"
	where := onEach
	if l.PerProcessor || l.Percent || l.Hosts.Names != nil || l.Amount != l.AmountOn(why.Host) {
		where = " on the host that suits the job best"
		if !why.isOwner {
			where = " on " + c.Names[why.Host]
		}
	}
	rule := who.name + " may use at most " + most + where + who.scope + sectionOf(why)
	switch {
	case why.Choice.IsCompound():
		return rule + ", which leaves too little room for the parts of the request"
	case why.Term.Part() > 1 && why.Asked > l.AmountOn(why.Host):
		on := phrase.If(why.Term.Part() >= why.Tasks, " on one host", " on each of its hosts")
		return rule + ", and " + why.job + " needs " + amounts[2] + on
	}
	if held := l.HeldOn(why.Host); held > 0 && where != onEach {
		rule += ", and already " + uses + measures(nil, l.Resource, l.Amount, held)[1]
	}
	return rule + otherHosts(why) + " leaves room for " + roomLeft(why)
}

// otherHosts tells apart a job that the limit alone holds from one that waits for a busy or a closed host.
func otherHosts(why causeAtSite) string {
	c := why.Cluster()
	switch {
	case c.Idle:
		return ", which"
	case slices.ContainsFunc(c.States, func(state cluster.State) bool { return state >= cluster.Closed }):
		return "; with some hosts busy or closed, that"
	}
	return "; with other jobs running, that"
}
