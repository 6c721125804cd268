package hosttable

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// hostTable is a table that has been read to its end. The one that ranks highest grows into the join of all.
type hostTable struct {
	*cluster.Cluster
	lines  *scan.Lines
	origin *Origin
	header scan.Line
	// starts holds where the name of each of its own rows stands in the text.
	starts []int32
	// filtered is set when the command line shows that it lists only some hosts.
	filtered bool
	// wide is set when it shows that no name was cut.
	wide bool
	// noServer marks hosts that lshosts says take no jobs. It may be nil.
	noServer []bool
	// noLimit holds the slots in use on each host whose MAX is -.
	noLimit map[int]amount.Amount
	// collided holds the names that stand for several hosts, as they were cut short.
	collided map[string]bool
	// bareMemory is nil for most tables.
	bareMemory *BareMemory
}

// finish puts the columns of a table in their places, and works out the amounts that follow from others.
func (b *Builder) finish() *hostTable {
	t := &hostTable{
		Cluster: cluster.New(b.names), lines: b.lines, origin: b.origin, header: b.header, starts: b.starts,
		noLimit: map[int]amount.Amount{},
	}
	for _, c := range b.columns {
		t.take(c)
	}
	if b.origin.byHand() {
		t.checkAmounts(b.columns)
		t.bareMemory = b.findBareMemory()
	}
	t.applyUse(b.columns, b.partsInUse)
	t.collided = t.checkNames()
	if b.origin.TextWidths != nil {
		for name, width := range b.origin.TextWidths(b.header.Text) {
			if t.Attributes[name] != nil {
				t.Attributes[name].CutAt = width
			}
		}
	}
	return t
}

func (t *hostTable) take(c columnValues) {
	switch c.role {
	case free:
		t.resource(c.Name, c.IsSize).Free = c.numbers
	case installed:
		t.resource(c.Name, c.IsSize).Total = c.numbers
	case status:
		t.Status = c.texts
	case attribute:
		t.Attributes[c.Name] = c.texts
	case server:
		for host := range t.Names {
			value, _ := c.texts.At(host)
			t.noServer = append(t.noServer, strings.EqualFold(value, "no"))
		}
	}
}

// resource finds or adds a resource. It is a size once any column says so.
func (t *hostTable) resource(name string, isSize bool) *cluster.Resource {
	r := t.Resources[name]
	if r == nil {
		r = &cluster.Resource{}
		t.Resources[name] = r
	}
	r.Size = r.Size || isSize
	return r
}

// place is where a host's name stands, if the host is from this table's own rows.
func (t *hostTable) place(host int) source.Range {
	at := source.Range{Input: t.lines.Input}
	if host < len(t.starts) {
		at.Start = int(t.starts[host])
		at.End = min(len(t.lines.Text), at.Start+len(t.Names[host]))
	}
	return at
}

// cutAt is the length at which the names of its own rows may have been cut short, or 0.
func (t *hostTable) cutAt() int { return t.origin.cutAt(t.Names[:len(t.starts)]) }

// surelyCutAt is cutAt, if that is a width that the commands are known to cut at.
func (t *hostTable) surelyCutAt() int {
	length := t.cutAt()
	if t.wide || !slices.Contains([]int{11, 15, 18}, length) {
		return 0
	}
	return length
}

// checkAmounts warns of more free than installed, the sign of swapped columns or of a missing unit.
func (t *hostTable) checkAmounts(columns []columnValues) {
	for _, c := range columns {
		if c.role != free {
			continue
		}
		r := t.Resources[c.Name]
		for host, total := range r.Total {
			if r.FreeAt(host) > total {
				orUnit := ""
				if r.Size || cluster.IsSize(c.Name) {
					orUnit = ", or is a unit missing"
				}
				t.lines.Report.Warn(t.place(host), remarks.FreeAboveInstalled,
					"In the column %s, %s has more free than is installed. The free amount is used. "+
						"Are two columns swapped%s?",
					phrase.Quote(c.cell.Text), phrase.Quote(t.Names[host]), orUnit)
				break
			}
		}
	}
}

// applyUse takes in the columns of amounts in use. Slots in use are the larger of NJOBS and RUN + SSUSP + USUSP + RSV.
func (t *hostTable) applyUse(columns []columnValues, partsInUse []amount.Amount) {
	hasSlotsInUse := false
	for _, c := range columns {
		if c.role != inUse {
			continue
		}
		if c.Name == "slots" {
			hasSlotsInUse = true
			for host, parts := range partsInUse {
				c.numbers[host] = max(c.numbers[host].Or(0), parts)
			}
		}
		t.derive(t.resource(c.Name, c.IsSize), c.numbers)
	}
	if partsInUse != nil && !hasSlotsInUse {
		t.derive(t.Slots(), partsInUse)
	}
}

// derive works out the free or the installed amount from what is in use. It overwrites used, which becomes that column.
func (t *hostTable) derive(r *cluster.Resource, used []amount.Amount) {
	if r == t.Slots() {
		t.noteNoLimit(used)
	}
	switch {
	case r.Total != nil:
		for host, total := range r.Total {
			left := max(0, total-used[host])
			stated := r.FreeAt(host)
			// Where bhosts -l gives both, reservations can make its own figure the smaller.
			used[host] = min(stated.Or(left), left.Or(stated))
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
func (t *hostTable) noteNoLimit(used []amount.Amount) {
	slots := t.Slots()
	for host, taken := range used {
		if !slots.TotalAt(host).Known() && !slots.FreeAt(host).Known() && taken.Known() {
			t.noLimit[host] = taken
		}
	}
}
