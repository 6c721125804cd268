package planner_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

func TestJustPastALimitIsInvalidAndNamesIt(t *testing.T) {
	if testing.Short() {
		t.Skip("its inputs are as large as the limits")
	}
	job := func(text string) planner.Input { return planner.Input{Job: text, Hosts: "4"} }
	hosts := func(text string) planner.Input { return planner.Input{Job: "bsub", Hosts: text} }
	policy := func(text string) planner.Input { return planner.Input{Job: "bsub", Policy: text} }
	nested := func(open, close string, depth int) planner.Input {
		return job("select[" + strings.Repeat(open, depth) + "slots>0" + strings.Repeat(close, depth) + "]")
	}
	repeated := func(item, separator string, n int) string { return strings.Repeat(item+separator, n-1) + item }
	branches := func(n int) planner.Input { return job("rusage[" + repeated("mem=1", "||", n) + "]") }
	longSelect := repeated("slots>0", "&&", 100_000)
	small := job("bsub")
	for name, c := range map[string]struct {
		within, past planner.Input
		limit        string
	}{
		"job text":     {job("bsub" + strings.Repeat(" ", 1<<20-4)), job("bsub" + strings.Repeat(" ", 1<<20)), "1 MiB"},
		"parentheses":  {nested("(", ")", 100), nested("(", ")", 101), "100"},
		"negations":    {nested("!", "", 100), nested("!", "", 500_000), "100"},
		"braces":       {job("{{-}}"), job(strings.Repeat("{", 500_000)), "100"},
		"terms":        {job(repeated("1*{-}", "+", 64)), job(repeated("1*{-}", "+", 65)), "64"},
		"alternatives": {job(repeated("{-}", "||", 64)), job(repeated("{-}", "||", 65)), "64"},
		"branches":     {branches(64), branches(65), "64"},
		"tasks":        {job("bsub -n 1,1000000000"), job("bsub -n 1,1000000001"), "1,000,000,000"},
		"huge tasks":   {job("bsub -n 1000000000"), job("bsub -n 99999999999999999999999"), "1,000,000,000"},
		"hosts":        {hosts("n[1-1000000] 1"), hosts("n[1-1000000] 1\nm 1"), "1,000,000"},
		"huge range":   {small, hosts("n[1-99999][1-99999][1-99999][1-99999] 1"), "1,000,000"},
		"host text":    {small, hosts(strings.Repeat(" ", 64<<20+1)), "64 MiB"},
		"one line":     {small, hosts(strings.Repeat("4,", 3<<20)), "4 MiB"},
		"lines":        {small, hosts(strings.Repeat("\n", 4_000_001) + "4"), "4,000,000"},
		"stray lines":  {small, hosts(strings.Repeat("some prose\n", 20_001)), "20,000"},
		"queues":       {small, policy(strings.Repeat("QUEUE: q\n", 1001)), "1,000"},
		"policy text":  {small, policy(strings.Repeat("#", 1<<20+1)), "1 MiB"},
		"aliases":      {small, policy(aliasBomb()), "16 MiB"},
		"policy depth": {small, policy(strings.Repeat("[", 101)), "100"},
		"alias cycle":  {small, policy("queues: &a [*a]"), "16 MiB"},
		"work":         {job(longSelect), planner.Input{Job: longSelect, Hosts: "n[1-9999] 1"}, "50,000,000"},
	} {
		assert.NotEqual(t, result.Invalid, planner.Plan(c.within).Verdict, name)
		past := planner.Plan(c.past)
		assert.Equal(t, result.Invalid, past.Verdict, name)
		assert.Contains(t, past.Summary, "limit of "+c.limit, name)
	}
}

func aliasBomb() string {
	text := "user_groups:\n  g0: &g0 [x]\n"
	for i := 1; i < 40; i++ {
		text += fmt.Sprintf("  g%d: &g%d [*g%d, *g%[3]d, *g%[3]d]\n", i, i, i-1)
	}
	return text
}

func TestAForecastTakesFiftyThousandJobs(t *testing.T) {
	snapshot := planner.Load(planner.Input{Hosts: "4", Policy: "max_array_size: 25000"})
	jobs := strings.Repeat("bsub -W 1 -J 'w[1-25000]'\n", 2)
	f := snapshot.Forecast(jobs)
	assert.Equal(t, int64(12_499*60), *f.Jobs[49_999].Start)
	assert.Contains(t, snapshot.Forecast(strings.Repeat(jobs, 10)+"bsub").Summary, "limit of 500,000")
}
