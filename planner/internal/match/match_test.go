package match_test

import (
	"testing"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/enginetest"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/stretchr/testify/assert"
)

func hosts() *cluster.Cluster {
	return enginetest.Cluster(
		enginetest.Host{Slots: 2, Mem: 1024, MaxMem: 8192, Rack: "a"},
		enginetest.Host{Slots: 8, Mem: 4096, MaxMem: 4096, Rack: "b"},
		enginetest.Host{Slots: 4, Mem: 2048, MaxMem: 4096, Rack: "a"},
	)
}

func TestSelect(t *testing.T) {
	for clause, want := range map[string]struct{ hosts, gaps []string }{
		"mem>2G":               {hosts: []string{"h2"}},
		"mem=2048":             {hosts: []string{"h2", "h3"}},
		"maxmem>4G || slots>4": {hosts: []string{"h1", "h2"}},
		"rack!=a":              {hosts: []string{"h2"}},
		"hname==H3":            {hosts: []string{"h3"}},
		"scratch>10":           {hosts: []string{"h1", "h2", "h3"}, gaps: []string{"scratch"}},
	} {
		c := hosts()
		sections, _ := enginetest.Job(t, 1, "select["+clause+"]").Request.AsSimple()
		set := settings.Resolve(nil, &source.Report{})
		var gaps match.Gaps
		admits := match.Admits(sections.Select.Clauses[0], c, &set, &gaps)
		var admitted []string
		for host, name := range c.Names {
			if admits(host) {
				admitted = append(admitted, name)
			}
		}
		assert.Equal(t, want.hosts, admitted, clause)
		assert.Equal(t, want.gaps, gaps.Names(), clause)
	}
}

func TestPreferenceOutranksOrder(t *testing.T) {
	c := hosts()
	query := match.Query{Order: []resreq.OrderKey{{Name: "slots"}}}
	assert.Equal(t, []int32{1, 2, 0}, match.Rank(c, &query))
	query.Listed = match.Lists{}.Resolve([]string{"h1+1", "others", "nowhere"}, c)
	assert.Equal(t, []int32{0, 1, 2}, match.Rank(c, &query))
	assert.Equal(t, []string{"nowhere"}, query.Listed.Unknown)
}

func TestPartitionKeepsCandidateOrder(t *testing.T) {
	groups, certain := match.Partition(hosts(), []int32{1, 2, 0}, []string{"rack"}, &match.Gaps{})
	assert.True(t, certain)
	assert.Equal(t, []match.HostSet{{Hosts: []int32{1}, Label: "rack=b"}, {Hosts: []int32{2, 0}, Label: "rack=a"}}, groups)
}
