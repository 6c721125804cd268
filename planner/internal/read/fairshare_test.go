package read

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/renamer"
	"github.com/spanplan/spanplan/planner/internal/source"
)

const (
	sharedQueue = `QUEUE: normal
PRIO NICE STATUS MAX
 40 0 Open:Active -
SCHEDULING POLICIES:  FAIRSHARE  BACKFILL
USER_SHARES:  [fluids, 60] [default, 5]

SHARE_INFO_FOR: normal/
 USER/GROUP   SHARES  PRIORITY  STARTED  RESERVED  CPU_TIME  RUN_TIME   ADJUST
evangelina.r     5       1.492      0        0      1804.3        0       0.000
fluids         60       0.213     48       16    421450.8    21540       0.000
`
	fluidsTable = `
SHARE_INFO_FOR: normal/fluids/
 USER/GROUP   SHARES  PRIORITY  STARTED  RESERVED  CPU_TIME  RUN_TIME   ADJUST
ana             4       0.017     48        0    412330.6    21540       0.000
`
	recordEnd = "\nUSERS: all\nHOSTS: all\n"
	topOnly   = "$ bqueues -l\n" + sharedQueue + recordEnd
	wholeTree = "$ bqueues -r\n" + sharedQueue + fluidsTable + recordEnd
	partition = "$ bhpart -r\nHOST_PARTITION_NAME: fast\nHOSTS: n1\n\nSHARE_INFO_FOR: fast/\n" +
		" USER/GROUP SHARES PRIORITY STARTED RESERVED CPU_TIME RUN_TIME\nana 3 0.1 2 0 9.5 60\n"
)

func queueSection(name, lines string) string {
	return "$\nBegin Queue\nQUEUE_NAME = " + name + "\n" + lines + "\nEnd Queue\n"
}

func parameters(lines string) string { return "$\nBegin Parameters\n" + lines + "\nEnd Parameters\n" }

// rulesAndReduced reads a text, and also gives it as a capture would keep it.
func rulesAndReduced(t *testing.T, text string, rename *renamer.Renamer) (*policy.Policy, string) {
	t.Helper()
	var report source.Report
	texts := []*Text{Read(source.Policy, text, source.Bounds{})}
	p := Policy(Settled(Merge(texts, source.Bounds{}, &report), &report), &source.Texts{}, &report)
	require.Empty(t, report.Errors(), text)
	reducer := NewReducer(texts)
	reducer.Rename = rename
	return p, reducer.Text(texts[0], nil)
}

// bothPolicies gives that of a text, and that of its reduced form.
func bothPolicies(t *testing.T, text string) []*policy.Policy {
	t.Helper()
	whole, reduced := rulesAndReduced(t, text, nil)
	again, _ := rulesAndReduced(t, reduced, nil)
	return []*policy.Policy{whole, again}
}

// accountsText writes each account as name:shares, with any printed use and the accounts within it.
func accountsText(accounts []*policy.ShareAccount) string {
	var words []string
	for _, a := range accounts {
		word := fmt.Sprint(a.Name, phrase.If(a.EachMember, "@:", ":"), a.Shares)
		if a.Printed {
			word += fmt.Sprint("=", a.Started, ",", a.CPUTime, ",", a.RunTime)
		}
		if a.Within != nil {
			word += "(" + accountsText(a.Within) + ")"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestShareTrees(t *testing.T) {
	const top = "evangelina.r:5=0,1804.3,0 fluids:60=48,421450.8,21540"
	const divided = top + "(ana:4=48,412330.6,21540) default:5"
	const groups = "$\nBegin UserGroup\nGROUP_NAME GROUP_MEMBER USER_SHARES\n" +
		"fluids (ana fluids) ([ana, 4] [fluids, 1])\nEnd UserGroup\n"
	for name, c := range map[string]struct{ text, want string }{
		"-l":          {topOnly, top + " default:5"},
		"-r":          {wholeTree, divided},
		"-r, then -l": {wholeTree + topOnly, divided},
		"bugroup -l": {topOnly + "$ bugroup -l\nGROUP_NAME: lab\nUSERS: cy\n\nGROUP_NAME:  fluids\nUSERS:  ana bo\n" +
			"SHARES:  [ana, 4]\n     [others, 1]\n", top + "(ana:4 others:1) default:5"},
		"a group within itself": {topOnly + groups, top + "(ana:4 fluids:1) default:5"},
		"volclava": {"QUEUE: normal\nSCHEDULING POLICIES:  FAIRSAHRE\nUSER_SHARES:  [ana,10][chem@,20]\n\n" +
			"SHARE_INFO_FOR: normal/\nUSER/GROUP SHARES PRIORITY STARTED CPU_TIME RUN_TIME \n ana 10 0.256 12 0.0 82 \n" +
			recordEnd, "ana:10=12,0,82 chem@:20"},
		"a file's shares": {wholeTree + queueSection("normal", "FAIRSHARE = USER_SHARES[[fluids, 9] [default, 2]]"),
			"fluids:9=48,421450.8,21540(ana:4=48,412330.6,21540) default:2 evangelina.r:2=0,1804.3,0"},
		"bhpart": {queueSection("normal", "") + partition, "ana:3=2,9.5,60"},
		"HostPartition": {queueSection("normal", "") + partition + "$\nBegin HostPartition\nHPART_NAME = fast\n" +
			"HOSTS = all\nUSER_SHARES = [ana, 7] [others, 1]\nEnd HostPartition\n", "ana:7=2,9.5,60 others:1"},
	} {
		for _, p := range bothPolicies(t, c.text) {
			require.NotNil(t, p.Queue("normal").Fairshare, name)
			assert.Equal(t, c.want, accountsText(p.Queue("normal").Fairshare.Accounts), name)
		}
	}
}

func TestJoinedQueuesHaveOneTreeWithTheHoldersFactors(t *testing.T) {
	const printed = "USER_SHARES: [default, 1]\nFAIRSHARE_QUEUES: normal short\n"
	for _, queues := range []string{
		queueSection("short", "") + queueSection("normal",
			"FAIRSHARE = USER_SHARES[[default,1]]\nFAIRSHARE_QUEUES = short\nDISPATCH_ORDER = QUEUE\nRUN_JOB_FACTOR = 1"),
		"QUEUE: short\n" + printed + "QUEUE: normal\n" + printed + "DISPATCH_ORDER: QUEUE\nRUN_JOB_FACTOR: 1\n",
	} {
		text := queues + "$ bparams -a\nRUN_JOB_FACTOR = 9\nCPU_TIME_FACTOR = 0\nHIST_HOURS = 2 (hours)\n" +
			"ABS_RUNLIMIT = Y\nMAX_USER_PRIORITY = 100\nJOB_PRIORITY_OVER_TIME = -1/-1\n"
		for _, p := range bothPolicies(t, text) {
			tree := p.Queue("normal").Fairshare
			assert.Same(t, tree, p.Copy().Queue("short").Fairshare)
			assert.True(t, tree.QueuesFirst)
			assert.Equal(t, policy.ShareFactors{RunTime: 0.7, RunJob: 1, History: 2 * clock.Hour}, tree.Factors)
			assert.Equal(t, []any{true, 100, 0}, []any{p.AbsoluteRunLimits, p.MaxUserPriority, len(p.NotSimulated)})
		}
	}
}

func TestTheUsersOfATreeAreRenamed(t *testing.T) {
	p, _ := rulesAndReduced(t, wholeTree, nil)
	assert.Equal(t, []string{"evangelina.r", "ana"}, p.Users())
	_, reduced := rulesAndReduced(t, wholeTree, renamer.New(nil))
	renamed, _ := rulesAndReduced(t, reduced, nil)
	assert.Regexp(t, `^name\d:5=0,1804.3,0 name\d:60=48,421450.8,21540\(name\d:4=48,412330.6,21540\) default:5$`,
		accountsText(renamed.Queues[0].Fairshare.Accounts))
}

func TestWhatIsNotSimulatedIsNamed(t *testing.T) {
	plain := queueSection("q", "")
	for text, want := range map[string]string{
		queueSection("q", "APS_PRIORITY = WEIGHT[[JPRIORITY, 1]]"):                  "absolute priority scheduling (APS)",
		queueSection("q", "PREEMPTION = PREEMPTIVE[low]"):                           "preemption",
		queueSection("q", "PLAN = N\nPREEMPTION = PREEMPTABLE"):                     "",
		"QUEUE: q\nSCHEDULING POLICIES: PREEMPTIVE\n":                               "preemption",
		plain + parameters("ALLOCATION_PLANNER = Y"):                                "plan-based scheduling",
		plain + parameters("JOB_PRIORITY_OVER_TIME = 3/20"):                         "job priority escalation",
		plain + "Begin ServiceClass\nNAME = a\nEnd ServiceClass\n":                  "service classes (SLA)",
		plain + "$ bresources -g\nPOOL_NAME TYPE STATUS TOTAL\nfast slots ok 512\n": "guaranteed pools",
		plain + partition + "\nHOST_PARTITION_NAME: slow\nHOSTS: n2\n":              "host partitions",
	} {
		for _, p := range bothPolicies(t, text) {
			assert.Equal(t, want, strings.Join(append(p.NotSimulated, p.Queues[0].NotSimulated...), ", "), text)
		}
	}
}

func TestReservationAndBackfill(t *testing.T) {
	resources := queueSection("q", "RESOURCE_RESERVE = MAX_RESERVE_TIME[9]\nSLOT_RESERVE = MAX_RESERVE_TIME[9]")
	for text, want := range map[string][3]bool{
		resources: {true, true, false},
		resources + parameters("ALLOCATION_PLANNER = Y"):            {},
		queueSection("q", "BACKFILL = N"):                           {},
		queueSection("q", "BACKFILL = y"):                           {false, false, true},
		"QUEUE: q\nMaximum resource reservation time: 60 seconds\n": {true, true, false},
		topOnly + "Maximum slot reservation time: 60 seconds\n":     {true, false, true},
	} {
		for _, p := range bothPolicies(t, text) {
			q := p.Queues[0]
			assert.Equal(t, want, [3]bool{q.Reserve, q.ReservesMemory, q.Backfill}, text)
		}
	}
}

func TestAWindowWithoutAStatusNeedsAClock(t *testing.T) {
	for text, want := range map[string]struct {
		needsClock bool
		notChecked []string
	}{
		topOnly + "DISPATCH_WINDOW: 20:00-8:00\n":                    {false, nil},
		queueSection("normal", "DISPATCH_WINDOW = 20-8"):             {true, []string{"STATUS"}},
		topOnly + queueSection("normal", "DISPATCH_WINDOW = 20-8"):   {true, nil},
		topOnly + queueSection("normal", "DISPATCH_WINDOW = nights"): {false, []string{"DISPATCH_WINDOW"}},
	} {
		p, _ := rulesAndReduced(t, text, nil)
		assert.Equal(t, want.needsClock, p.Queues[0].WindowNeedsClock, text)
		assert.Equal(t, want.notChecked, p.Queues[0].NotChecked, text)
	}
}
