package planner_test

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

// asker plans the lines of an answer of Available, each after the typed jobs that go first.
type asker struct {
	require.TestingT
	snapshot *planner.Snapshot
	before   string
}

func (a asker) plan(line string) result.Result { return a.snapshot.Briefly().Plan(a.before + line) }

func (a asker) startsNow(line string) bool {
	r := a.plan(line)
	return r.Verdict == result.Fits && secondsOrNone(r.Start) == 0
}

func (a asker) mayEverStart(line string) bool {
	r := a.snapshot.WithoutTimes().Briefly().Plan(a.before + line)
	return r.Verdict == result.Fits || (r.Verdict == result.Pends && r.Outlook != result.Never)
}

func replacing(line, pattern, by string) string {
	return regexp.MustCompile(pattern).ReplaceAllString(line, by)
}

// oneMore gives, for each figure that is there, its line and the same with one more of its measure.
func oneMore(s result.Sizes) (lines [][2]string) {
	add := func(size *result.Size, pattern, format string, each int) {
		if size != nil {
			lines = append(lines, [2]string{size.Job, replacing(size.Job, pattern, fmt.Sprintf(format, (size.Most+1)*each))})
		}
	}
	add(s.Tasks, `-n \d+`, "-n %d", 1)
	add(s.OneHost, `-n \d+`, "-n %d", 1)
	add(s.Mem, `mem=\d+[MG]B`, "mem=%dMB", 1)
	add(s.GPUs, `num=\d+`, "num=%d", 1)
	if s.WholeHosts != nil {
		ptile, _ := strconv.Atoi(replacing(s.WholeHosts.Job, `.*ptile=(\d+).*`, "$1"))
		add(s.WholeHosts, `-n \d+`, "-n %d", ptile)
	}
	return lines
}

func (a asker) checkSizes(q result.AvailableQueue) (figures int) {
	for _, lines := range oneMore(q.Now) {
		require.True(a, a.startsNow(lines[0]), "starts now: %s", lines[0])
		require.False(a, a.startsNow(lines[1]), "also starts now: %s", lines[1])
		figures++
	}
	for _, lines := range oneMore(q.Ever) {
		require.True(a, a.mayEverStart(lines[0]), "can start: %s", lines[0])
		require.False(a, a.mayEverStart(lines[1]), "can also start: %s", lines[1])
	}
	return figures
}

func (a asker) checkCell(cell result.Cell) {
	r := a.plan(cell.Job)
	requireSameTime(a, r.Timing, cell.Timing, cell.Job)
	require.Equal(a, r.Verdict == result.Rejected, cell.Prospect == result.IsRefused, cell.Job)
	require.Equal(a, r.Outlook == result.Never, cell.Prospect == result.CannotStart, cell.Job)
}

// check takes one queue, as planning every line of all of them would be slow.
func (a asker) check(t *rapid.T, narrowing string) (figures int) {
	answer := a.snapshot.Available(a.before + narrowing)
	require.NotEmpty(a, answer.Queues, answer.Summary)
	q := oneOf(t, answer.Queues...)
	for range 6 {
		a.checkCell(oneOf(t, q.Waits...))
	}
	if q.Now.Tasks == nil && q.Ever.Tasks != nil && !strings.Contains(narrowing, "block") {
		one := replacing(q.Ever.Tasks.Job, `-n \d+`, "-n 1")
		require.False(a, a.startsNow(one), "starts now, though nothing is said to: %s", one)
	}
	return a.checkSizes(q)
}

// checkSome is for a property that is too slow for all the draws of checkProperty.
func checkSome(t *testing.T, property func(draw *rapid.T, check require.TestingT)) {
	t.Helper()
	t.Parallel()
	draws := 40
	if testing.Short() {
		draws = 15
	}
	for seed := range draws {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			rapid.Custom(func(draw *rapid.T) bool {
				property(draw, t)
				return true
			}).Example(seed)
		})
	}
}

func drawNarrowing(t *rapid.T) string {
	return "bsub -n 3 " + oneOf(t, "", "-W 20", "-W 90", "-R span[hosts=1]", "-R span[ptile=2] -W 30", "-R rusage[mem=1500]")
}

func TestWhatIsAvailableBehindABacklogIsWhatPlanGives(t *testing.T) {
	figures := 0
	checkSome(t, func(t *rapid.T, check require.TestingT) {
		in := drawSmallSite(t).input()
		in.User = oneOf(t, logUsers...)
		figures += asker{TestingT: check, snapshot: planner.Load(in)}.check(t, drawNarrowing(t))
	})
	assert.Positive(t, figures)
}

func TestWhatIsAvailableBehindBookingsIsWhatPlanGives(t *testing.T) {
	checkSome(t, func(t *rapid.T, check require.TestingT) {
		in, _, jobs := drawForecast(t)
		a := asker{TestingT: check, snapshot: planner.Load(in), before: jobText(jobs) + "\n"}
		a.check(t, "bsub -n 1 "+oneOf(t, "-W 5", "-W 60", "-W 30 -R span[hosts=1]"))
	})
}

func TestWhatIsAvailableOnATableIsWhatPlanGives(t *testing.T) {
	checkSome(t, func(t *rapid.T, check require.TestingT) {
		hosts := "host maxslots slots maxmem mem maxgpus gpus\n"
		for i := range drawInt(t, 1, 5) {
			slots, gpus := oneOf(t, 4, 8, 8, 16), oneOf(t, 0, 0, 4)
			hosts += fmt.Sprintf("n%d %d %d %dG %dM %d %d\n",
				i, slots, drawInt(t, 0, slots), 4*slots, drawInt(t, 0, 4096*slots), gpus, drawInt(t, 0, gpus))
		}
		policy := "queues:\n  - {name: any}\n  - {name: wide, task_limit: [2, 2, 20], exclusive: false}\n" +
			"  - {name: small, slots_per_user: 6, host_limit: 2, run_limit: 2h}\n"
		in := planner.Input{Hosts: hosts, Policy: oneOf(t, "", policy), User: "ana"}
		in.Settings = map[string]string{"dialect": oneOf(t, "lsf", "xce"), "unit": "MB"}
		narrowing := oneOf(t, drawNarrowing(t), "bsub -R span[block=2]", "bsub -gpu num=1:mode=exclusive_process")
		asker{TestingT: check, snapshot: planner.Load(in)}.check(t, narrowing)
	})
}

const mixedHosts = "host maxslots slots\nfat 32 32\nn[1-3] 8 8\nbusy 8 7\n"

func TestWholeHostsComeInTheFormThatTheQueueTakes(t *testing.T) {
	policy := "queues:\n  - {name: whole}\n  - {name: shared, exclusive: false}\n"
	a := planner.Load(planner.Input{Hosts: mixedHosts, Policy: policy}).Available("")
	assert.Equal(t, "bsub -n 32 -R 'span[ptile=8]' -q whole -x", a.Queues[0].Now.WholeHosts.Job)
	assert.Equal(t, result.Size{
		Most: 3, Job: "bsub -n 24 -R 'select[maxslots==8] span[ptile=8]' -q shared", Text: "3 whole hosts of 8 slots",
	}, *a.Queues[1].Now.WholeHosts)
	assert.Equal(t, 4, a.Queues[1].Ever.WholeHosts.Most)
}

func TestQueuesThatRefuseOrAreNotSuggestedAreLeftOut(t *testing.T) {
	policy := "queues:\n  - {name: open, run_limit: 1h}\n  - {name: staff, users: [root]}\n  - {name: rush, suggest: false}\n"
	snapshot := planner.Load(planner.Input{Hosts: mixedHosts, Policy: policy, User: "ana"})
	a := snapshot.Available("")
	require.Len(t, a.Queues, 1)
	assert.Equal(t, "open", a.Queues[0].Name)
	require.Len(t, a.LeftOut, 1)
	assert.Equal(t, "staff", a.LeftOut[0].Name)
	assert.Equal(t, "rush", snapshot.Available("bsub -q rush").Queues[0].Name)
	assert.Equal(t, "No queue takes such a job from ana.", snapshot.Available("bsub -W 90").Summary)
}

func TestSizesThatAreNotKnownAreAbsent(t *testing.T) {
	q := planner.Load(planner.Input{Hosts: "host slots\na 4\nb 2\n"}).Available("").Queues[0]
	assert.Equal(t, 6, q.Now.Tasks.Most)
	assert.Equal(t, result.Sizes{}, q.Ever)
	assert.Nil(t, q.Now.Mem)
	assert.Nil(t, q.Now.WholeHosts)
	assert.Equal(t, result.MayStart, q.Waits[len(q.Waits)-1].Prospect)
}

func TestAPlainTableHasNowLaterAndNever(t *testing.T) {
	policy := "queues:\n  - {name: day, run_limit: 2h}\n"
	snapshot := planner.Load(planner.Input{Hosts: "host maxslots slots\na 8 3\n", Policy: policy})
	var labels []string
	for _, cell := range snapshot.Available("").Queues[0].Waits[:4] {
		labels = append(labels, cell.Label)
	}
	assert.Equal(t, []string{"now", "now", "later", "later"}, labels)
	assert.Equal(t, "never", snapshot.Available("bsub -R select[maxslots>8]").Queues[0].Waits[0].Label)
}

func TestWhatCannotBeNarrowedSaysWhy(t *testing.T) {
	snapshot := planner.Load(planner.Input{Hosts: mixedHosts})
	assert.Contains(t, snapshot.Available("bsub -R '1*{span[hosts=1]} + 2*{span[ptile=1]}'").Summary, "compound request")
	assert.Contains(t, snapshot.Available("qsub -pe smp 4 job.sh").Summary, "not qsub's")
	assert.Contains(t, snapshot.Available("bsub -R 'span[ptile=]'").Summary, "Cannot read the input")
	assert.Contains(t, planner.Load(planner.Input{}).Available("").Summary, "we need the hosts")
}

func TestAvailableStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := planner.Load(planner.Input{Hosts: mixedHosts}).AvailableContext(ctx, "", planner.AvailableParts{})
	require.ErrorIs(t, err, context.Canceled)
}

func TestAskingForACellKeepsTheRestOfTheText(t *testing.T) {
	snapshot := planner.Load(planner.Input{Hosts: mixedHosts})
	line := "bsub -n 16 -R 'span[hosts=1]' -W 1:00"
	for text, want := range map[string]string{
		"":                                      line,
		"bsub -n 2 -R span[hosts=1] -o out ./a": "bsub -W 1:00 -n 16 -R span[hosts=1] -o out ./a",
		"#!/bin/sh\n#BSUB -n 2\n#BSUB -J run\n./a\n":       "#!/bin/sh\n#BSUB -W 1:00\n#BSUB -R \"span[hosts=1]\"\n#BSUB -n 16\n#BSUB -J run\n./a\n",
		"$ date\nMon Mar  2 10:00:00 UTC 2026\n$ bhosts\n": "$ date\nMon Mar  2 10:00:00 UTC 2026\n$ bhosts\n" + line + "\n",
	} {
		assert.Equal(t, want, snapshot.AskingFor(text, line))
	}
}

// In this log a start lifts a dependency, and only the cycle that follows opens a backfill window.
func TestWhatStartsNowCountsEveryCycleOfThisMoment(t *testing.T) {
	log, err := os.ReadFile("testdata/second-cycle.txt")
	require.NoError(t, err)
	in := planner.Input{Hosts: string(log), User: "ana", Settings: map[string]string{"unit": "MB", "reserve": "task"}}
	a := asker{TestingT: t, snapshot: planner.Load(in)}
	q := a.snapshot.Available("bsub -q short -W 20").Queues[0]
	require.NotNil(t, q.Now.Tasks)
	a.checkSizes(q)
}

func TestBackfillIsNoHopeWhereEverySlotRunsAJob(t *testing.T) {
	const queue = "$ bqueues -l\nQUEUE: short\nPRIO STATUS\n 30  Open:Active\nSCHEDULING POLICIES:  BACKFILL\n"
	for hosts, want := range map[string]bool{"host maxslots slots\na 4 0": false, "host maxslots slots\na 4 1": true} {
		answer := planner.Load(planner.Input{Hosts: hosts, Policy: queue}).Available("")
		assert.Equal(t, want, answer.Queues[0].Backfills, hosts)
	}
}
