package planner_test

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

func TestCompletionKnowsTheLanguageAndTheTable(t *testing.T) {
	snapshot := planner.Load(planner.Input{
		Hosts:  "host slots scratch type resources\nn-1 4 9 ARM64 ssd",
		Policy: "queues: [{name: short}]",
	})
	for typed, want := range map[string][]string{
		"bsub -R 'sp":                {"span["},
		"bsub -R 'span[ptile=4] r":   {"rusage["},
		"span[p":                     {"ptile="},
		"rusage[mem=1:sc":            {"scratch="},
		"rusage[mem=1G/t":            {"task"},
		"select[ss":                  {"ssd"},
		"select[type==A":             {"any", "ARM64"},
		"select[hname=='n-":          {"n-1"},
		"bsub -q s":                  {"short"},
		"bsub -m 'a n":               {"n-1"},
		"bsub -g":                    {"-gpu"},
		"bsub -n 4 ./s":              nil,
		"bsub -n 4 ./run -g":         nil,
		"bsub -n 4 # -g":             nil,
		"module load R":              nil,
		"#BSUB -n 4\nmodule load R":  nil,
		"#BSUB -n 4\nr":              nil,
		"#BSUB -n 4\nx=a[m":          nil,
		"#BSUB -n 4\nmpirun \\\n -g": nil,
		"bsub -n 4 \\\n -g":          {"-gpu"},
		"#!/bin/sh\n#BSUB -R \"sp":   {"span["},
	} {
		var got []string
		lines := strings.Split(typed, "\n")
		for _, completion := range snapshot.Assist(typed, len(lines), len(lines[len(lines)-1])+1).Completions {
			got = append(got, completion.Text)
		}
		assert.Equal(t, want, got, typed)
	}
}

func TestACompletionReplacesTheWordAndKeepsWhatFollows(t *testing.T) {
	for _, column := range []int{8, 10} {
		a := planner.Assist("span[host=1]", 1, column)
		assert.Equal(t, "hosts", a.Completions[0].Text)
		assert.Equal(t, []int{6, 10}, []int{a.Completing.Column, a.Completing.EndColumn})
		assert.Empty(t, a.Tokens[1].Help, "host is an option only after the / of rusage")
	}
}

func TestControlsShowWhatTheQueueGives(t *testing.T) {
	const policy = "settings: {dialect: lsf}\nqueues: [{name: smp, res_req: 'span[hosts=1]', task_limit: [1, 4, 8]}]"
	snapshot := planner.Load(planner.Input{Policy: policy})
	controls := *snapshot.Assist("bsub -q smp", 0, 0).Controls
	assert.Equal(t, result.Controls{Min: 4, Max: 4, Span: "one-host"}, controls)
	assert.Equal(t, "bsub -q smp", snapshot.Adjust("bsub -q smp", controls))
	controls.Span = "none"
	lifted := snapshot.Adjust("bsub -q smp", controls)
	assert.Equal(t, "bsub -R 'span[hosts=-1]' -q smp", lifted)
	assert.Equal(t, controls, *snapshot.Assist(lifted, 0, 0).Controls)
}

func TestThePictureTellsTheTruth(t *testing.T) {
	snapshot := planner.Load(planner.Input{Hosts: "a 4\nb 4\nc 2"})
	const either = "bsub -n 4,5 -R '{span[hosts=1]} || {span[stripe]}'"
	assert.Equal(t, []result.Count{{Tasks: 4, Fits: true}, {Tasks: 5, Fits: true, Alternative: 2}}, snapshot.Explore(either, 0).Counts)
	assert.True(t, snapshot.Explore(either, 5).Plans[0].Fits)

	cores := snapshot.Explore("bsub -n 2 -R 'affinity[core(2)] span[hosts=1]'", 0).Rows[0]
	assert.Equal(t, []int{2, 4}, []int{cores.Tasks, cores.Taken})

	last := snapshot.Explore("bsub -n 10 -R 'span[ptile=4]'", 0).Rows[2]
	assert.Equal(t, []string{"usable", "room for 2 tasks, limited by slots"}, []string{last.Code, last.Text})
}

func TestEveryHostCanBeAskedAbout(t *testing.T) {
	snapshot := planner.Load(planner.Input{
		Hosts: "host status maxslots slots mem rack\nn[01-20] ok 8 8 9G r1\nfar ok 8 8 9G r2\nlean ok 8 8 1G r1\noff closed_Adm 8 8 9G r1",
	})
	const job = "bsub -n 12 -R 'rusage[mem=1G] span[ptile=4] same[rack]'"
	for _, c := range []struct{ job, host, says string }{
		{job, "N01", "Takes 4 tasks. It has room for 8 tasks, limited by slots."},
		{job, "n20", "this one is number 20 of 22."},
		{job, "far", "The job gets 12 tasks on 3 hosts within rack=r1, and this host lies outside that."},
		{job, "lean", "Not used: short of memory for 4 × 1 GB = 4 GB."},
		{job, "off", "Not used: closed (closed_Adm)."},
		{"bsub -H", "far", "Not used, as the whole job pends: "},
	} {
		found := snapshot.FindHost(c.job, c.host).Hosts
		require.Len(t, found, 1)
		assert.Contains(t, found[0].Text, c.says)
	}
	assert.Equal(t, "ok, with 8 of 8 slots free and 1 GB of memory free", snapshot.FindHost(job, "lean").Hosts[0].State)
	assert.Equal(t, `21 hosts match "n". These are the first 10.`, snapshot.FindHost(job, "n").Summary)
	assert.Equal(t, `None of the 23 hosts has "x" in its name.`, snapshot.FindHost(job, "x").Summary)
	assert.Equal(t, "ok, with 8 of 8 slots free", snapshot.FindHost("bsub -n", "far").Hosts[0].State)
}

func TestAFileGoesWhereItsContentSays(t *testing.T) {
	const jobs = "JOBID USER STAT QUEUE FROM_HOST EXEC_HOST JOB_NAME SUBMIT_TIME\n"
	for text, want := range map[string]string{
		"#!/bin/sh\n#BSUB -n 4\nrun":                           "job",
		"-bash-4.1$ bsub -n 4 run":                             "job",
		"span[ptile=4]":                                        "job",
		readFile(t, "testdata/pastes/bjobs-l.txt"):             "job",
		readFile(t, "testdata/pastes/bqueues-l-fairshare.txt"): "policy",
		readFile(t, "testdata/pastes/lshosts.txt"):             "hosts",
		"queues: [{name: short}]":                              "policy",
		"a 4\nb 2":                                             "hosts",
		jobs + "1 u RUN q a a x Mar 2 08:00":                   "workload",
		"Dear all":                                             "",
	} {
		got, _ := planner.Destination(text)
		assert.Equal(t, want, got, text)
	}
}

func TestTokensPointThroughQuotes(t *testing.T) {
	tokens := planner.Assist("#!/bin/sh\n#BSUB -R \"span[ptile=4]\"", 0, 0).Tokens
	require.Len(t, tokens, 5)
	assert.Equal(t, result.Position{Input: "job", Line: 2, Column: 16, EndLine: 2, EndColumn: 21}, tokens[2].Position)
	assert.Equal(t, "manual/span/#ptile", tokens[2].Link)
}

func TestControlsRewriteOnlyWhatTheyChange(t *testing.T) {
	controls := result.Controls{Min: 4, Max: 8, Span: "ptile", Size: 2}
	for _, c := range []struct{ before, after string }{
		{"bsub -o 'my log' -n2 ./a.out -n 9", "bsub -R 'span[ptile=2]' -o 'my log' -n4,8 ./a.out -n 9"},
		{"rusage[mem=1G]", "bsub -n 4,8 -R 'rusage[mem=1G] span[ptile=2]'"},
		{"-R span[hosts=1] -R ssd -q x", "bsub -n 4,8 -R span[ptile=2] -R ssd -q x"},
		{"bsub -R 'span[oops'", "bsub -R 'span[oops'"},
		{
			"#!/bin/sh\n#BSUB -R ssd\n#BSUB -n 2 # two\n#BSUB -R x>1\nrun\n",
			"#!/bin/sh\n#BSUB -R ssd\n#BSUB -n 4,8 # two\n#BSUB -R \"x>1 span[ptile=2]\"\nrun\n",
		},
	} {
		assert.Equal(t, c.after, planner.Adjust(c.before, controls))
	}
	assert.Equal(t, &controls, planner.Assist("bsub -n 4,8 -R span[ptile=2]", 0, 0).Controls)
}

func TestExploreShowsCountsSpansAndWhatLimitsEachHost(t *testing.T) {
	snapshot := planner.Load(planner.Input{Hosts: "host slots mem\na 8 4G\nn[1-20] 4 64G"})
	const job = "bsub -n 80,88 -R 'span[ptile=4] rusage[mem=2G]'"
	e := snapshot.Explore(job, 0)
	assert.Equal(t, []result.Count{{Tasks: 80, Fits: true}, {Tasks: 84}, {Tasks: 88}}, e.Counts)
	require.Len(t, e.Rows, 2, "hosts that are alike share a row")
	short := result.HostRow{Hosts: []string{"a"}, Total: -1, Free: 8, Code: "resource", Text: "short of memory for 4 × 2 GB = 8 GB"}
	assert.Equal(t, short, e.Rows[1])
	require.Greater(t, len(e.Spans), 4)
	for _, option := range e.Spans {
		assert.Equal(t, option.Tasks, snapshot.Plan(option.Job).Tasks, option.Span)
	}
	assert.False(t, snapshot.Explore(job, 84).Plans[0].Fits)
	assert.Equal(t, "fewer than 6 free slots", snapshot.Explore("bsub -n 6 -R span[hosts=1]", 0).Rows[1].Text)
}

func TestFixesGiveUpAsLittleAsTheyCan(t *testing.T) {
	for job, want := range map[string]string{
		"bsub -n 4 -R 'rusage[mem=6000]'":                "bsub -n 4 -R 'rusage[mem=1333MB]'",
		"bsub -n 2 -R 'rusage[mem=99G] span[hosts=1]'":   "bsub -n 2 -R 'rusage[mem=2000MB] span[hosts=1]'",
		"bsub -n 2 -R 'rusage[slots=2] span[hosts=1]' x": "bsub -n 2 -R 'span[hosts=1]' x",
		"#BSUB –n 40\n#BSUB –q “x”\nrun":                 "#BSUB -n 16\n#BSUB -q \"x\"\nrun",
	} {
		fixes := planner.Plan(planner.Input{Job: job, Hosts: "a 8 4000\nb 8 1500"}).Fixes
		assert.Contains(t, list(fixes, func(f result.Fix) any { return f.Job }), want)
	}
}

func TestAFixQuotesWhatWasPasted(t *testing.T) {
	r := planner.Plan(planner.Input{
		Job:   `bsub -n 9 -R "select[model!='a;b' && hname!='x'] span[hosts=1]" run`,
		Hosts: "host slots model\na 4 m\nb 5 m",
	})
	last := r.Fixes[len(r.Fixes)-1]
	assert.Equal(t, `bsub -n 9 -R "select[model!='a;b' && hname!='x']" run`, last.Job)
}

func TestASnapshotIsSafeForConcurrentUse(t *testing.T) {
	snapshot := planner.Load(planner.Input{Hosts: readFile(t, "testdata/recorded/reserved/terminal.txt")})
	const job = "bsub -n 30 -m 'hostA hostB' -R 'rusage[lic=1] same[type]'"
	answers := make([]string, 8)
	var group sync.WaitGroup
	for i := range answers {
		group.Go(func() {
			both := []any{snapshot.Plan(job), snapshot.Forecast(job)}
			answers[i] = string(encoded(t, both))
		})
	}
	group.Wait()
	for _, answer := range answers[1:] {
		assert.Equal(t, answers[0], answer)
	}
}

func encoded(t testing.TB, value any) []byte {
	data, err := json.Marshal(value)
	assert.NoError(t, err)
	return data
}

func TestAMistypedRequestIsOfferedItsRepair(t *testing.T) {
	for job, want := range map[string]string{
		"span hosts=1]":                   "span[hosts=1]",
		"span hosts=1":                    "span[hosts=1]",
		"spanhosts=1]":                    "span[hosts=1]",
		"select slots>1]":                 "select[slots>1]",
		"span[ptile 4]":                   "span[ptile=4]",
		"bsub -n 4 -R 'span hosts=1]'":    "span[hosts=1]",
		"bsub -n 4 -R 'span ptile 4]' go": "span[ptile=4]",
	} {
		r := planner.Plan(planner.Input{Job: job, Hosts: "4,4"})
		assert.NotContains(t, r.Summary, "select[", job)
		if assert.NotEmpty(t, r.Fixes, job) {
			assert.Contains(t, r.Fixes[0].Job, want, job)
		}
	}
}
