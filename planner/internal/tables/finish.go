package tables

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// table is a sheet that has been read to its end.
type table struct {
	*cluster.Cluster
	sheet *sheet
	// noServer marks hosts that lshosts says take no jobs.
	noServer []bool
	// noLimit marks hosts whose MAX is -, with the slots that they have in use.
	noLimit map[int]amount.Amount
}

// cutAt is the length at which a command may have cut host names short, or 0.
func (s *sheet) cutAt() int {
	longest := 0
	for _, name := range s.names {
		longest = max(longest, len(name))
	}
	switch {
	case s.origin == fromLshosts && longest == 11, s.origin == fromLsload && longest == 15:
		return longest
	case s.origin != fromPerson && s.origin != fromBhostsLong && longest >= 15:
		return longest
	}
	return 0
}

func (s *sheet) finish() *table {
	t := &table{Cluster: cluster.New(s.names), sheet: s}
	resource := func(c column) *cluster.Resource {
		if t.Resources[c.name] == nil {
			t.Resources[c.name] = &cluster.Resource{}
		}
		t.Resources[c.name].Size = t.Resources[c.name].Size || c.sized
		return t.Resources[c.name]
	}
	for i, c := range s.columns {
		switch c.role {
		case free:
			resource(c).Free = s.numbers[i]
		case installed:
			resource(c).Total = s.numbers[i]
		case status:
			t.Status = s.texts[i]
		case text:
			t.Attributes[c.name] = s.texts[i]
		case server:
			for host := range s.names {
				value, _ := s.texts[i].At(host)
				t.noServer = append(t.noServer, strings.EqualFold(value, "no"))
			}
		}
	}
	if s.strict {
		t.checkAmounts()
	}
	if s.parts != nil && !s.has(inUse, "slots") {
		t.subtract(t.Slots(), s.parts)
	}
	for i, c := range s.columns {
		if c.role == inUse {
			for host := 0; c.name == "slots" && host < len(s.parts); host++ {
				s.numbers[i][host] = max(s.numbers[i][host].Or(0), s.parts[host])
			}
			t.subtract(resource(c), s.numbers[i])
		}
	}
	if s.origin == fromLshosts {
		for name, width := range map[string]int{"type": 7, "model": 8} {
			if a := t.Attributes[name]; a != nil && !strings.Contains(s.header.text, "HOST_NAME           ") {
				a.CutAt = width
			}
		}
	}
	return t
}

// subtract works out the free or the installed amount from what is in use. It
// takes over the column used.
func (t *table) subtract(r *cluster.Resource, used []amount.Amount) {
	if r == t.Slots() {
		t.noteNoLimit(r, used)
	}
	switch {
	case r.Total != nil:
		for host, total := range r.Total {
			left := max(0, total-used[host])
			// Where bhosts -l gives both, reservations can make its own figure the smaller.
			used[host] = min(r.FreeAt(host).Or(left), left.Or(r.FreeAt(host)))
		}
		r.Free = used
	case r.Free != nil:
		for host, left := range r.Free {
			used[host] += left
		}
		r.Total = used
	}
}

// noteNoLimit remembers the slots in use on hosts of unknown size, for limitByCPUs.
func (t *table) noteNoLimit(slots *cluster.Resource, used []amount.Amount) {
	for host, taken := range used {
		if !slots.TotalAt(host).Known() && !slots.FreeAt(host).Known() && taken.Known() {
			if t.noLimit == nil {
				t.noLimit = map[int]amount.Amount{}
			}
			t.noLimit[host] = taken
		}
	}
}

// settle gives every host its state, once all tables have been joined.
func (r *reader) settle(t *table) {
	if t.Status == nil {
		t.Status = cluster.NewAttribute(t.Len())
	}
	t.limitByCPUs()
	for host, code := range t.Status.Codes {
		if t.noServer != nil && t.noServer[host] {
			t.Status.Codes[host] = t.Status.Code(notAServer)
		} else if code == 0 {
			t.Status.Codes[host] = t.Status.Code("ok")
		}
	}
	states, strange := make([]cluster.State, len(t.Status.Values)), make([]bool, len(t.Status.Values))
	for code, word := range t.Status.Values {
		state, known := cluster.StateOf(word)
		if states[code], strange[code] = state, !known; word == notAServer || word == notInBhosts {
			states[code], strange[code] = cluster.Unavailable, false
		}
	}
	t.States = make([]cluster.State, t.Len())
	slots := t.Slots()
	for host, code := range t.Status.Codes {
		state := states[code]
		if strange[code] {
			strange[code] = false
			r.report.Warn(t.place(host), "unknown-status", "The status %s is not one of LSF's. Only ok is usable, so such hosts count as closed.", phrase.Quote(t.Status.Values[code]))
		}
		if state == cluster.Closed && slots.FreeAt(host) == 0 && strings.EqualFold(t.Status.Values[code], "closed") {
			state = cluster.Full
		}
		if t.States[host] = state; state == cluster.Full {
			slots.Free = orUnknown(slots.Free, t.Len())
			slots.Free[host] = 0
		}
	}
}

// Statuses of our own, for hosts that no batch status describes.
const (
	notAServer  = "not a server"
	notInBhosts = "not in bhosts"
)

// limitByCPUs takes ncpus for the size of a host whose MAX is -.
func (t *table) limitByCPUs() {
	slots := t.Slots()
	for host, used := range t.noLimit {
		if cpus := t.Resources["ncpus"].FreeAt(host); cpus.Known() && !slots.TotalAt(host).Known() {
			slots.Free, slots.Total = orUnknown(slots.Free, t.Len()), orUnknown(slots.Total, t.Len())
			slots.Free[host], slots.Total[host] = max(0, cpus-used), cpus
		} else if used > 0 {
			if t.Running == nil {
				t.Running = make([]bool, t.Len())
			}
			t.Running[host] = true
		}
	}
}

func orUnknown(column []amount.Amount, hosts int) []amount.Amount {
	for len(column) < hosts {
		column = append(column, amount.Unknown())
	}
	return column
}
