package planner_test

import (
	"encoding/json"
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
		"bsub -R 'sp":              {"span["},
		"bsub -R 'span[ptile=4] r": {"rusage["},
		"span[p":                   {"ptile="},
		"rusage[mem=1:sc":          {"scratch="},
		"rusage[mem=1G/t":          {"task"},
		"select[ss":                {"ssd"},
		"select[type==A":           {"any", "ARM64"},
		"select[hname=='n-":        {"n-1"},
		"bsub -q s":                {"short"},
		"bsub -m 'a n":             {"n-1"},
		"bsub -g":                  {"-gpu"},
		"bsub -n 4 ./s":            nil,
	} {
		var got []string
		for _, completion := range snapshot.Assist(typed, 1, len(typed)+1).Completions {
			got = append(got, completion.Text)
		}
		assert.Equal(t, want, got, typed)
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

func TestAnonymizeKeepsEveryAnswer(t *testing.T) {
	outcome := func(in planner.Input) []any {
		r := planner.Plan(in)
		return []any{r.Verdict, r.Tasks, r.Outlook}
	}
	for name, c := range readCases(t) {
		anonymous, ok := planner.Anonymize(c.Input)
		if ok {
			assert.Equal(t, outcome(c.Input), outcome(anonymous), "%s: %+v", name, anonymous)
		}
	}
}

func TestAnonymizeKeepsAReservation(t *testing.T) {
	anonymous, _ := planner.Anonymize(planner.Input{Job: "qsub -pe mpi 2-4 -R y -l h_rt=7200 /home/ana/run"})
	assert.Equal(t, "qsub -pe smp 2-4 -l h_rt=2:00:00 -R y", anonymous.Job)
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

func TestAnonymizeLeavesNoName(t *testing.T) {
	anonymous, ok := planner.Anonymize(planner.Input{
		Job: `[secretana@secretlogin ~]$ bsub -u secretana@x.org -J secretjob -m "secret01+2 secretfar" ` +
			`-R "select[hname!='secret02' && hname!=secretgone]" /home/secretana/run`,
		Hosts: "[secretana@secretlogin ~]$ cat hosts\nhost slots\nsecret[01-03] 4\n\n" +
			"GROUP_NAME HOSTS\ngrp secret01 secretelse\n\n" +
			"QUEUE: pasted\nUSERS: secretdee\nHOSTS: secret03 grp/",
		Policy:   "default_queue: q\nuser_groups: {chem: [secretana, secretbo]}\nqueues: [{name: q, hosts: [\"secret[01-04]\"]}]",
		Workload: "job user hosts\n1 secretcy 2*secret01:1*secretaway",
		User:     "secretana",
	})
	require.True(t, ok)
	assert.NotContains(t, string(encoded(t, anonymous)), "secret")
	assert.Equal(t, []result.Part{{Host: "host1", Tasks: 1}}, planner.Plan(anonymous).Placement)

	_, ok = planner.Anonymize(planner.Input{Job: "bsub", Hosts: "secret prose"})
	assert.False(t, ok, "a text that was not understood may hold names")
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
