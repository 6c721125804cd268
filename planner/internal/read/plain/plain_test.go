package plain

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/source"
)

var all = []*paste.Format{Hosts, HostsJSON, FreeSlots, HostRows, RunningJobs}

func read(hosts, workload string) (site *paste.Site, codes []string) {
	var report source.Report
	site = &paste.Site{}
	site.Hosts.MaxHosts = 100
	paste.Split(site, all, source.Hosts, hosts, &report)
	if site.Hosts.HasHosts() {
		site.Cluster = site.Hosts.Join(nil, &report)
	}
	paste.Split(site, all, source.Workload, workload, &report)
	for _, remark := range report.Remarks {
		codes = append(codes, remark.Code)
	}
	return site, codes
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
		site, _ := read(text, "")
		require.NotNil(t, site.Cluster, text)
		assert.Equal(t, []string{"h1", "h2"}, site.Cluster.Names, text)
		slots := &cluster.Resource{Free: []amount.Amount{amount.Of(4), amount.One}}
		assert.Equal(t, map[string]*cluster.Resource{"slots": slots}, site.Cluster.Resources, text)
	}
}

func TestProseIsNoTable(t *testing.T) {
	for _, text := range []string{"Host names follow\nin another mail", "Dear all\nroom 4", "4 1\nand so on"} {
		site, _ := read(text, "")
		assert.Empty(t, site.Taken, text)
	}
}

func TestJSONThatAnnouncesMoreHostsIsPartial(t *testing.T) {
	site, _ := read(`{"COMMAND": "bhosts", "HOSTS": 2, "RECORDS": [{"HOST_NAME": "a", "MAX": "4", "NJOBS": "1"}]}`, "")
	assert.True(t, site.Cluster.Partial)
	assert.True(t, strings.HasPrefix(site.Taken[0].Summary, "bhosts, with 1 host"), site.Taken[0].Summary)
}

const busyHosts = "host max slots\na 8 4\nb 8 7"

func TestRunningJobs(t *testing.T) {
	want := []cluster.RunningJob{{
		Name: "7", User: "ana", TimeLeft: 90 * 60,
		Holdings: []cluster.Holding{{Host: 0, Slots: 4}, {Host: 1, Slots: 1}},
		Returns:  []cluster.Release{{Host: 0, Resource: "slots", Amount: amount.Of(4)}, {Host: 1, Resource: "slots", Amount: amount.One}},
	}}
	for _, text := range []string{
		"job,user,hosts,time_left\n7,ana,4*a:b,90m",
		"$ bjobs\nJOBID USER STAT TIME_LEFT EXEC_HOST\n7 ana RUN 1:30 L 4*a:b\n8 bo PEND - -",
		`{"RECORDS": [{"JOBID": "7", "USER": "ana", "EXEC_HOST": "4*a:b", "TIME_LEFT": "1:30 L"}]}`,
	} {
		site, codes := read(busyHosts, text)
		assert.Equal(t, want, site.Running, text)
		assert.Empty(t, codes, text)
	}
}

func TestJobsGiveBackNoMoreThanIsInUse(t *testing.T) {
	site, codes := read(busyHosts, "job hosts\n1 3*a\n2 3*a")
	assert.Equal(t, amount.One, site.Running[1].Returns[0].Amount)
	assert.Equal(t, []string{"over-held"}, codes)
}

func TestFaultsOfAWorkload(t *testing.T) {
	for row, want := range map[string]string{
		"1,a,soon,": "bad-time", "1,a,,much": "not-a-number", "1,,,": "no-hosts", "1,0*a,,": "bad-hosts",
		"1,z,,": "unknown-host", "...": "partial",
	} {
		_, codes := read(busyHosts, "job,hosts,time_left,mem\n"+row)
		assert.Equal(t, []string{want}, codes, row)
	}
}
