package planner_test

import (
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

// TestMain fixes the seed, so that a run is the same everywhere. Flags on the
// command line still outrank these.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "250", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	flag.Parse()
	// The tests make much garbage and keep little.
	debug.SetGCPercent(400)
	if testing.Short() {
		_ = flag.Set("rapid.checks", "50")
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
		placement := byHost(plan.Placement, len(hosts))
		legal := plan.Placement != nil && r.legal(hosts, placement)
		require.Equal(t, plan.Fits, legal, "a plan that fits is legal: %+v", plan)
	}
}

func TestPlacementMatchesExhaustiveSearch(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		hosts := drawHosts(t)
		r := drawRequest(t)
		answer := planner.Plan(r.input(hosts))
		requireSameAsOracle(t, r, hosts, answer)
		if answer.Tasks == 0 || r.same || r.oneRack {
			return
		}
		_, fewest := r.best(hosts)
		for _, plan := range answer.Plans {
			if plan.Heuristic == "min-hosts" {
				require.Len(t, plan.Placement, fewest, "min-hosts uses the fewest hosts")
			}
		}
	})
}

func TestEverySmallerAllowedCountFits(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		hosts := drawHosts(t)
		r := drawRequest(t)
		r.low = 1
		r.plans = pick(t, "heuristic", "min-hosts", "even", "in-order")
		most := planner.Plan(r.input(hosts)).Tasks
		for _, n := range r.allowed() {
			exactly := r
			exactly.low = n
			exactly.high = n
			answer := planner.Plan(exactly.input(hosts))
			require.Equal(t, n <= most, answer.Verdict == result.Fits, "%d tasks, where the range gets %d", n, most)
		}
	})
}

func TestHeuristicIsTheReasonOnlyWhenAPlacementExists(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		hosts := drawHosts(t)
		r := drawRequest(t)
		r.plans = pick(t, "heuristic", "even", "in-order")
		answer := planner.Plan(r.input(hosts))
		if answer.Verdict != result.Pends {
			return
		}
		require.Equal(t, r.fits(hosts), answer.Reason.Code == "heuristic", answer.Summary)
		if answer.Outlook == result.Never {
			require.False(t, r.fits(idle(hosts, true)), "never needs proof")
		}
		requireFreeingSuffices(t, r, hosts, answer)
	})
}

func TestPendsAreExplainedTruly(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		hosts := drawHosts(t)
		r := drawRequest(t)
		in := r.input(hosts)
		answer := planner.Plan(in)
		checkFixes(t, planner.Load(in), answer)
		if answer.Verdict == result.Rejected {
			require.NotEmpty(t, answer.Fixes, "a rejected job gets a fix")
		}
		if answer.Verdict != result.Pends {
			return
		}
		require.Equal(t, outlookOf(r, hosts), answer.Outlook)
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
			require.NotEmpty(t, slices.Concat(answer.Fixes, answer.LaterFixes), "there is a fix whenever a host can take a task")
		}
		requireFreeingSuffices(t, r, hosts, answer)
		if answer.Outlook == result.Waits {
			require.Equal(t, fewestToFree(r, hosts), freedSlots(answer), "it frees the fewest slots")
		}
	})
}

func outlookOf(r request, hosts []host) result.Outlook {
	switch {
	case r.fits(idle(hosts, false)):
		return result.Waits
	case r.fits(idle(hosts, true)):
		return result.ClosedHosts
	}
	return result.Never
}

func requireFreeingSuffices(t *rapid.T, r request, hosts []host, answer result.Result) {
	require.Equal(t, answer.Outlook == result.Waits, answer.FreeUp != nil, "a job that waits is told what to free")
	if answer.FreeUp == nil {
		return
	}
	freed := slices.Clone(hosts)
	for _, release := range answer.FreeUp {
		h := &freed[hostIndex(release.Host)]
		h.slots += release.Slots
		h.mem += int(release.Resources["mem"])
		require.True(t, h.slots <= h.maxSlots && h.mem <= h.maxMem, "only what is in use can be freed")
	}
	after := planner.Plan(r.input(freed))
	require.Equal(t, result.Fits, after.Verdict, "freeing %v makes it fit", answer.FreeUp)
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
	const policy = "cluster_admins: [me]\n" +
		"queues: [{name: q, host_limit: %d, share: {slots: %d}}]\n" +
		"projects:\n" +
		"- {path: p, share: {slots: %d, mem: %d}, member_quota: {slots: %d}}\n" +
		"- {path: p/a, share: {slots: %d}}\n" +
		"- {path: p/b}"
	checkProperty(t, func(t *rapid.T) {
		hosts := drawHosts(t)
		r := drawRequest(t)
		child := between(t, "child", 0, 16)
		sibling := between(t, "sibling", 0, 16)
		parent := child + sibling
		quota := between(t, "quota", 0, 16)
		queue := between(t, "queue", 0, 16)
		r.memoryCap = between(t, "memory", 0, 16)
		// The user holds some in p/a, and someone else some in p/b, which has no share of its own.
		mine := between(t, "mine", 1, 16)/4 + 1
		theirs := between(t, "theirs", 1, 16)/4 + 1
		project := pick(t, "project", "p/a", "p/b")
		r.queueHosts = between(t, "host limit", 1, 4)
		leftIn := map[string]int{"p/a": child - mine, "p/b": sibling - theirs}
		r.taskLimit = max(0, min(leftIn[project], parent-mine-theirs, quota-mine, queue-mine))

		in := r.input(hosts)
		in.Job += " -P " + project
		in.User = "me"
		in.Policy = fmt.Sprintf(policy, r.queueHosts, queue, parent, r.memoryCap, quota, child)
		in.Workload = fmt.Sprintf("job user project queue hosts\n1 me p/a q %d*far\n2 you p/b other %d*far", mine, theirs)
		answer := planner.Plan(in)
		requireSameAsOracle(t, r, hosts, answer)
		checkFixes(t, planner.Load(in), answer)
	})
}
