package tables

import (
	"slices"
	"sort"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// place is where a host was first read, if that is known.
func (t *table) place(host int) source.Range {
	if s := t.sheet; host < len(s.starts) {
		return source.Range{Input: s.input, Start: int(s.starts[host]), End: min(len(s.text), int(s.starts[host])+len(t.Names[host]))}
	}
	return source.Range{Input: t.sheet.input}
}

// join merges tables by host name. The table that ranks highest gives the hosts
// and their order; each other one adds what is still unknown.
func (r *reader) join(tables []*table) *table {
	// Of two runs of one command, the later is the fresher.
	slices.Reverse(tables)
	sort.SliceStable(tables, func(i, j int) bool { return tables[i].sheet.origin > tables[j].sheet.origin })
	if first := tables[0]; len(tables) > 1 && first.sheet.origin == fromPerson {
		// Plain tables are pieces of one list, which keeps its order.
		slices.Reverse(tables[:1+lastOf(tables, fromPerson)])
	}
	all := tables[0]
	j := joiner{table: all, collided: all.checkNames()}
	var strangers []string
	listsBatchHosts := slices.ContainsFunc(tables, func(t *table) bool { return t.sheet.origin == fromBhosts || t.sheet.origin == fromBhostsLong })
	for _, next := range tables[1:] {
		before := all.Len()
		j.merge(next, j.match(next, next.checkNames()))
		for host := before; listsBatchHosts && next.sheet.origin < fromBhosts && host < all.Len(); host++ {
			if all.Status.Codes[host] = all.Status.Code(notInBhosts); !all.noServer[host] {
				strangers = append(strangers, all.Names[host])
			}
		}
		if all.Len() > r.maxHosts || all.Len()*(len(all.Resources)+len(all.Attributes)) > maxCells {
			r.report.Invalid(r.whole(next.sheet.header), "limit", "The tables have more than the limit of %s hosts or %s cells.", phrase.Number(r.maxHosts), phrase.Number(maxCells))
			break
		}
	}
	if strangers != nil {
		r.partial = true
		r.report.Warn(source.Range{Input: r.input}, "not-in-bhosts", "bhosts does not list %s, so no tasks are placed there, and the table counts as partial.", phrase.Some(strangers, 3))
	}
	return all
}

func lastOf(tables []*table, from origin) int {
	return sort.Search(len(tables), func(i int) bool { return tables[i].sheet.origin < from }) - 1
}

type joiner struct {
	*table
	collided map[string]bool
	byName   map[string]int
	indexed  int
}

// match finds each host of next among those known: by its name, else by a unique
// prefix where either name may be cut. It gives -1 for a new host, and -2 for
// one that cannot be told from another.
func (j *joiner) match(next *table, collided map[string]bool) []int {
	if j.byName == nil {
		j.byName = make(map[string]int, j.Len())
	}
	for ; j.indexed < j.Len(); j.indexed++ {
		j.byName[strings.ToLower(j.Names[j.indexed])] = j.indexed
	}
	theirCut, ourCut := next.sheet.cutAt(), j.sheet.cutAt()
	ours, theirs := prefixes(j.Names, theirCut), prefixes(next.Names, ourCut)
	found := make([]int, next.Len())
	var ourShort map[string]int
	for i, name := range next.Names {
		key := strings.ToLower(name)
		host, known := j.byName[key]
		switch {
		case collided[name] || (known && j.collided[j.Names[host]]):
			host, known = -2, true
		case len(name) == theirCut:
			host, known = ours[key]
		case !known && ourCut > 0 && len(name) > ourCut:
			if host, known = j.byName[key[:ourCut]]; known && (theirs[key[:ourCut]] < 0 || j.collided[j.Names[host]]) {
				host = -2
			} else if known {
				j.Names[host], j.byName[key] = name, host
			}
		}
		if short, _, _ := strings.Cut(key, "."); !known {
			if ourShort == nil {
				ourShort = shortNames(j.Names)
			}
			if host, known = j.byName[short]; !known && short == key {
				host, known = ourShort[key]
			}
		}
		if found[i] = host; !known {
			found[i] = -1
		} else if host == -2 && !collided[name] {
			next.sheet.report.Warn(next.place(i), "cut-names", "%s could be more than one host, so this row is not used. Run each command with -w.", phrase.Quote(name))
		}
	}
	return found
}

// prefixes maps the first length bytes of each name to its host, or to -2 if several share them.
func prefixes(names []string, length int) map[string]int {
	return uniquely(names, func(name string) (string, bool) {
		return name[:min(length, len(name))], length > 0 && len(name) >= length
	})
}

func shortNames(names []string) map[string]int {
	return uniquely(names, func(name string) (string, bool) {
		short, _, dotted := strings.Cut(name, ".")
		return short, dotted
	})
}

func uniquely(names []string, keyOf func(string) (string, bool)) map[string]int {
	hosts := map[string]int{}
	for host, name := range names {
		if key, ok := keyOf(name); ok {
			key = strings.ToLower(key)
			if _, taken := hosts[key]; taken {
				host = -2
			}
			hosts[key] = host
		}
	}
	return hosts
}

func (j *joiner) merge(next *table, found []int) {
	known := j.Len()
	for i := range found {
		if found[i] == -1 {
			found[i], j.Names = j.Len(), append(j.Names, next.Names[i])
		}
	}
	for name, theirs := range next.Resources {
		if j.Resources[name] == nil {
			j.Resources[name] = &cluster.Resource{}
		}
		ours := j.Resources[name]
		ours.Size = ours.Size || theirs.Size
		ours.Free, ours.Total = j.fillNumbers(ours.Free, theirs.Free, found), j.fillNumbers(ours.Total, theirs.Total, found)
	}
	for name, theirs := range next.Attributes {
		j.Attributes[name] = j.fillTexts(j.Attributes[name], theirs, found)
	}
	j.Status = j.fillTexts(j.Status, next.Status, found)
	j.noServer = append(j.noServer, make([]bool, j.Len()-len(j.noServer))...)
	for i, host := range found {
		if host >= 0 && next.noServer != nil && next.noServer[i] {
			j.noServer[host] = true
		}
		if used, unlimited := next.noLimit[i]; unlimited && host >= known {
			if j.noLimit == nil {
				j.noLimit = map[int]amount.Amount{}
			}
			j.noLimit[host] = used
		}
	}
	for _, r := range j.Resources {
		r.Free, r.Total = j.fillNumbers(r.Free, nil, nil), j.fillNumbers(r.Total, nil, nil)
	}
	for _, attribute := range j.Attributes {
		j.fillTexts(attribute, nil, nil)
	}
}

// fillNumbers lengthens a column to all hosts, and fills its gaps from another table's.
func (j *joiner) fillNumbers(ours, theirs []amount.Amount, found []int) []amount.Amount {
	if ours == nil && theirs == nil {
		return nil
	}
	ours = orUnknown(ours, j.Len())
	for i, value := range theirs {
		if host := found[i]; host >= 0 {
			ours[host] = ours[host].Or(value)
		}
	}
	return ours
}

func (j *joiner) fillTexts(ours, theirs *cluster.Attribute, found []int) *cluster.Attribute {
	if ours == nil {
		if ours = cluster.NewAttribute(0); theirs != nil {
			ours.CutAt = theirs.CutAt
		}
	}
	ours.Codes = append(ours.Codes, make([]int32, j.Len()-len(ours.Codes))...)
	for i := 0; theirs != nil && i < len(found); i++ {
		if value, known := theirs.At(i); known && found[i] >= 0 {
			// The longer text is the same value uncut, or closed with its cause.
			if have, has := ours.At(found[i]); !has || ((have == "closed" || len(have) == ours.CutAt) && have != "" && strings.HasPrefix(value, have)) {
				ours.Codes[found[i]] = ours.Code(value)
			}
		}
	}
	return ours
}

// without drops the marked hosts.
func (t *table) without(drop []bool) {
	t.Names, t.States, t.Running, t.Status.Codes = kept(t.Names, drop), kept(t.States, drop), kept(t.Running, drop), kept(t.Status.Codes, drop)
	for _, r := range t.Resources {
		r.Free, r.Total = kept(r.Free, drop), kept(r.Total, drop)
	}
	for _, attribute := range t.Attributes {
		attribute.Codes = kept(attribute.Codes, drop)
	}
}

func kept[T any](values []T, drop []bool) []T {
	out := values[:0]
	for i, value := range values {
		if !drop[i] {
			out = append(out, value)
		}
	}
	return out
}
