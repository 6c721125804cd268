package read

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// reading is all that some texts say.
type reading struct {
	texts    source.Texts
	read     []*Text
	site     *Contents
	policy   *policy.Policy
	listed   *job.Records
	workload []job.RunningJob
	report   source.Report
}

func readAll(hosts, rules, workload string) *reading {
	r := &reading{}
	var texts []*Text
	bounds := source.Bounds{}
	for i, text := range []string{hosts, rules, workload} {
		input := source.Hosts + source.Input(i)
		r.texts.Set(input, text)
		texts = append(texts, Read(input, text, bounds))
	}
	r.read = texts
	r.site = Merge(texts, bounds, &r.report)
	r.policy = Policy(r.site, &r.texts, &r.report)
	r.listed = Listed(r.site, r.policy, "")
	r.workload = Workload(r.listed, r.site.Cluster, r.policy, Clock(r.site, ""), &r.report)
	return r
}

func (r *reading) codes() (codes []string) {
	for _, remark := range r.report.Remarks {
		codes = append(codes, remark.Code)
	}
	return codes
}

func TestEveryFormatIsWhole(t *testing.T) {
	names := map[string]bool{"": true}
	for _, format := range formats {
		assert.False(t, names[format.Name], "%q is a name of its own", format.Name)
		names[format.Name] = true
		assert.Equal(t, format.In != nil, format.Detect != nil, "%s is looked for somewhere", format.Name)
	}
}

func TestATextWithoutHostsSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"host slots":            "This table has a header but no hosts.",
		"$ bhosts\nNo such job": "There are no hosts, as bhosts failed (its output is not understood).",
		"No such job":           `the text starts with "No such job"`,
		"GROUP_NAME HOSTS\ng a": "There is no table of hosts here.",
	} {
		errors := readAll(text, "", "").report.Errors()
		require.Len(t, errors, 1, text)
		assert.Contains(t, errors[0].Message, want)
	}
}

func TestThePolicysOwnQueuesOutrankThoseWithTheHosts(t *testing.T) {
	const hosts = "host slots\na 4\nQUEUE: one\nRES_REQ: ssd\nQUEUE: two\n -- This is the default queue."
	for text, wantRequest := range map[string]bool{"": true, "queues: [{name: one}]\ndefault_queue: two": false, "QUEUE: one": false} {
		r := readAll(hosts, text, "")
		assert.Equal(t, []string{"one", "two"}, r.policy.QueueNames(), text)
		assert.Equal(t, "two", r.policy.DefaultQueue, text)
		assert.Equal(t, wantRequest, r.policy.Queue("one").Request != nil, text)
	}
}

func TestAWorkloadMayBeEmptyButMustSaySo(t *testing.T) {
	for text, wantFault := range map[string]bool{"No unfinished job found": false, "job hosts": false, "nothing runs": true} {
		assert.Equal(t, wantFault, readAll("", "", text).report.Failed(), text)
	}
}

const busyHosts = "host max slots\na 8 4\nb 8 7"

func TestRunningJobs(t *testing.T) {
	want := []job.RunningJob{{
		Label: "7", Started: clock.Never, End: 90 * 60,
		Charges:     []cluster.Charge{cluster.OnHost(0, "slots", amount.Of(4)), cluster.OnHost(1, "slots", amount.One)},
		Allocations: []job.Allocation{{Host: 0, Slots: 4}, {Host: 1, Slots: 1}},
		Returns:     []cluster.Release{{Host: 0, Resource: "slots", Amount: amount.Of(4)}, {Host: 1, Resource: "slots", Amount: amount.One}},
	}}
	for _, text := range []string{
		"job,user,hosts,time_left\n7,ana,4*a:b,90m",
		"$ bjobs\nJOBID USER STAT TIME_LEFT EXEC_HOST\n7 ana RUN 1:30 L a:a:a:a:b\n8 bo PEND - -",
		`{"RECORDS": [{"JOBID": "7", "USER": "ana", "EXEC_HOST": "4*a:b", "TIME_LEFT": "1:30 L"}]}`,
		"JOBID USER STAT EXEC_HOST\n7 ana RUN 4*a:b\n$ bjobs -o\nJOBID TIME_LEFT\n7 1:30 L",
	} {
		r := readAll(busyHosts, "", text)
		require.Len(t, r.workload, 1, text)
		assert.Equal(t, "ana", r.workload[0].User, text)
		r.workload[0].Record = nil
		assert.Equal(t, want, r.workload, text)
		assert.Empty(t, r.codes(), text)
	}
}

func TestNamesThatBjobsCutAreCompleted(t *testing.T) {
	r := readAll("host max slots\nlong-host-name-1 8 4", "user_groups: {lab: [alexandra]}\nqueues: [{name: interactive}]",
		"JOBID USER STAT QUEUE FROM_HOST EXEC_HOST JOB_NAME SUBMIT_TIME\n7 alexand RUN interactiv h 4*long-host x Mar 2 08:00")
	assert.Equal(t, []any{"alexandra", "interactive", 0}, []any{r.workload[0].User, r.workload[0].Option("-q"), r.workload[0].Allocations[0].Host})
}

func TestJobsGiveBackNoMoreThanIsInUse(t *testing.T) {
	r := readAll(busyHosts, "", "job hosts\n1 3*a\n2 3*a")
	assert.Equal(t, amount.One, r.workload[1].Returns[0].Amount)
	assert.Equal(t, []string{"over-held"}, r.codes())
}

func TestFaultsOfAWorkload(t *testing.T) {
	for row, want := range map[string]string{
		"1,a,soon,": "bad-time", "1,a,,much": "not-a-number", "1,,,": "no-hosts", "1,0*a,,": "bad-hosts",
		"1,z,,": "unknown-host", "...": "partial",
	} {
		assert.Equal(t, []string{want}, readAll(busyHosts, "", "job,hosts,time_left,mem\n"+row).codes(), row)
	}
}

func (r *reading) written() (hosts, rules, workload string) {
	writer := NewReducer(r.read)
	return writer.Text(r.read[0], nil), writer.Text(r.read[1], nil), writer.Text(r.read[2], nil)
}

func TestWhatIsWrittenIsReadBackAndHasNoChatter(t *testing.T) {
	log, err := os.ReadFile("../../testdata/recorded/rules/s1-backlog.txt")
	require.NoError(t, err)
	first := readAll(string(log), "Begin Limit\nNAME = cap\nPER_USER = all\nPER_HOST = fat\nMEM = 50%\nEnd Limit\n"+
		"NAME USERS QUEUES SLOTS\nuse ana - 3/9\nAPPLICATION NAME: mpi\nRES_REQ: ssd\nGPU_REQ: num=2/task:mode=shared\nPRE_EXEC: x\n"+
		"RSVID TYPE USER NCPUS RSV_HOSTS TIME_WINDOW\nr user ana 0/1 n01:0/1 1:0-2:0\nNAME TYPE HOSTS\ne rack n01", "")
	hosts, rules, workload := first.written()
	assert.NotContains(t, hosts+rules+workload, "sleep")
	second := readAll(hosts, rules, workload)
	require.Empty(t, second.codes())
	hostsAgain, rulesAgain, workloadAgain := second.written()
	assert.Equal(t, hosts, hostsAgain)
	assert.Equal(t, rules, rulesAgain)
	assert.Equal(t, workload, workloadAgain)
}

func BenchmarkBhosts(b *testing.B) {
	var rows strings.Builder
	rows.WriteString("HOST_NAME          STATUS       JL/U    MAX  NJOBS    RUN  SSUSP  USUSP    RSV\n")
	for i := range 100_000 {
		fmt.Fprintf(&rows, "node%06d         ok              -     64 %6d %6[2]d      0      0      0\n", i, i%65)
	}
	for b.Loop() {
		readAll(rows.String(), "", "")
	}
}
