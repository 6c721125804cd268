package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/result"
)

// This file words the limits of queues, users and hosts, and those of Limit sections.

// who is whose use a counter adds up: "ana", "ana in queue short", "queue short" or "the whole cluster".
func (l limitFacts) who() string {
	var parts []string
	for _, dimension := range policy.Dimensions {
		if names := l.namesIn(dimension); names != "" {
			parts = append(parts, strings.TrimSpace(dimension.Noun+" "+names))
		}
	}
	return cmp.Or(strings.Join(parts, " in "), "the whole cluster")
}

func (l limitFacts) namesIn(dimension policy.Dimension) string {
	consumers := dimension.Consumers(&l.LimitRule)
	own := *dimension.Name(&l.Holder)
	isUsers := consumers == &l.Users
	switch {
	case consumers.Each && isUsers:
		return cmp.Or(own, "each user")
	case consumers.Each || slices.Equal(consumers.Names, []string{"all"}):
		return own
	case isUsers && len(consumers.Names) > 1:
		// This goes into replies, which name no other user.
		return "a set of users"
	}
	return namesText(consumers.Names)
}

// namesText lists the names of a limit, without the slash by which LSF marks a group.
func namesText(names []string) string {
	var plain []string
	for _, name := range names {
		plain = append(plain, strings.TrimSuffix(name, "/"))
	}
	return phrase.Clip(strings.Join(plain, " "))
}

// source is where a limit is set, where who does not already tell.
func (l limitFacts) source() string {
	switch {
	case l.Column == "MAX" || l.Code == policy.QueueShare || l.OfJobGroup():
		return ""
	case l.Column == "":
		return "limit " + phrase.Clip(l.Name)
	case l.Queues.Names != nil:
		return "the queue's " + l.Column
	case l.Owner == "":
		return "the host's " + l.Column
	}
	return l.Column + " in busers"
}

// origin is the source in brackets, or nothing.
func (l limitFacts) origin() string {
	if l.source() == "" {
		return ""
	}
	return " (" + l.source() + ")"
}

// holding is "chem holds 11 of its 14 slots", or with nothing held "chem may hold 14 slots".
func (l limitFacts) holding(held, most amount.Amount, where string) string {
	allowed := cluster.Quantity(nil, l.Resource, most)
	switch {
	case most == 0:
		return fmt.Sprintf("%s may hold no %s%s%s", l.who(), cluster.Noun(l.Resource), where, l.origin())
	case held == 0:
		return fmt.Sprintf("%s may hold at most %s%s%s", l.who(), allowed, where, l.origin())
	}
	heldText := held.String()
	if cluster.IsSize(l.Resource) {
		heldText = held.Size()
	}
	if l.AtLeast {
		heldText = "at least " + heldText
	}
	return fmt.Sprintf("%s holds %s of its %s%s%s", l.who(), heldText, allowed, where, l.origin())
}

var siteLimitWords = limitWords{
	standing: func(l limitFacts) string { return l.holding(l.Held, l.Amount, "") },
	relief: func(l limitFacts, short amount.Amount) string {
		if l.Resource == policy.Jobs {
			return l.quantity(short) + " of " + l.who() + phrase.Agree(short.Whole(), " ends", " end")
		}
		return "jobs of " + l.who() + " give back " + l.quantity(short)
	},
}

var hostLimitWords = limitWords{
	standing: func(l limitFacts) string {
		hostNames := phrase.Clip(strings.ReplaceAll(strings.Join(l.Hosts.Names, " "), "/", ""))
		return l.holding(l.Held, l.Amount, " on "+hostNames+" together")
	},
}

// standingOn is a limit on hosts, as one of them sees it.
func (l limitFacts) standingOn(c *cluster.Cluster, host int) string {
	if !l.Hosts.Each {
		return l.standing()
	}
	return l.holding(l.HeldOn(host), l.AmountOn(host), " on "+c.Names[host])
}

// limits lists what the job counts against, but for the projects' limits, which have their tree.
func (q *Inquiry) limits(j *diagnose.Judgement) (list []result.Limit) {
	choice := q.Job.Valid()[0]
	if j.Decision != nil {
		choice = j.Decision.Lead().Choice
	}
	for _, allowance := range q.Job.Allowances {
		l := limitFacts{allowance, q.Job}
		if l.words().label != nil {
			continue
		}
		asked := choice.Asked(l.Resource)
		if j.Decision != nil && j.Decision.Winner != nil {
			asked = j.Decision.Winner.TakenUnder(allowance, q.World.Cluster)
		}
		list = append(list, l.shown(l.Amount, l.Held, asked, l.standing()))
	}
	for _, allowance := range q.Job.HostAllowances {
		if shown, bears := q.hostLimit(limitFacts{allowance, q.Job}, j); bears {
			list = append(list, shown)
		}
	}
	for i := range list {
		list[i].Binds = slices.ContainsFunc(j.Causes, func(c diagnose.Cause) bool {
			return c.IsLimit() && c.Allowance.Name == list[i].Name && c.Resource == list[i].Resource
		})
	}
	slices.SortStableFunc(list, bindingFirst)
	return list
}

func (l limitFacts) shown(most, held, asked amount.Amount, standing string) result.Limit {
	verb := phrase.If(held+asked > most, "needs ", "takes ")
	return result.Limit{
		Name: l.Name, Code: string(l.Code), Resource: l.Resource, Text: standing,
		Amount: most.Float(), Held: held.Float(), Asked: asked.Float(), AtLeast: l.AtLeast,
		AskedText: "the job " + verb + cluster.Measure(nil, l.Resource, asked),
	}
}

// hostLimit shows a limit on hosts where it is tightest for a placement, or else as the cause of the pend saw it.
func (q *Inquiry) hostLimit(l limitFacts, j *diagnose.Judgement) (shown result.Limit, bears bool) {
	host, asked := -1, amount.Amount(0)
	for _, cause := range j.Causes {
		if cause.Allowance.Counter == l.Counter {
			host, asked = cause.Host, cause.Asked
		}
	}
	if j.Decision != nil && j.Decision.Winner != nil {
		won := j.Decision.Winner
		for _, part := range won.Parts() {
			own := won.Choice.Terms[0].AskedOn(l.Allowance, part.Tasks)
			known := l.Covers(part.Host) && l.AmountOn(part.Host).Known()
			if known && (host < 0 || l.LeftOn(part.Host)-own < l.LeftOn(host)-asked) {
				host, asked = part.Host, own
			}
		}
		if !l.Hosts.Each {
			asked = won.TakenUnder(l.Allowance, q.World.Cluster)
		}
	}
	if host < 0 {
		return shown, false
	}
	shown = l.shown(l.AmountOn(host), l.HeldOn(host), asked, l.standingOn(q.World.Cluster, host))
	if l.Hosts.Each {
		shown.Host = q.World.Cluster.Names[host]
	}
	return shown, true
}

// limitWording is LSF's line for a limit of a queue, a user or a host.
func limitWording(why diagnose.Cause) string {
	l := why.Allowance
	someLeft := !l.OnHosts() && l.Left() > 0
	var wording string
	switch {
	case l.OnHosts():
		return ""
	case l.OfJobGroup():
		wording = "The specified job group has reached its job limit"
	case l.Code == policy.QueueShare && why.Job.InQueue.Pasted:
		wording = "The queue has reached its job slot limit"
		if someLeft {
			wording = "The queue has not enough job slots for the parallel job"
		}
	case l.Code == policy.QueueShare:
		wording = queueLimitWording(l.Resource)
	case l.Column == "JL/U":
		wording = "User has reached the per-user job slot limit of the queue"
		if someLeft {
			wording = "Not enough per-user job slots of the queue for the parallel job"
		}
	case l.Column != "" && !l.Refuses:
		wording = "One of the user's groups has reached its job slot limit"
		if someLeft {
			wording = "One of user's groups has not enough job slots for the parallel job"
		}
	case l.Column != "":
		wording = userLimitWording
		if someLeft {
			wording = "The user has not enough job slots for the parallel job"
		}
	case l.Code == policy.UserLimited && l.Resource != policy.Jobs:
		wording = "Resource limit defined on user or user group has been reached"
	default:
		return ""
	}
	return wording + ";"
}

// hostLimitWording is LSF's line for a host that a limit leaves too little.
func hostLimitWording(l *policy.Allowance) string {
	switch {
	case l.Column == "JL/H":
		return perHostWording
	case l.Column == "JL/U":
		return "Host's per-user job slot limit reached"
	case l.Column == "JL/P" && l.Queues.Names != nil:
		return "Queue's per-CPU job slot limit reached"
	}
	return ""
}

func bindingFirst(a, b result.Limit) int {
	switch {
	case a.Binds == b.Binds:
		return 0
	case a.Binds:
		return -1
	}
	return 1
}
