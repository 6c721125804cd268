package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// cause is a reason before its place is turned into lines and columns.
type cause struct {
	code, text, resource, lsf string
	at                        source.Range
	// need is the reservation that binds, and missed the plan that a heuristic overlooked.
	need   *engine.Need
	missed *engine.Attempt
}

func (c cause) reason(texts *source.Texts) result.Reason {
	return result.Reason{Code: c.code, Text: c.text, Resource: c.resource, LSF: c.lsf, Position: texts.Locate(c.at)}
}

// Reason is why an attempt failed.
func Reason(w *engine.World, j *engine.Job, failed *engine.Attempt, p *policy.Policy, texts *source.Texts) result.Reason {
	return diagnose(w, j, failed, p).reason(texts)
}

// diagnosis finds the cause of one failed choice by relaxing it.
type diagnosis struct {
	*engine.World
	job    *engine.Job
	choice *engine.Choice
	policy *policy.Policy
	// tasks is the smallest count.
	tasks int
}

func diagnose(w *engine.World, j *engine.Job, failed *engine.Attempt, p *policy.Policy) cause {
	smallest := failed.Choice.Counts.Min()
	d := diagnosis{w, j.Only(failed.Choice.Exactly(smallest)), failed.Choice.Exactly(smallest), p, smallest}
	found := d.find(failed.Bars)
	found.at = found.at.Or(j.Where("-n"))
	return found
}

// find tries the codes in the order that they lead.
func (d diagnosis) find(bars []engine.Bar) cause {
	if bars == nil && (len(d.job.Limits) > 0 || len(d.Cluster.Pools) > 0) {
		bars = d.barsOnHosts()
	}
	if bars != nil {
		return d.limit(leading(bars))
	}
	d.job.Limits = nil
	for i, term := range d.choice.Terms {
		if !slices.Contains(d.Field(d.job, term).Standings, match.Candidate) {
			return d.ofTerm(i, d.noCandidates(term))
		}
	}
	if missed := d.Decide(d.job, engine.Complete).Winner; missed != nil {
		return d.heuristic(missed)
	}
	bare := d.choice.Edited(func(t *engine.Term) { t.Needs = nil })
	if slices.ContainsFunc(d.choice.Terms, func(t *engine.Term) bool { return t.Needs != nil }) && d.fits(bare) {
		return d.resource()
	}
	if short, found := d.slots(bare); found {
		return short
	}
	if len(bare.Terms) > 1 || bare.Same != nil {
		return d.compound(bare)
	}
	return d.shape(bare)
}

func (d diagnosis) fits(choice *engine.Choice) bool {
	return d.Fits(d.job.Only(choice), engine.Complete)
}

// barsOnHosts finds a limit on something charged for each host, which binds only
// once the hosts are known.
func (d diagnosis) barsOnHosts() []engine.Bar {
	unlimited := d.job.Only(d.choice.Edited(func(t *engine.Term) {
		t.Needs = slices.DeleteFunc(slices.Clone(t.Needs), func(n engine.Need) bool { return n.Pooled })
	}))
	unlimited.Limits = nil
	won := d.Decide(unlimited, engine.Complete).Winner
	if won == nil || d.fits(d.choice) {
		return nil
	}
	won.Choice = d.choice
	return engine.Exceeded(d.job, won, d.Cluster)
}

// ofTerm says which term of a compound a cause belongs to.
func (d diagnosis) ofTerm(index int, c cause) cause {
	if len(d.choice.Terms) > 1 {
		c.text, c.at = fmt.Sprintf("for part %d of the request, %s", index+1, c.text), c.at.Or(d.choice.Terms[index].At)
	}
	return c
}

// noCandidates blames the last test that any host got as far as.
func (d diagnosis) noCandidates(t *engine.Term) cause {
	c, standings := d.Cluster, d.Field(d.job, t).Standings
	last := slices.Max(standings)
	reached := 0
	for _, standing := range standings {
		if standing == last {
			reached++
		}
	}
	found := cause{code: "no-candidates"}
	open := phrase.If(slices.Min(standings) > match.Closed, "host", "open host")
	switch last {
	case match.Unavailable, match.Closed:
		found.text = phrase.Agree(c.Len(), "the only host is", "all "+phrase.Count(c.Len(), "host")+" are") + " closed or unavailable"
		if slices.Contains(c.States, cluster.Occupied) && !c.Idle {
			found.text += "; a host that is too busy, or held by an exclusive job, counts as closed"
		}
	case match.NotListed:
		found.text, found.at = fmt.Sprintf("-m %s names no %s of the table", phrase.Quote(strings.Join(d.job.Hosts, " ")), open), d.job.Where("-m")
	case match.NotInQueue:
		found.text, found.at = fmt.Sprintf("queue %s has no %s that the job may use", d.job.Queue, open), d.job.At["-q"].Or(d.job.InQueue.HostsAt)
	case match.NotSelected:
		found.text, found.at = d.failedSelect(t, standings, reached, open)
	case match.NotInUnit:
		found.text, found.at = fmt.Sprintf("no %s that the job may use is in any %s", open, match.UnitName(t.Units)), t.Units.At
	default:
		found.text, found.at = "-x needs a host with no job on it, and every host that the job may use runs one", d.job.At["-x"]
		if !t.Query.Exclusive {
			found.text, found.at = fmt.Sprintf("cu[excl] needs a %[1]s with no job in it, but every %[1]s runs one", match.UnitName(t.Units)), t.Units.At
		}
	}
	return found
}

// failedSelect names the clause that rules out every host by itself, if one does.
func (d diagnosis) failedSelect(t *engine.Term, standings []match.Standing, reached int, open string) (string, source.Range) {
	c := d.Cluster
	none := "none of the " + phrase.Count(reached, open)
	if reached < c.Len() && open == "host" {
		none += " that the job may use"
	}
	if reached == 1 {
		none = "no " + open + " that the job may use"
	}
	for _, clause := range t.Query.Clauses[:min(len(t.Query.Clauses), mostClauses)] {
		admits := match.Admits(clause, c, d.job.Settings, &match.Gaps{})
		var best amount.Amount
		mentions := match.Mentions(append(t.Query.Clauses[:0:0], clause), c)
		alone := true
		for host := 0; host < c.Len() && alone; host++ {
			if standings[host] == match.NotSelected {
				alone = !admits(host)
				best = max(best, valueOf(c, mentions, host))
			}
		}
		if !alone {
			continue
		}
		text := fmt.Sprintf("%s meets select[%s]", none, phrase.Clip(clause.String()))
		if clause.At.Input == source.Nowhere {
			return fmt.Sprintf("%s is of the submitting host's type, %s", none, d.job.Settings.LocalType), d.job.Whole
		}
		if name, installed := strings.CutPrefix(append(mentions, match.Mention{})[0].Name, "max"); clause.Is(">") && clause.Ops[0][0] == '>' && best.Known() && !cluster.IsLoad(name) {
			text += "; the largest has " + quantity(c, name, best) + phrase.If(installed || cluster.IsStatic(name), "", free(c))
		}
		return text, clause.At
	}
	return none + " meets all the conditions of select at once", t.Select.At
}

// valueOf is a host's value of the one number that a clause names, or unknown.
func valueOf(c *cluster.Cluster, mentions []match.Mention, host int) amount.Amount {
	if len(mentions) != 1 {
		return amount.Unknown()
	}
	if name, installed := strings.CutPrefix(mentions[0].Name, "max"); installed {
		return c.Resources[name].TotalAt(host)
	}
	return c.Resources[mentions[0].Name].FreeAt(host)
}

func (d diagnosis) heuristic(missed *engine.Attempt) cause {
	t := d.choice.Terms[0]
	found := cause{code: "heuristic", missed: missed}
	exists := fmt.Sprintf("%s would fit as %s", phrase.Count(d.tasks, "task"), phrase.Shape(place.Shape(missed.Parts())))
	switch {
	case slices.Contains(t.Heuristics, place.InOrder) && len(d.choice.Terms) == 1 && t.Layout.MaxHosts > 0:
		found.text = fmt.Sprintf("%s, but the scheduler fills hosts in list order, which takes more than the limit of %s", exists, phrase.Count(t.Layout.MaxHosts, "host"))
		found.at = d.hostLimitAt(t)
	case slices.Equal(t.Heuristics, []string{place.Even}):
		found.text = exists + ", but the scheduler only tries equal shares on each host, and none of those fits"
	default:
		found.text = fmt.Sprintf("%s, but the scheduler's way of choosing hosts (%s) does not find that", exists, strings.Join(t.Heuristics, ", "))
	}
	return found
}

func (d diagnosis) hostLimitAt(t *engine.Term) source.Range {
	if t.Span != nil && t.Span.MaxHosts == t.Layout.MaxHosts {
		return t.Span.HostsAt
	}
	return d.job.At["-q"]
}

// slots applies when the candidates' free slots do not even add up.
func (d diagnosis) slots(bare *engine.Choice) (cause, bool) {
	c := d.Cluster
	room, needed, candidates := 0, 0, 0
	fields := make([]*engine.Field, len(bare.Terms))
	for i, term := range bare.Terms {
		fields[i], needed = d.Field(d.job, term), needed+term.Low
	}
	for host := range c.Names {
		most, candidate := 0, false
		for _, f := range fields {
			most, candidate = max(most, int(f.Fits[host])), candidate || f.Standings[host] == match.Candidate
		}
		if room += most; candidate {
			candidates++
		}
	}
	if room >= needed {
		return cause{}, false
	}
	where := ""
	if candidates < c.Len() {
		where = " on the " + phrase.Agree(candidates, "one", phrase.Number(candidates)) + phrase.If(slices.Max(c.States) > cluster.Full, " open", "") + phrase.Agree(candidates, " host", " hosts") + " it may use"
	}
	found := cause{code: "slots", resource: "slots"}
	least := phrase.If(d.job.Max > d.tasks, "at least ", "")
	switch t := bare.Terms[0]; {
	case t.Cores > 1 && len(bare.Terms) == 1:
		found.text = fmt.Sprintf("each task takes %s, so the%s slots%s hold %s, and the job needs %s%s", phrase.Count(t.Cores, "slot"), free(c), where, phrase.Count(room, "task"), least, phrase.Number(needed))
		found.at = t.Affinity.At
	case c.Idle:
		found.text = fmt.Sprintf("the job needs %s%s, but there %s only %s%s", least, phrase.Count(needed, "slot"), phrase.Agree(room, "is", "are"), phrase.Number(room), where)
	case room == 0:
		found.text = fmt.Sprintf("the job needs %s%s, but none is free%s", least, phrase.Count(needed, "slot"), where)
	default:
		found.text = fmt.Sprintf("the job needs %s%s, but only %s %s free%s", least, phrase.Count(needed, "slot"), phrase.Number(room), phrase.Agree(room, "is", "are"), where)
	}
	return found, true
}

func (d diagnosis) compound(bare *engine.Choice) cause {
	for i, term := range bare.Terms {
		alone := d.termAlone(term)
		if !d.fits(alone.choice) {
			inner := d.ofTerm(i, alone.find(nil))
			return cause{code: "compound", text: inner.text, at: inner.at}
		}
	}
	ungrouped := *bare
	if ungrouped.Same = nil; bare.Same != nil && d.fits(&ungrouped) {
		outer := bare.Alternative.Outer
		return cause{code: "same", at: outer.Each()[0].At, text: fmt.Sprintf("all parts must run on hosts with the same %s, and no such set of hosts has room for them all", phrase.List(bare.Same, "and"))}
	}
	return cause{code: "compound", at: bare.Alternative.At, text: fmt.Sprintf("each of the %d parts of the request fits alone, but no way was found to give each its own hosts", len(bare.Terms))}
}

// termAlone is the diagnosis of one term of a compound, as a job of its own.
func (d diagnosis) termAlone(t *engine.Term) diagnosis {
	choice := &engine.Choice{Terms: []*engine.Term{t}, Counts: t.Counts, Low: t.Low, High: t.High}
	alone := d.job.Only(choice)
	alone.Max = 0
	return diagnosis{d.World, alone, choice, d.policy, t.Low}
}
