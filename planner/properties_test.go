package planner_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

// TestMain fixes the seed, so that a run is the same everywhere. Flags on the
// command line still outrank these.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "3000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func checkProperty(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	t.Parallel()
	rapid.Check(t, property)
}

func requireSameAsOracle(t *rapid.T, r request, hosts []host, answer result.Result) {
	if r.allowed() == nil {
		require.Equal(t, result.Rejected, answer.Verdict, "a job with no allowed count is rejected")
		return
	}
	tasks, _ := r.best(hosts)
	require.Equal(t, r.allowed(), counts(answer.Allowed), "the allowed counts")
	require.Equal(t, tasks, answer.Tasks, "the job gets the largest count that can be placed: %s", answer.Summary)
	require.Equal(t, tasks > 0, answer.Verdict == result.Fits)
	for _, plan := range answer.Plans {
		require.Equal(t, plan.Fits, r.legal(hosts, byHost(plan.Placement, len(hosts))) && plan.Placement != nil, "a plan that fits is legal: %+v", plan)
	}
}

func TestPlacementMatchesExhaustiveSearch(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		hosts, r := drawHosts(t), drawRequest(t)
		answer := planner.Plan(r.input(hosts))
		requireSameAsOracle(t, r, hosts, answer)
		_, fewest := r.best(hosts)
		if i := slices.IndexFunc(answer.Plans, func(p result.Plan) bool { return p.Heuristic == "min-hosts" }); i >= 0 && answer.Tasks > 0 && !r.same && !r.oneRack {
			require.Len(t, answer.Plans[i].Placement, fewest, "min-hosts uses the fewest hosts")
		}
	})
}

func TestEverySmallerAllowedCountFits(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		hosts, r := drawHosts(t), drawRequest(t)
		r.low, r.plans = 1, rapid.SampledFrom([]string{"min-hosts", "even", "in-order"}).Draw(t, "heuristic")
		most := planner.Plan(r.input(hosts)).Tasks
		for _, n := range r.allowed() {
			exactly := r
			exactly.low, exactly.high = n, n
			require.Equal(t, n <= most, planner.Plan(exactly.input(hosts)).Verdict == result.Fits, "%d tasks, where the range gets %d", n, most)
		}
	})
}

func TestHeuristicIsTheReasonOnlyWhenAPlacementExists(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		hosts, r := drawHosts(t), drawRequest(t)
		r.plans = rapid.SampledFrom([]string{"even", "in-order"}).Draw(t, "heuristic")
		if answer := planner.Plan(r.input(hosts)); answer.Verdict == result.Pends {
			tasks, _ := r.best(hosts)
			require.Equal(t, tasks > 0, answer.Reason.Code == "heuristic", answer.Summary)
			if tasks, _ = r.best(idle(hosts, true)); answer.Outlook == result.Never {
				require.Zero(t, tasks, "never needs proof")
			}
			requireFreeingSuffices(t, r, hosts, answer)
		}
	})
}

func TestPendsAreExplainedTruly(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		hosts, r := drawHosts(t), drawRequest(t)
		in := r.input(hosts)
		answer := planner.Plan(in)
		checkFixes(t, planner.Load(in), answer)
		if answer.Verdict == result.Rejected {
			require.NotEmpty(t, answer.Fixes, "a rejected job gets a fix")
		}
		if answer.Verdict != result.Pends {
			return
		}
		outlook := result.Never
		if tasks, _ := r.best(idle(hosts, false)); tasks > 0 {
			outlook = result.Waits
		} else if tasks, _ := r.best(idle(hosts, true)); tasks > 0 {
			outlook = result.ClosedHosts
		}
		require.Equal(t, outlook, answer.Outlook)
		require.NotContains(t, answer.Summary+answer.OutlookText, "%!", "a sentence is whole")

		var grouped, all []string
		for i := range hosts {
			all = append(all, fmt.Sprint("h", i))
		}
		for _, group := range answer.Groups {
			grouped = append(grouped, group.Hosts...)
		}
		require.ElementsMatch(t, all, grouped, "every host is in exactly one group")
		if slices.ContainsFunc(hosts, func(h host) bool { return h.status == "ok" && h.slots > 0 }) {
			require.NotEmpty(t, answer.Fixes, "there is a fix whenever a host can take a task")
		}
		if requireFreeingSuffices(t, r, hosts, answer); outlook == result.Waits {
			require.Equal(t, fewestToFree(r, hosts), freedSlots(answer), "it frees the fewest slots")
		}
	})
}

func requireFreeingSuffices(t *rapid.T, r request, hosts []host, answer result.Result) {
	require.Equal(t, answer.Outlook == result.Waits, answer.FreeUp != nil, "a job that waits is told what to free")
	freed := slices.Clone(hosts)
	for _, release := range answer.FreeUp {
		h := &freed[release.Host[1]-'0']
		h.slots, h.mem = h.slots+release.Slots, h.mem+int(release.Resources["mem"])
		require.True(t, h.slots <= h.maxSlots && h.mem <= h.maxMem, "only what is in use can be freed")
	}
	if answer.FreeUp != nil {
		require.Equal(t, result.Fits, planner.Plan(r.input(freed)).Verdict, "freeing %v makes it fit", answer.FreeUp)
	}
}

func fewestToFree(r request, hosts []host) int {
	fewest := 1 << 20
	r.placements(idle(hosts, false), r.allowed()[0], func(tasks []int) {
		slots := 0
		for i, n := range tasks {
			switch {
			case n > 0 && r.exclusive:
				slots += hosts[i].maxSlots - hosts[i].slots
			case n > 0 && r.fullLast:
				slots += max(0, max(n, r.ptile)*r.slotsEach-hosts[i].slots)
			default:
				slots += max(0, n*r.slotsEach-hosts[i].slots)
			}
		}
		fewest = min(fewest, slots)
	})
	return fewest
}

func TestLimitsAndHostsTogetherBoundARange(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		hosts, r := drawHosts(t), drawRequest(t)
		draw := func(label string, least int) int { return rapid.IntRange(least, 16).Draw(t, label) }
		child, sibling, quota, queue, memory, mine, theirs := draw("child", 0), draw("sibling", 0), draw("quota", 0), draw("queue", 0), draw("memory", 0), draw("mine", 1)/4+1, draw("theirs", 1)/4+1
		parent, project := child+sibling, rapid.SampledFrom([]string{"p/a", "p/b"}).Draw(t, "project")
		r.queueHosts, r.memoryCap = rapid.IntRange(1, 4).Draw(t, "host limit"), memory
		// The user holds some in p/a, and someone else some in p/b, which has no share of its own.
		own := map[string]int{"p/a": child - mine, "p/b": sibling - theirs}[project]
		r.taskLimit = max(0, min(own, parent-mine-theirs, quota-mine, queue-mine))
		in := r.input(hosts)
		in.Job, in.User = in.Job+" -P "+project, "me"
		in.Policy = fmt.Sprintf("cluster_admins: [me]\nqueues: [{name: q, host_limit: %d, share: {slots: %d}}]\nprojects:\n", r.queueHosts, queue) +
			fmt.Sprintf("- {path: p, share: {slots: %d, mem: %d}, member_quota: {slots: %d}}\n- {path: p/a, share: {slots: %d}}\n- {path: p/b}", parent, memory, quota, child)
		in.Workload = fmt.Sprintf("job user project queue hosts\n1 me p/a q %d*far\n2 you p/b other %d*far", mine, theirs)
		answer := planner.Plan(in)
		requireSameAsOracle(t, r, hosts, answer)
		checkFixes(t, planner.Load(in), answer)
	})
}

// submission is one job of a drawn forecast. Times are in hours.
type submission struct {
	tasks, hours int
	options      string
	queue        string
}

func drawForecast(t *rapid.T) (planner.Input, []int, []submission) {
	sizes := rapid.SliceOfN(rapid.IntRange(1, 6), 1, 4).Draw(t, "hosts")
	in := planner.Input{Hosts: "host maxslots slots maxmem mem\n", Workload: "job hosts time_left\n"}
	in.Policy = "queues: [{name: plain}, {name: books, reserve: true}, {name: capped, share: {slots: 4}}, {name: both, reserve: true, share: {slots: 4}}]"
	in.Settings = map[string]string{"dialect": rapid.SampledFrom([]string{"xce", "lsf"}).Draw(t, "dialect"), "reserve": "task"}
	for i, size := range sizes {
		used := rapid.IntRange(0, size).Draw(t, "used")
		in.Hosts += fmt.Sprintf("h%d %d %d 8 8\n", i, size, size-used)
		if used > 0 {
			in.Workload += fmt.Sprintf("r%d %d*h%d %dh\n", i, used, i, rapid.IntRange(1, 4).Draw(t, "left"))
		}
	}
	jobs := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) submission {
		return submission{
			rapid.IntRange(1, 7).Draw(t, "tasks"), rapid.IntRange(1, 5).Draw(t, "hours"),
			rapid.SampledFrom([]string{"", "", "span[hosts=1]", "span[ptile=2]", "rusage[mem=3]", "order[slots]"}).Draw(t, "request"),
			rapid.SampledFrom([]string{"plain", "plain", "books", "books", "capped", "both"}).Draw(t, "queue"),
		}
	}), 1, 10).Draw(t, "jobs")
	in.Job = jobText(jobs)
	return in, sizes, jobs
}

func jobText(jobs []submission) string {
	var lines []string
	for _, j := range jobs {
		lines = append(lines, fmt.Sprintf("bsub -n %d -W %d:00 -q %s -R '%s'", j.tasks, j.hours, j.queue, j.options))
	}
	return strings.Join(lines, "\n")
}

func TestForecastNeverOverCommits(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		in, sizes, jobs := drawForecast(t)
		f := planner.Load(in).Forecast(in.Job)
		require.Equal(t, f, planner.Load(in).Forecast(in.Job), "a forecast is deterministic")
		for now := int64(0); now < 60*3600; now += 3600 {
			slots, memory, queues := make([]int, len(sizes)), make([]int, len(sizes)), map[string]int{}
			for _, running := range f.Running {
				if now < *running.End {
					slots[running.Placement[0].Host[1]-'0'] += running.Placement[0].Tasks
				}
			}
			for i, j := range f.Jobs {
				require.Equal(t, j.Verdict == result.Pends, j.Reason != nil, "a job that pends has a reason")
				if j.Start == nil || now < *j.Start || now >= *j.End {
					continue
				}
				queues[j.Queue] += j.Tasks
				for h, tasks := range byHost(j.Placement, len(sizes)) {
					if slots[h] += tasks; strings.Contains(jobs[i].options, "mem") {
						memory[h] += 3 * tasks
					}
				}
			}
			for h, size := range sizes {
				require.True(t, slots[h] <= size && memory[h] <= 8, "h%d is over-committed at %d", h, now)
			}
			require.LessOrEqual(t, max(queues["capped"], queues["both"]), 4, "a queue holds at most its share")
		}
	})
}

func TestBackfillNeverDelaysABooking(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		in, _, jobs := drawForecast(t)
		ahead := rapid.IntRange(1, len(jobs)).Draw(t, "reserving")
		for i := range ahead {
			jobs[i].queue = "books"
		}
		snapshot := planner.Load(in)
		alone, followed := snapshot.Forecast(jobText(jobs[:ahead])).Jobs, snapshot.Forecast(jobText(jobs)).Jobs
		for i := range ahead {
			require.Equal(t, alone[i].Start, followed[i].Start, "later jobs do not move job %d", i+1)
		}
	})
}

// A cycle skips jobs that cannot have become feasible. A select on slots turns that off.
func TestSkippingJobsChangesNoStart(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		in, _, jobs := drawForecast(t)
		snapshot := planner.Load(in)
		quick := snapshot.Forecast(in.Job).Jobs
		for i := range jobs {
			jobs[i].options += " select[slots>=0]"
		}
		for i, thorough := range snapshot.Forecast(jobText(jobs)).Jobs {
			require.Equal(t, thorough.Start, quick[i].Start, "job %d", i+1)
			if waits := snapshot.Plan(jobText(jobs[i : i+1])); waits.Verdict == result.Fits || waits.Outlook == result.Waits {
				require.NotNil(t, thorough.Start, "job %d fits on idle hosts, so it starts in the end", i+1)
			}
		}
	})
}

func TestAdviceWasSimulated(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		in, _, _ := drawForecast(t)
		snapshot := planner.Load(in)
		for i, j := range snapshot.Forecast(in.Job).Jobs {
			for _, advice := range j.Advice {
				require.True(t, j.Start == nil || advice.Start < *j.Start, "advice starts the job sooner")
				if advice.Job != "" {
					require.Equal(t, &advice.Start, snapshot.Forecast(advice.Job).Jobs[i].Start, advice.Text)
				}
			}
		}
	})
}
