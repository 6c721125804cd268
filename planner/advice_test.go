package planner_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

// limitedMemory is a job under one limit on memory, which covers the first few hosts or the whole cluster.
type limitedMemory struct {
	slots, free          []int
	tasks, mem, limit    int
	per, scope           string
	covered, ptile, most int
}

func drawLimitedMemory(t *rapid.T) limitedMemory {
	m := limitedMemory{
		slots: rapid.SliceOfN(rapid.IntRange(1, 6), 2, 4).Draw(t, "slots"),
		tasks: between(t, "tasks", 1, 8), mem: between(t, "mem", 1, 2), limit: between(t, "limit", 1, 6),
		// An amount on each host is where placements differ most.
		per: pick(t, "per", "host", "host", "task", "job"), scope: pick(t, "scope", "", "", "hosts", "per_host"),
	}
	for _, slots := range m.slots {
		m.free = append(m.free, slots-between(t, "used", 0, slots))
	}
	m.covered = len(m.slots)
	if m.scope != "" {
		m.covered = between(t, "covered", 1, len(m.slots))
	}
	switch pick(t, "span", "", "ptile", "hosts") {
	case "ptile":
		m.ptile = between(t, "ptile", 1, 4)
	case "hosts":
		m.most = between(t, "most", 1, 3)
	}
	return m
}

func (m limitedMemory) input(dialect string) planner.Input {
	in := planner.Input{Hosts: "host maxslots slots maxmem mem", User: "u"}
	in.Settings = map[string]string{"dialect": dialect}
	for i, slots := range m.slots {
		in.Hosts += fmt.Sprintf("\nh%d %d %d 99G 99G", i+1, slots, m.free[i])
	}
	request := fmt.Sprintf("rusage[mem=%dG/%s]", m.mem, m.per)
	if m.ptile > 0 {
		request += fmt.Sprintf(" span[ptile=%d]", m.ptile)
	} else if m.most > 0 {
		request += fmt.Sprintf(" span[hosts=%d]", m.most)
	}
	in.Job = fmt.Sprintf("bsub -n %d -R '%s'", m.tasks, request)
	scope := "users: [u]"
	if m.scope != "" {
		scope = fmt.Sprintf(`%s: ["h[1-%d]"]`, m.scope, m.covered)
	}
	in.Policy = fmt.Sprintf("limits: [{name: cap, %s, mem: %dG}]", scope, m.limit)
	return in
}

// canBePlaced tries every way to share the tasks out, on idle hosts, beyond the parts that the first hosts have.
func (m limitedMemory) canBePlaced(parts []int, left int) bool {
	if len(parts) == len(m.slots) {
		for first, part := range parts {
			// Under ptile, the tasks left over go last.
			mayBeFirst := part > 0 && part >= min(m.ptile, m.tasks)
			if left == 0 && mayBeFirst && m.passes(parts, first) {
				return true
			}
		}
		return false
	}
	for part := range min(left, m.slots[len(parts)]) + 1 {
		if m.canBePlaced(append(parts, part), left-part) {
			return true
		}
	}
	return false
}

func (m limitedMemory) passes(parts []int, first int) bool {
	var hosts, short, total int
	for host, part := range parts {
		if part == 0 {
			continue
		}
		hosts++
		if part < m.ptile {
			short++
		}
		taken := map[string]int{"task": part * m.mem, "host": m.mem}[m.per]
		if m.per == "job" && host == first {
			taken = m.mem
		}
		if m.scope == "per_host" {
			total = 0
		}
		if host < m.covered {
			total += taken
		}
		if total > m.limit || (m.ptile > 0 && part > m.ptile) {
			return false
		}
	}
	return short <= 1 && (m.most == 0 || hosts <= m.most)
}

func TestNeverUnderAMemoryLimitMeansThatNoPlacementPasses(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		m := drawLimitedMemory(t)
		in := m.input(pick(t, "dialect", "lsf", "xce"))
		answer := planner.Load(in).Briefly().Plan(in.Job)
		require.NotEqual(t, result.Invalid, answer.Verdict, answer.Summary)
		if answer.Outlook == result.Never {
			require.False(t, m.canBePlaced(nil, m.tasks), "%+v\n%s", in, answer.Summary)
		}
		if answer.Verdict == result.Fits {
			require.True(t, m.canBePlaced(nil, m.tasks), "%+v\n%s", in, answer.Summary)
		}
	})
}

func TestACombinedFixGivesUpOnlyWhatItMust(t *testing.T) {
	answer := planner.Plan(planner.Input{
		Job:   "bsub -n 8 -R 'select[big] rusage[mem=1G] span[hosts=1]'",
		Hosts: "host maxslots slots maxmem mem resources\na 8 0 64G 64G big\nb 8 6 64G 64G -",
	})
	require.NotEmpty(t, answer.Fixes)
	assert.Equal(t, "bsub -n 6 -R 'rusage[mem=1G] span[hosts=1]'", answer.Fixes[0].Job)
}

func TestACombinedFixDoesNotRepeatItself(t *testing.T) {
	answer := planner.Plan(planner.Input{
		Job:   "bsub -n 8 -m a -R 'select[big] rusage[mem=1G]'",
		Hosts: "host maxslots slots maxmem mem resources\na 8 0 64G 64G big\nb 8 6 64G 0 -",
	})
	require.NotEmpty(t, answer.Fixes)
	assert.Equal(t, "Reserve no memory, drop -m, drop the select condition and ask for 6 tasks instead of 8. "+
		"The job may then run short of memory and run on any host.", answer.Fixes[0].Text)
}

func TestThePolicySaysWhichQueuesAreSuggested(t *testing.T) {
	const hosts = "host maxslots slots maxmem mem\nsmall 8 0 512G 512G\nfat 8 8 2T 2T"
	for _, c := range []struct {
		queue, mem  string
		isSuggested bool
	}{
		{"hosts: [fat]", "300G", false},
		{"hosts: [fat]", "600G", true},
		{"hosts: [fat, small]", "1G", true},
		{"hosts: [fat, small], suggest: false", "600G", false},
		{"hosts: [fat], suggest: {min_mem: 256G}", "300G", true},
		{"hosts: [fat, small], suggest: {min_mem: 256G}", "1G", false},
	} {
		answer := planner.Plan(planner.Input{
			Job: "bsub -q normal -R 'rusage[mem=" + c.mem + "]'", Hosts: hosts,
			Policy: "queues: [{name: normal, hosts: [small]}, {name: bigmem, " + c.queue + "}]",
		})
		require.Equal(t, result.Pends, answer.Verdict, answer.Summary)
		assert.Equal(t, c.isSuggested, strings.Contains(report.Ticket(answer), "-q bigmem"), "%+v", c)
	}
}

func TestAJobThatCanNeverStartHearsOfAQueueWhereItCan(t *testing.T) {
	answer := planner.Plan(planner.Input{
		Job:    "bsub -q normal -n 8 -R 'select[big] span[hosts=1]'",
		Hosts:  "host maxslots slots resources\na 4 4 big\nb 4 4 big\nc 8 8 -\nfat 8 0 big",
		Policy: "queues: [{name: normal, hosts: [a, b, c]}, {name: wide, hosts: [fat]}]",
	})
	require.Equal(t, result.Never, answer.Outlook)
	assert.Contains(t, report.Ticket(answer), "-q wide")
	assert.Contains(t, report.Brief(answer, "", report.Style{}), "-q wide")
}

func TestAFixDoesNotSpeakOfTheSitesOwnSelect(t *testing.T) {
	answer := planner.Plan(planner.Input{
		Job: "bsub -q q -n 8 -x -R 'rusage[mem=1G]'", Hosts: "host maxslots slots maxmem mem resources\na 8 6 8G 0 big",
		Policy: `queues: [{name: q, res_req: "select[big]"}]`,
	})
	require.NotEmpty(t, answer.Fixes)
	assert.NotContains(t, answer.Fixes[0].Text, "select")
}

func TestWhatIsNotCheckedIsNamedPlainly(t *testing.T) {
	answer := planner.Plan(planner.Input{
		Job: "bsub -P p -R 'select[r15s<1] rusage[mem=1G]'", Hosts: "host maxslots slots maxmem mem\na 3 2 2G 1G",
		Policy: "projects: [{path: p, share: {mem: 4G}}]",
	})
	assert.Contains(t, answer.Summary, "the load (r15s)")
	assert.Contains(t, answer.Summary, "what running jobs hold under the share of project p")
}

func TestThePolicyEndsEachReply(t *testing.T) {
	answer := planner.Plan(planner.Input{
		Job: "bsub", Hosts: "4",
		Policy: "reply:\n  guide: https://hpc.example.org\n  signature: |\n    Regards,\n    The HPC team\n",
	})
	assert.Regexp(t, "our guide: https://hpc.example.org\n\nRegards,\nThe HPC team\n$", report.Ticket(answer))
}

func TestRepliesSayOnlyWhatTheOwnerCanUse(t *testing.T) {
	const hosts = "host maxslots slots type\na 64 2 ARM"
	const listed = "Job <7>, User <ana>, Status <PEND>, Queue <q>, Command <./a>\n" +
		"Mon Mar  2 09:00:00: Submitted from host <login>;\n RESOURCE REQUIREMENT DETAILS:\n" +
		" Combined: select[type == local] order[r15s:pg]\n"
	for _, c := range []struct{ job, says, lacks string }{
		{"bsub -n 40", "it needs 40 slots, but only 2 are free", "-n 2"},
		{"bsub -n 4", "-n 2", "span"},
		{"bsub -R 'select[type==any && r15s<1]'", "As far as we can see, there is room", "r15s"},
		{"bsub -m far -R 'select[type==any]'", "We cannot tell yet what holds your job", "would have to wait"},
		{listed, "is of the submitting host's type", "local"},
	} {
		in := planner.Input{Job: c.job, Hosts: hosts}
		if c.job == listed {
			in.Settings = map[string]string{"local-type": "X86_64"}
		}
		ticket := report.Ticket(planner.Plan(in))
		assert.Contains(t, ticket, c.says)
		assert.NotContains(t, ticket, c.lacks)
	}
}

func TestWholeHostsAreNotExplainedByOptionsThatWereNotTyped(t *testing.T) {
	hosts := "host maxslots slots\na 16 15\nb 8 8\nc 8 7\n"
	for line, want := range map[string]string{
		"bsub -nnodes 2 ./a": "needs 2 whole hosts, but only 1 can take it now",
		"bsub -nnodes 4 ./a": "needs 4 whole hosts, but only 3 could take it",
	} {
		summary := planner.Plan(planner.Input{Job: line, Hosts: hosts}).Summary
		assert.Contains(t, summary, want)
		assert.NotRegexp(t, "ptile|-x", summary)
	}
}
