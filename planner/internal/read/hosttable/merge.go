package hosttable

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
)

// merge adds the new hosts of another table, and fills in from it what is still unknown. hosts is its match.
func (t *hostTable) merge(next *hostTable, hosts []int) {
	for row := range hosts {
		if hosts[row] != newHost {
			continue
		}
		hosts[row] = t.Len()
		t.Names = append(t.Names, next.Names[row])
		if used, noLimit := next.noLimit[row]; noLimit {
			t.noLimit[hosts[row]] = used
		}
	}
	t.addColumnsOf(next)
	t.lengthenColumns()

	for name, theirs := range next.Resources {
		fillNumbers(t.Resources[name].Free, theirs.Free, hosts)
		fillNumbers(t.Resources[name].Total, theirs.Total, hosts)
	}
	for name, theirs := range next.Attributes {
		fillTexts(t.Attributes[name], theirs, hosts)
	}
	fillTexts(t.Status, next.Status, hosts)
	for row, host := range hosts {
		if host != severalHosts && next.noServer != nil && next.noServer[row] {
			t.noServer[host] = true
		}
	}
}

// addColumnsOf adds, still empty, the columns that only the other table has.
func (t *hostTable) addColumnsOf(next *hostTable) {
	for name, theirs := range next.Resources {
		ours := t.resource(name, theirs.Size)
		if ours.Free == nil && theirs.Free != nil {
			ours.Free = []amount.Amount{}
		}
		if ours.Total == nil && theirs.Total != nil {
			ours.Total = []amount.Amount{}
		}
	}
	for name, theirs := range next.Attributes {
		if t.Attributes[name] == nil {
			t.Attributes[name] = cluster.NewAttribute(0)
			t.Attributes[name].CutAt = theirs.CutAt
		}
	}
	if t.Status == nil {
		t.Status = cluster.NewAttribute(0)
	}
}

// lengthenColumns gives every column a place for every host.
func (t *hostTable) lengthenColumns() {
	hosts := t.Len()
	for _, r := range t.Resources {
		if r.Free != nil {
			r.Free = paddedWithUnknown(r.Free, hosts)
		}
		if r.Total != nil {
			r.Total = paddedWithUnknown(r.Total, hosts)
		}
	}
	for _, a := range t.Attributes {
		a.Codes = paddedWithZero(a.Codes, hosts)
	}
	t.Status.Codes = paddedWithZero(t.Status.Codes, hosts)
	t.noServer = paddedWithZero(t.noServer, hosts)
}

func paddedWithUnknown(column []amount.Amount, hosts int) []amount.Amount {
	for len(column) < hosts {
		column = append(column, amount.Unknown())
	}
	return column
}

func paddedWithZero[T any](column []T, hosts int) []T {
	return append(column, make([]T, hosts-len(column))...)
}

func fillNumbers(ours, theirs []amount.Amount, hosts []int) {
	for row, value := range theirs {
		if host := hosts[row]; host != severalHosts {
			ours[host] = ours[host].Or(value)
		}
	}
}

// fillTexts also replaces a text by a longer form of it: a cut model by the whole one, closed by closed_Full.
func fillTexts(ours, theirs *cluster.Attribute, hosts []int) {
	for row, host := range hosts {
		value, known := theirs.At(row)
		if !known || host == severalHosts {
			continue
		}
		have, has := ours.At(host)
		mayBeShort := have == "closed" || (have != "" && len(have) == ours.CutAt)
		if !has || (mayBeShort && strings.HasPrefix(value, have)) {
			ours.Codes[host] = ours.Code(value)
		}
	}
}

// dropRows is drop for a table that has yet to be joined.
func (t *hostTable) dropRows(marked []bool) {
	noLimit := map[int]amount.Amount{}
	kept := 0
	for host := range t.Names {
		if marked[host] {
			continue
		}
		if used, found := t.noLimit[host]; found {
			noLimit[kept] = used
		}
		kept++
	}
	t.noLimit = noLimit
	t.starts = unmarked(t.starts, marked)
	t.noServer = unmarked(t.noServer, marked)
	t.drop(marked)
}

// drop takes out the marked hosts.
func (t *hostTable) drop(marked []bool) {
	t.Names = unmarked(t.Names, marked)
	t.States = unmarked(t.States, marked)
	t.Running = unmarked(t.Running, marked)
	if t.Status != nil {
		t.Status.Codes = unmarked(t.Status.Codes, marked)
	}
	for _, r := range t.Resources {
		r.Free = unmarked(r.Free, marked)
		r.Total = unmarked(r.Total, marked)
	}
	for _, a := range t.Attributes {
		a.Codes = unmarked(a.Codes, marked)
	}
}

func unmarked[T any](values []T, marked []bool) []T {
	kept := values[:0]
	for i, value := range values {
		if !marked[i] {
			kept = append(kept, value)
		}
	}
	return kept
}
