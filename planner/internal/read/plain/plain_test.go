package plain

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/source"
)

var all = []*paste.Format{RunningJobs, Hosts, JSON, FreeSlots, HostRows}

func read(hosts string) *paste.Contents {
	var report source.Report
	site := paste.Merge([]*paste.Text{paste.NewSplitter(all...).Read(source.Hosts, hosts, source.Bounds{})}, &report)
	if site.Hosts.HasHosts() {
		site.Cluster = site.Hosts.Join(nil, &report)
	}
	return site
}

func TestWaysToWriteTwoHosts(t *testing.T) {
	for _, text := range []string{
		"4,1",
		"h1 4\nh2 1",
		"h1;4\nh2;1",
		"# host slots\nh1 4\nh2 1",
		"# host status as of Monday\nhost,slots\nh1,4\n# spare\nh2,1",
		"Host status report\nhost slots\nh1 4\nh2 1\nTotal 5\n\nMade by hand on Monday",
		"March 2026\nhost slots\nh1 4\nh2 1\n\n\x01",
		"| # | host | slots |\n|-|-|-|\n| 1 | `h1` | 4 |\n| 2 | **h2** | 1 |",
		"host slots\nh1 4\nnode,free\nh2,1",
		`{"hosts": [{"name": "h1", "slots": 4}, {"name": "h2", "slots": "1"}]}`,
	} {
		site := read(text)
		require.NotNil(t, site.Cluster, text)
		assert.Equal(t, []string{"h1", "h2"}, site.Cluster.Names, text)
		slots := &cluster.Resource{Free: []amount.Amount{amount.Of(4), amount.One}}
		assert.Equal(t, map[string]*cluster.Resource{"slots": slots}, site.Cluster.Resources, text)
	}
}

func TestProseIsNoTable(t *testing.T) {
	for _, text := range []string{"Host names follow\nin another mail", "Dear all\nroom 4", "4 1\nand so on"} {
		site := read(text)
		assert.False(t, slices.ContainsFunc(site.Blocks, (*paste.Block).IsRead), text)
	}
}

func TestJSONThatAnnouncesMoreHostsIsPartial(t *testing.T) {
	site := read(`{"COMMAND": "bhosts", "HOSTS": 2, "RECORDS": [{"HOST_NAME": "a", "MAX": "4", "NJOBS": "1"}]}`)
	assert.True(t, site.Cluster.Partial)
	assert.True(t, strings.HasPrefix(site.Blocks[0].Summary, "bhosts, with 1 host"), site.Blocks[0].Summary)
}
