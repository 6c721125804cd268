package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// This file tells a caller that decides many jobs when it need not ask again.

// Key is equal for jobs that get the same decision on any hosts. Name, priority and run limit are no part of it.
func (j *Prepared) Key() string {
	key := fmt.Sprintf("%s %q %t %q %s", j.KeyOnHosts(), j.Holder(), j.Books, j.StartTime, j.Dependency)
	key += fmt.Sprint(" ", j.BeginsAt(), " ", j.ArrayLimit)
	for _, hold := range j.Holds() {
		key += " " + string(hold.Code)
	}
	if listing := j.Listing; listing != nil {
		key += fmt.Sprint(listing.Status, listing.HasRequest, listing.ReservedSlots)
		for _, reason := range listing.Reasons {
			key += "\n" + reason.Text
		}
	}
	return key
}

// KeyOnHosts is equal for jobs that ask the same of the hosts, whatever holds and limits are on the whole of each.
func (j *Prepared) KeyOnHosts() string {
	gpu := make([]string, len(j.GPU))
	for i, item := range j.GPU {
		gpu[i] = item.String()
	}
	return fmt.Sprintf("%q %d %d %d %q %t %q %q %q %q %q%s",
		j.Request.String(), j.Min, j.Max, j.Nodes, j.Hosts, j.Exclusive, gpu,
		j.Queue, j.Application, j.AdvanceReservation, j.Settings.LocalType, j.hostLimitsKey())
}

// MoreRoomOnlyHelps reports whether more room can only help the job, and its limits either hold it or leave it
// alone. Once it has passed them and failed on the hosts, it can then fit only by hosts that have been freed since.
// changes tells the resources whose free amounts move.
func (j *Prepared) MoreRoomOnlyHelps(c *cluster.Cluster, changes func(resource string) bool) bool {
	// What a job on one host gives back under such a limit can be used on another.
	if slices.ContainsFunc(j.HostAllowances, func(a policy.Allowance) bool { return !a.Hosts.Each }) {
		return false
	}
	for _, choice := range j.Valid() {
		t := choice.Terms[0]
		boundsHosts := func(n Need) bool {
			limited := slices.ContainsFunc(j.Allowances, func(a policy.Allowance) bool {
				return a.Resource == n.Resource
			})
			return (n.Per == PerHost && (limited || n.Pooled)) || (n.Pooled && c.OnlyPool(n.Resource) < 0)
		}
		simple := choice.Alternative.Delay == 0 && !choice.IsCompound()
		if !simple || slices.ContainsFunc(t.Needs, boundsHosts) || !t.moreRoomOnlyHelps(c, changes) {
			return false
		}
	}
	return true
}

func (t *Term) moreRoomOnlyHelps(c *cluster.Cluster, changes func(resource string) bool) bool {
	// Under a host limit, a walk in list order can fail because an early host has gained a slot.
	walksUnderLimit := t.Layout.MaxHosts > 1 && !slices.Contains(t.Heuristics, place.MinHosts)
	// select[mem<4G] turns true as memory is taken, and select[lic>0] by a job that ends anywhere.
	selectMoves := slices.ContainsFunc(t.Query.Clauses, func(clause *resreq.Expr) bool {
		return slices.ContainsFunc(match.Mentions([]*resreq.Expr{clause}, c), func(m match.Mention) bool {
			return c.HasPool(m.Name) || (changes(m.Name) && !isAtLeast(clause))
		})
	})
	units := t.Units
	plainUnits := units == nil || (units.Max <= 1 && !units.Exclusive && !units.Balance && units.UsableSlots == 0)
	return plainUnits && !t.Span.PtileVaries() && !walksUnderLimit && !selectMoves
}

// isAtLeast reports a clause such as mem>4G.
func isAtLeast(clause *resreq.Expr) bool {
	return clause.Is(">") && len(clause.Ops) == 1 && clause.Ops[0][0] == '>' &&
		clause.Operands[0].Kind == resreq.KindName && clause.Operands[1].Kind == resreq.KindNumber
}

// Smallest is a term at its smallest count, with the fewest and the most tasks that it puts on one host.
type Smallest struct {
	term         *Term
	fewest, most int
}

// Smallest counts the last part of a ptile too: for 10 tasks at ptile=4, a host takes 2 to 4.
func (t *Term) Smallest() Smallest {
	tasks := t.Counts.Min()
	s := Smallest{t, t.Part(), min(tasks, cmp.Or(t.Layout.Ptile, t.Layout.StripeCap, tasks))}
	if p := t.Layout.Ptile; p > 0 && tasks%p != 0 && !t.Layout.FullLast {
		s.fewest = tasks % p
	}
	s.most = max(s.most, s.fewest)
	return s
}

func (s Smallest) usable(fit int) int {
	if fit < s.fewest {
		return 0
	}
	if block := s.term.Layout.Block; block > 1 {
		fit -= fit % block
	}
	return min(fit, s.most)
}

func (s Smallest) lacks(cs *Candidates) int {
	lacks := s.term.Counts.Min()
	for _, host := range cs.Usable {
		if lacks -= s.usable(int(cs.Fits[host])); lacks <= 0 {
			return 1
		}
	}
	return lacks
}

// Gauge tells quickly how much of a term a host could take. It errs only by telling too much.
type Gauge struct {
	Smallest
	needs []gaugedNeed
}

type gaugedNeed struct {
	*Need
	free []amount.Amount
}

// Gauges has one for each choice of the job, or is nil for a job too intricate for that. They follow later changes to
// the hosts' free amounts.
func (j *Prepared) Gauges(c *cluster.Cluster) (gauges []Gauge) {
	for _, choice := range j.Valid() {
		t := choice.Terms[0]
		if choice.IsCompound() || t.Span.PtileVaries() {
			return nil
		}
		gauge := Gauge{Smallest: t.Smallest()}
		for i := range t.Needs {
			need := &t.Needs[i]
			column := c.Resources[need.Resource]
			isShared := need.Resource == "gpus" && j.SharesGPUs(c)
			if column != nil && column.Free != nil && !need.Pooled && need.Per != PerJob && !isShared {
				gauge.needs = append(gauge.needs, gaugedNeed{need, column.Free})
			}
		}
		gauges = append(gauges, gauge)
	}
	return gauges
}

// Tasks is the room that the hosts must have between them.
func (g *Gauge) Tasks() int { return g.term.Counts.Min() }

// RoomOn is at least the tasks that a host with that many free slots can give the term.
func (g *Gauge) RoomOn(host int, slots amount.Amount) int {
	if slots < amount.Of(g.fewest) {
		return 0
	}
	room := slots.Times(amount.Of(g.term.Cores))
	for _, need := range g.needs {
		if need.free[host] < need.Amount {
			return 0
		}
		if need.Per == PerTask {
			room = min(room, need.free[host].Times(need.Amount))
		}
	}
	return g.usable(room)
}

// HasNeedsOn is false for a host that lacks what one task reserves, whatever its slots.
func (g *Gauge) HasNeedsOn(host int) bool {
	for _, need := range g.needs {
		if need.free[host] < need.Amount {
			return false
		}
	}
	return true
}

// TakesFirstHosts reports whether the job takes hosts as they come, so that no later one bears on a placement.
func (j *Prepared) TakesFirstHosts() bool {
	choice := j.Choices[0]
	if len(j.Choices) > 1 || choice.IsCompound() || choice.Counts.Len() > 1 {
		return false
	}
	t := choice.Terms[0]
	l := t.Layout
	isPlain := t.Same == nil && t.Units == nil && !t.Span.PtileVaries() &&
		!l.Stripe && l.MinHosts <= 1 && l.MaxHosts <= 1
	isOnFirstHost := func(n Need) bool { return n.Per == PerJob && !n.Pooled }
	isDealt := j.sharedHostLimits() != nil || slices.ContainsFunc(t.Needs, isOnFirstHost)
	return isPlain && !isDealt && t.Heuristics[0] == place.InOrder && (l.Ptile == 0 || t.Counts.Min()%l.Ptile == 0)
}

// OrderMoves reports whether the job ranks hosts by a resource whose free amount changes.
func (j *Prepared) OrderMoves(changes func(resource string) bool) bool {
	return j.anyTerm(func(t *Term) bool {
		return slices.ContainsFunc(t.Query.Order, func(key resreq.OrderKey) bool {
			return changes(cluster.Canonical(key.Name))
		})
	})
}

// SortsAgain reports whether order[!…] gets the job a host order of its own within a cycle.
func (j *Prepared) SortsAgain() bool {
	return j.Settings.PerJobSort && j.anyTerm(func(t *Term) bool { return t.Order != nil && t.Order.PerJob })
}

func (j *Prepared) anyTerm(test func(*Term) bool) bool {
	return slices.ContainsFunc(j.Choices, func(c *Choice) bool { return slices.ContainsFunc(c.Terms, test) })
}

// UsableFrom is the seconds after submission for which @ holds the choice back.
func (c *Choice) UsableFrom() clock.Seconds { return clock.Seconds(c.Alternative.Delay) * 60 }

// After is the job once it has waited that many seconds: without the alternatives that are still held back.
func (j *Prepared) After(seconds clock.Seconds) *Prepared {
	delayed := func(c *Choice) bool { return c.UsableFrom() > seconds }
	if !slices.ContainsFunc(j.Choices, delayed) {
		return j
	}
	usable := *j
	usable.Choices = slices.DeleteFunc(j.Valid(), delayed)
	if len(usable.Choices) == 0 {
		return j
	}
	return &usable
}
