package hosttable

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Set gathers all that is said about hosts, until Join makes a cluster of it.
type Set struct {
	Bounds source.Bounds
	// Partial is set when the text shows that it leaves hosts out.
	Partial bool
	Pools   []Pool

	// Cells counts the values of all tables, and of those before them in their text, against the limit.
	Cells int

	tables []*hostTable
	// condensed holds the names of rows that stand for a group of hosts.
	condensed map[string]bool
}

// Add ends a table. filtered says that its command line asked for only some hosts, and wide that it had -w.
func (s *Set) Add(b *Builder, filtered, wide bool) {
	t := b.finish()
	t.filtered = filtered
	t.wide = wide
	s.tables = append(s.tables, t)
	s.Cells += len(b.names) * len(b.columns)
}

// Include adds all that another set has, and leaves that as it is.
func (s *Set) Include(more *Set) {
	s.Partial = s.Partial || more.Partial
	s.Pools = append(s.Pools, more.Pools...)
	s.tables = append(s.tables, more.tables...)
	for name := range more.condensed {
		s.MarkCondensed(name)
	}
}

// MarkPartial notes that the tables lack some of their rows.
func (s *Set) MarkPartial() {
	for _, t := range s.tables {
		t.filtered = true
		s.Partial = s.Partial || t.origin.Rank == Batch
	}
}

// Len is the number of tables.
func (s *Set) Len() int { return len(s.tables) }

// HasHosts reports whether any table has a row.
func (s *Set) HasHosts() bool {
	return s.has(func(t *hostTable) bool { return t.Len() > 0 })
}

// MarkCondensed notes that a row's name is that of a group of hosts.
func (s *Set) MarkCondensed(name string) {
	if s.condensed == nil {
		s.condensed = map[string]bool{}
	}
	s.condensed[name] = true
}

func (s *Set) has(test func(*hostTable) bool) bool { return slices.ContainsFunc(s.tables, test) }

// Join makes the cluster, or gives nil after an error. The set must have hosts, and stays as it is.
func (s Set) Join(groups map[string][]string, report *source.Report) *cluster.Cluster {
	s.tables = slices.DeleteFunc(slices.Clone(s.tables), func(t *hostTable) bool { return t.Len() == 0 })
	if !s.has(func(t *hostTable) bool { return !t.filtered }) {
		s.Partial = true
	}
	cutAt := byRank(s.tables)[0].surelyCutAt()
	all := s.mergeTables(len(groups) > 0, report)
	if report.Failed() {
		return nil
	}
	all.limitByCPUs()
	all.fillStatus()
	all.setStates()
	if !s.Partial && s.has(func(t *hostTable) bool { return t.origin.Rank == GPUs && !t.filtered }) {
		all.zeroUnknownGPUs()
	}
	all.Groups = groups
	all.NamesCutAt = cutAt
	s.dropCondensed(all, report)
	if all.Len() == 0 {
		report.Invalid(source.Range{Input: all.lines.Input}, remarks.NoTable,
			"Every row is a group of hosts. Paste the output of bhosts -X, which lists the hosts themselves.")
		return nil
	}
	if all.origin.byHand() && all.Slots().Free == nil && all.Slots().Total == nil {
		report.Warn(all.lines.Whole(all.header), remarks.NoSlots,
			"No column gives the free slots, so every host counts as having room for any job. Name that column slots.")
	}
	all.Partial = s.Partial
	moveRules(all.Cluster)
	placePools(all.Cluster, s.Pools)
	return all.Cluster
}

// mergeTables joins by host name. The table that ranks highest gives the hosts and their order;
// each other one adds what is still unknown.
func (s *Set) mergeTables(hasGroups bool, report *source.Report) *hostTable {
	tables := byRank(s.tables)
	all := tables[0].copy(len(tables) > 1 || len(s.condensed) > 0 || hasGroups, report)
	index := hostIndex{joined: all, report: report}
	hasBatchList := s.has(func(t *hostTable) bool { return t.origin.listsBatchHosts() })
	var unlisted []string
	for _, next := range tables[1:] {
		firstNew := all.Len()
		all.merge(next, index.match(next))
		if hasBatchList && next.origin.Rank < Batch {
			unlisted = append(unlisted, all.closeUnlisted(firstNew)...)
		}
		cells := all.Len() * (len(all.Resources) + len(all.Attributes))
		if all.Len() > s.Bounds.Hosts() || cells > s.Bounds.Cells() {
			report.Invalid(next.lines.Whole(next.header), remarks.Limit,
				"The tables have more than the limit of %s hosts or %s cells.",
				phrase.Number(s.Bounds.Hosts()), phrase.Number(s.Bounds.Cells()))
			break
		}
	}
	if unlisted != nil {
		s.Partial = true
		report.Warn(source.Range{Input: all.lines.Input}, remarks.NotInBhosts,
			"bhosts does not list %s, so no tasks are placed there, and the table counts as partial.",
			phrase.Some(unlisted, 3))
	}
	return all
}

// byRank puts the most believed table first. Of two runs of one command, that is the later.
// Tables made by hand are pieces of one list, and keep their order.
func byRank(tables []*hostTable) []*hostTable {
	var byHand, printed []*hostTable
	for _, t := range tables {
		if t.origin.byHand() {
			byHand = append(byHand, t)
		} else {
			printed = append(printed, t)
		}
	}
	slices.Reverse(printed)
	slices.SortStableFunc(printed, func(a, b *hostTable) int { return cmp.Compare(b.origin.Rank, a.origin.Rank) })
	return append(byHand, printed...)
}

// closeUnlisted marks the hosts from first on as unknown to bhosts.
// It names the servers among them, which bhosts should know.
func (t *hostTable) closeUnlisted(first int) (servers []string) {
	for host := first; host < t.Len(); host++ {
		t.Status.Codes[host] = t.Status.Code(notInBhosts)
		if !t.noServer[host] {
			servers = append(servers, t.Names[host])
		}
	}
	return servers
}

// dropCondensed leaves out rows that stand for a whole group: they are not one large host.
func (s *Set) dropCondensed(all *hostTable, report *source.Report) {
	if len(s.condensed) == 0 && len(all.Groups) == 0 {
		return
	}
	marked := make([]bool, all.Len())
	for host, name := range all.Names {
		members, isGroup := all.Group(name)
		if s.condensed[name] || (isGroup && !slices.Contains(members, name)) {
			marked[host] = true
			s.Partial = true
			report.Warn(all.place(host), remarks.Condensed,
				"%s is a group of hosts, not one host, and is left out. Run bhosts -X to list its hosts.",
				phrase.Quote(name))
		}
	}
	all.drop(marked)
}
