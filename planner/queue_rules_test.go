package planner_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

const twoIdleHosts = "host maxslots slots\nn01 8 8\nn02 8 8\n"

func queueSection(lines string) string {
	return "Begin Queue\nQUEUE_NAME = q\n" + lines + "\nEnd Queue\n"
}

func queueRecord(name, lines string) string {
	return "QUEUE: " + name + "\n" + lines + "\nUSERS: all\n"
}

// uncheckedRules leaves out the queue's status, which no section of lsb.queues gives.
func uncheckedRules(r result.Result) []string {
	return slices.DeleteFunc(r.Unchecked, func(name string) bool { return strings.HasPrefix(name, "STATUS") })
}

func TestAUserNeedsAShare(t *testing.T) {
	const groups = "$ bugroup -w\nGROUP_NAME USERS\nlab ana\nall_labs lab/\nothers_lab cy\n$ cat rules\n"
	for _, c := range []struct {
		shares, user, groups string
		verdict              result.Verdict
		unchecked            []string
	}{
		{"[bo, 1] [default, 1]", "", "", result.Fits, nil},
		{"[bo, 1] [others, 1]", "ana", groups, result.Fits, nil},
		{"[ana, 1]", "ana", "", result.Fits, nil},
		{"[lab, 1]", "ana", groups, result.Fits, nil},
		{"[lab@, 1]", "ana", groups, result.Fits, nil},
		{"[all_labs/, 1]", "ana", groups, result.Fits, nil},
		{"[bo, 1] [others_lab, 1]", "ana", groups, result.Rejected, nil},
		{"[lab@, 1]", "admin", groups, result.Rejected, nil},
		{"[lab, 1]", "", groups, result.Fits, []string{"access"}},
		{"[lab, 1]", "ana", "", result.Fits, []string{"access"}},
		{"[unlisted@, 1]", "ana", groups, result.Fits, []string{"access"}},
		{"[bo, 1] [def", "ana", groups, result.Fits, []string{"USER_SHARES of queue q"}},
	} {
		for _, rules := range []string{
			queueSection("ADMINISTRATORS = admin\nFAIRSHARE = USER_SHARES[" + c.shares + "]"),
			queueRecord("q", "ADMINISTRATORS: admin\nUSER_SHARES:  "+c.shares),
		} {
			in := planner.Input{Job: "bsub -q q", Hosts: twoIdleHosts, User: c.user, Policy: c.groups + rules}
			r := planner.Plan(in)
			assert.Equal(t, c.verdict, r.Verdict, "%s in %s", c.user, rules)
			assert.ElementsMatch(t, c.unchecked, uncheckedRules(r), "%s in %s", c.user, rules)
		}
	}
}

func TestKeywordsOfAQueue(t *testing.T) {
	plan := func(lines string) result.Result {
		return planner.Plan(planner.Input{Job: "bsub -q q -Is sh", Hosts: twoIdleHosts, Policy: queueSection(lines)})
	}
	assert.Equal(t, result.Rejected, plan("INTERACTIVE = n").Verdict)
	for lines, unchecked := range map[string][]string{
		"CPU_TIME_FACTOR = 0\nAPS_PRIORITY = WEIGHT[[MEM, 1]]\nJOB_CWD = /x\nELIGIBLE_PEND_TIME_LIMIT = 9": nil,
		"INTERACTIVE = Y":     nil,
		"INTERACTIVE = MAYBE": {"INTERACTIVE of queue q"},
		"#if time(8:00-9:00)\nFAIRSHARE = USER_SHARES[[bo, 1]]\n#endif":      {"USER_SHARES of queue q"},
		"#if time(8:00-9:00)\nFAIRSHARE = USER_SHARES[[default, 1]]\n#endif": nil,
	} {
		r := plan(lines)
		assert.Equal(t, result.Fits, r.Verdict, lines)
		assert.ElementsMatch(t, unchecked, uncheckedRules(r), lines)
	}
}

func TestAnyHostMayBeInAQueuesUnknownGroup(t *testing.T) {
	plan := func(job, hosts string) result.Result {
		queues := queueRecord("q", "HOSTS: "+hosts) + queueRecord("other", "HOSTS: gone/")
		return planner.Plan(planner.Input{Job: "bsub -q q " + job, Hosts: twoIdleHosts, Policy: queues})
	}
	for hosts, tasks := range map[string]int{"gone/": 16, "n01 gone/+2": 16, "gone/ ~n01": 8, "n01 ~gone/": 8} {
		r := plan("-n 1,99", hosts)
		assert.Equal(t, tasks, r.Tasks, hosts)
		assert.Contains(t, r.Summary, "Not checked: gone", hosts)
	}
	assert.Equal(t, result.Fits, plan("-m n02", "n01 gone/").Verdict)
	assert.Equal(t, result.Unknown, plan("-n 99", "gone/").Outlook)
	assert.Equal(t, result.Pends, plan("-m gone/", "gone/").Verdict)

	fixes := plan("-n 16", "n01").Fixes
	require.NotEmpty(t, fixes)
	for _, fix := range fixes {
		assert.NotContains(t, fix.Job, "other")
	}
}

func TestAFixKeepsTheMarksInAQuotedWordOfTwoLines(t *testing.T) {
	const options = " -J \"x\n\" -o \"9’\""
	fixes := planner.Plan(planner.Input{Job: "bsub -n 17" + options, Hosts: twoIdleHosts}).Fixes
	require.NotEmpty(t, fixes)
	assert.Equal(t, "bsub -n 16"+options, fixes[0].Job)
}
