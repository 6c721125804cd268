package lsfout

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/source"
)

const (
	bhostsHeader  = "HOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV\n"
	twoHosts      = bhostsHeader + "a ok - 8 3 3 0 0 0\nb closed - 4 4 4 0 0 0\n"
	lshostsHeader = "HOST_NAME type model cpuf ncpus maxmem maxswp server RESOURCES\n"
	lsloadHeader  = "HOST_NAME status r15s r1m tmp mem\n"
)

var all = []*paste.Format{
	Bhosts, BhostsRows, Lshosts, Lsload, BhostsLong, BhostsShared, BhostsGPU, BhostsGPUCounts, Bmgroup, Bqueues, BqueuesLong, BappLong,
	Lsid, Bugroup, Busers, Blimits, Brsvs, Bparams, Bjobs, BjobsColumns, BjobsLong,
}

func read(text string) (*paste.Contents, *source.Report) {
	report := &source.Report{}
	site := paste.Merge([]*paste.Text{paste.NewSplitter(all...).Read(source.Hosts, text, source.Bounds{})}, report)
	if site.Hosts.HasHosts() {
		site.Cluster = site.Hosts.Join(paste.Members(site.Groups), report)
	}
	return site, report
}

func hosts(t *testing.T, text string) *cluster.Cluster {
	t.Helper()
	site, report := read(text)
	require.Empty(t, report.Errors())
	return site.Cluster
}

func amounts(numbers ...int) (list []amount.Amount) {
	for _, n := range numbers {
		list = append(list, amount.Of(n))
	}
	return list
}

func TestEachHeaderHasOneFormat(t *testing.T) {
	for text, want := range map[string]string{
		bhostsHeader:  "bhosts",
		lshostsHeader: "lshosts",
		lsloadHeader:  "lsload",
		"$ bhosts -o x\nHOST_NAME STATUS MAX NJOBS": "bhosts",
		"HOST_NAME STATUS MAX r15s r1m":             "lsload",
		"HOST_NAME ID MODEL NJOBS":                  "bhosts -gpu",
		"a ok - 8 3 3 0 0 0":                        "bhosts without its header",
	} {
		site, _ := read(text)
		require.Len(t, site.Blocks, 1, text)
		assert.Equal(t, want, site.Blocks[0].Format.Name, text)
	}
}

func TestBhostsLeavesOutCondensedGroupsAndChatter(t *testing.T) {
	c := hosts(t, twoHosts+"Please wait\nrack1 ok 6/1/0/1 - 64 0 0 0 0 0\n"+bhostsHeader+"c ok - 2 0 0 0 0 0")
	assert.Equal(t, []string{"a", "b", "c"}, c.Names)
	assert.Equal(t, amounts(5, 0, 2), c.Slots().Free)
	assert.True(t, c.Partial)
}

func TestAFaultyRowCostsOnlyThatRow(t *testing.T) {
	for row, says := range map[string]string{
		"c ok - 8":           "This row of bhosts has 4 values, but the header has 9 columns.",
		"a ok - 9 0 0 0 0 0": `The host "a" stands twice in this table.`,
	} {
		site, report := read(twoHosts + row)
		assert.False(t, report.Failed(), row)
		assert.Contains(t, report.Remarks[0].Message, says)
		assert.Equal(t, amounts(5, 0), site.Cluster.Slots().Free, row)
		assert.True(t, site.Cluster.Partial, row)
	}
}

func TestLshosts(t *testing.T) {
	c := hosts(t, lshostsHeader+"a X86_64 Xeon 1 8 2G - Yes (ssd bigmem)\nb X86_64 Xeon 1 8 1G - No")
	booleans, _ := c.Attributes[cluster.Booleans].At(0)
	assert.Equal(t, "ssd bigmem", booleans)
	assert.Equal(t, amounts(2048, 1024), c.Resources["mem"].Total)
	assert.Equal(t, cluster.Unavailable, c.States[1])
	assert.Equal(t, 8, c.Attributes["model"].CutAt)
}

func TestLsloadPartsValuesThatTouch(t *testing.T) {
	c := hosts(t, lsloadHeader+"a busy 39.0*41.0 3G122G\nb unavail")
	assert.Equal(t, amount.Of(41), c.Resources["r1m"].Free[0])
	assert.Equal(t, 122*amount.GB, c.Resources["mem"].Free[0])
	assert.False(t, c.Resources["mem"].Free[1].Known())
}

func TestBhostsLongDoesNotSubtractWhatIsReserved(t *testing.T) {
	c := hosts(t, lsloadHeader+"a ok 0 0 1G 9G\nHOST a\nSTATUS MAX NJOBS DISPATCH_WINDOW\nok 8 3 (1:8:00 2:8:00)\n\n"+
		"  mem slots\n Total 5G 4\n Reserved 4G -\n")
	assert.Equal(t, amounts(5120), c.Resources["mem"].Free)
	assert.Equal(t, amounts(4), c.Slots().Free)
}

func TestBhostsGPUCountsIdleGPUsAndGivesOtherHostsNone(t *testing.T) {
	c := hosts(t, twoHosts+"HOST_NAME GPU_ID MODEL NJOBS\na 0 V100 1\n  1 V100 0\n  2 A100 0")
	assert.Equal(t, amounts(2, 0), c.Resources["gpus"].Free)
	assert.Equal(t, amounts(3, 0), c.Resources["gpus"].Total)
	models, _ := c.Attributes["gmodel"].At(0)
	assert.Equal(t, "V100 A100", models)
}

func TestListsRunOnIntoIndentedLines(t *testing.T) {
	c := hosts(t, twoHosts+"RESOURCE TOTAL RESERVED LOCATION\nlic 4 2.0 a\n          b\nnet -1 0.0 ALL\n"+
		"GROUP_NAME CONDENSE HOSTS\nfast No a\n          b (admin)\nevery No fast/\nlsid\nMy cluster is x")
	assert.Equal(t, []cluster.Pool{{Name: "lic", Free: amount.Of(4), Reserved: amount.Of(2), Hosts: []int32{0, 1}}, {Name: "net"}}, c.Pools)
	assert.Equal(t, map[string][]string{"fast": {"a", "b"}, "every": {"fast"}}, c.Groups)
}

func TestBqueuesLong(t *testing.T) {
	site, report := read(`QUEUE: wide
  -- For MPI. This is the default queue.
PRIO NICE STATUS      MAX JL/U
 40   20  Open:Inact  128    -
DEFAULT LIMITS:
 RUNLIMIT
 10.0 min
MAXIMUM LIMITS:
 TASKLIMIT    RUNLIMIT
 2 4 64       720.0 min
Maximum slot reservation time: 600 seconds
HOSTS:  fast/ n03
RES_REQ:  "span[ptile=4]"
QUEUE: broken
HOSTS:  all
 TASKLIMIT
 8 4
`)
	require.Len(t, site.Queues, 2)
	wide, broken := site.Queues[0], site.Queues[1]
	assert.Equal(t, "span[ptile=4]", wide.Request.String())
	assert.True(t, wide.Default)
	assert.Equal(t, policy.Queue{
		Name: "wide", Priority: 40, Activity: policy.Inactive, Reserve: true, Pasted: true, NoExclusive: true, StatusAt: wide.StatusAt,
		Share: policy.Shares{"slots": {Value: amount.Of(128)}},
		JobRules: policy.JobRules{
			RunLimit: 720 * 60, DefaultRunLimit: 600, TaskLimit: policy.TaskLimit{Min: 2, Default: 4, Max: 64}, Request: wide.Request,
		},
		Hosts: []string{"fast/", "n03"}, HostsAt: wide.HostsAt,
	}, wide.Queue)
	assert.Nil(t, broken.Hosts)
	assert.Equal(t, []string{"TASKLIMIT"}, broken.NotChecked, "a fault costs only its field")
	assert.False(t, report.Failed() || broken.Faults.Failed())
}
