package hosttable

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// What a row can match in place of a host's index.
const (
	newHost      = -1
	severalHosts = -2
)

// hostIndex finds the joined hosts by name, while further tables add to them.
type hostIndex struct {
	joined *hostTable
	report *source.Report
	// byName has the first indexed hosts, in lower case.
	byName  map[string]int
	indexed int
}

// match gives for each row of a table the index of its host, newHost or severalHosts.
func (x *hostIndex) match(next *hostTable) []int {
	m := x.matcherFor(next)
	hosts := make([]int, next.Len())
	for row, name := range next.Names {
		if next.collided[name] {
			hosts[row] = severalHosts // checkNames has warned
			continue
		}
		hosts[row] = m.byWholeOrCutName(name)
		if hosts[row] == newHost {
			hosts[row] = m.byShortName(name)
		}
		if hosts[row] == severalHosts {
			x.report.Warn(next.place(row), remarks.CutNames,
				"%s could be more than one host, so this row is not used. Run each command with -w.",
				phrase.Quote(name))
		}
	}
	return hosts
}

// matcher matches the rows of one table, "theirs", with the joined hosts, "ours".
type matcher struct {
	*hostIndex
	// Each side's names may have been cut at a length, which is 0 if not.
	ourCut, theirCut int
	// These have each side's names as the other side would have cut them.
	oursWhenCut, theirsWhenCut map[string]int
	// oursWithoutDomain is made when first needed.
	oursWithoutDomain map[string]int
}

func (x *hostIndex) matcherFor(next *hostTable) *matcher {
	if x.byName == nil {
		x.byName = make(map[string]int, x.joined.Len())
	}
	for ; x.indexed < x.joined.Len(); x.indexed++ {
		key := strings.ToLower(x.joined.Names[x.indexed])
		x.byName[key] = x.indexed
	}
	m := &matcher{hostIndex: x, ourCut: x.joined.cutAt(), theirCut: next.cutAt()}
	m.oursWhenCut = indexCutAt(x.joined.Names, m.theirCut)
	m.theirsWhenCut = indexCutAt(next.Names, m.ourCut)
	return m
}

// byWholeOrCutName matches a cut name only if it fits one host: the cloudhost-2 of lshosts is cloudhost-20,
// unless there is a cloudhost-21 too.
func (m *matcher) byWholeOrCutName(name string) int {
	key := strings.ToLower(name)
	host := lookUp(m.byName, key)
	switch {
	case host != newHost && m.joined.collided[m.joined.Names[host]]:
		return severalHosts
	case len(name) == m.theirCut && lookUp(m.oursWhenCut, key) != newHost:
		return lookUp(m.oursWhenCut, key)
	case host == newHost && m.ourCut > 0 && len(name) > m.ourCut:
		return m.completeOurs(name)
	}
	return host
}

// completeOurs finds the host whose name is a cut of this one, and gives it the whole name.
func (m *matcher) completeOurs(name string) int {
	cut := strings.ToLower(name[:m.ourCut])
	host := lookUp(m.byName, cut)
	if host == newHost {
		return newHost
	}
	if m.theirsWhenCut[cut] == severalHosts || m.joined.collided[m.joined.Names[host]] {
		return severalHosts
	}
	m.joined.Names[host] = name
	m.byName[strings.ToLower(name)] = host
	return host
}

// byShortName matches n1.example.org with n1, whichever side has the domain.
func (m *matcher) byShortName(name string) int {
	if m.oursWithoutDomain == nil {
		m.oursWithoutDomain = indexBy(m.joined.Names, withoutDomain)
	}
	short, hasDomain := withoutDomain(strings.ToLower(name))
	host := lookUp(m.byName, short)
	if host == newHost && !hasDomain {
		return lookUp(m.oursWithoutDomain, short)
	}
	return host
}

func withoutDomain(name string) (short string, hadDomain bool) {
	short, _, hadDomain = strings.Cut(name, ".")
	return short, hadDomain
}

func lookUp(index map[string]int, key string) int {
	if host, found := index[key]; found {
		return host
	}
	return newHost
}

// indexCutAt indexes the names that reach a length by their first bytes up to it.
func indexCutAt(names []string, length int) map[string]int {
	if length == 0 {
		return nil
	}
	return indexBy(names, func(name string) (string, bool) {
		return name[:min(length, len(name))], len(name) >= length
	})
}

// indexBy maps the key of each name that has one, in lower case, to its host or to severalHosts.
func indexBy(names []string, keyOf func(name string) (key string, has bool)) map[string]int {
	index := map[string]int{}
	for host, name := range names {
		key, has := keyOf(name)
		if !has {
			continue
		}
		key = strings.ToLower(key)
		if _, taken := index[key]; taken {
			host = severalHosts
		}
		index[key] = host
	}
	return index
}
