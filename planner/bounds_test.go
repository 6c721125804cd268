package planner_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestACancelledForecastStopsWithinItsCycle(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cycles := 0
	_, err := planner.Load(planner.Input{Hosts: "1"}).ForecastContext(ctx, "bsub -W 1 -J a[1-1000]", func(int, int) {
		if cycles++; cycles == 3 {
			cancel()
		}
	})
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 3, cycles)
}

func TestACancelledPlanGivesNoAnswer(t *testing.T) {
	snapshot := planner.Load(planner.Input{Hosts: "2 2"})
	ctx, cancel := context.WithCancel(t.Context())
	answer, err := snapshot.PlanContext(ctx, "bsub -n 9")
	require.NoError(t, err)
	assert.Equal(t, snapshot.Plan("bsub -n 9"), answer)
	cancel()
	answer, err = snapshot.PlanContext(ctx, "bsub -n 9")
	require.ErrorIs(t, err, context.Canceled)
	assert.Zero(t, answer)
}

func TestAForecastListsOnlySoManyParts(t *testing.T) {
	f := planner.Load(planner.Input{Hosts: "n[1-2000] 1"}).Forecast("bsub -n 2000 -W 1 -J 'a[1-300]'")
	require.Len(t, f.Jobs, 300)
	assert.Len(t, f.Jobs[249].Placement, 2000)
	assert.Nil(t, f.Jobs[250].Placement)
	assert.Equal(t, int64(299*60), *f.Jobs[299].Start)
	assert.Contains(t, f.Jobs[299].Text, "2,000 tasks on 2,000 hosts")
	assert.Contains(t, report.Forecast(f, planner.Input{}, report.Style{}), "more than 500,000 parts")
}

func TestAUsualClustersForecastIsWhole(t *testing.T) {
	in := planner.Input{Hosts: "host maxslots slots\nn[1-2000] 32 2", Workload: "job project hosts time_left\n"}
	in.Policy = "queues: [{name: plain}, {name: books, reserve: true}]\nfairshare: {half_life: 7d}\nprojects:\n"
	for i := range 500 {
		in.Policy += fmt.Sprintf("- {path: p%d, share: {slots: 128}}\n", i)
	}
	var workload, jobs strings.Builder
	for i := range 6000 {
		fmt.Fprintf(&workload, "%d p%d 10*n%d %dm\n", i+1, i*7919%500, 1+i%2000, 1+i*6007%2880)
	}
	for i := range 2000 {
		queue := map[bool]string{true: "books", false: "plain"}[i%20 == 0]
		fmt.Fprintf(&jobs, "bsub -P p%d -q %s -n %d -W %d -R span[ptile=8]\n", i*31%500, queue, 4<<(i%5), 10+i*7919%470)
	}
	in.Workload += workload.String()
	f := planner.Load(in).Forecast(jobs.String())
	require.Len(t, f.Jobs, 2000, f.Summary)
	assert.False(t, slices.ContainsFunc(f.Jobs, func(j result.ForecastJob) bool { return j.Start == nil }), f.Summary)
}

func TestLittleMemoryLowersTheLimits(t *testing.T) {
	wide := "host slots a b c d e f g h i j k l m n o p q r s t\n"
	groups := "GROUP_NAME  USERS\n" + strings.Repeat("staff  ana bo cy\n", 30_000)
	limits := "limits:\n"
	for i := range 21 {
		limits += fmt.Sprintf("- {name: l%d, per_host: all, slots: 1}\n", i)
	}
	for limit, in := range map[string]planner.Input{
		"lists pass the limit": {Job: "bsub", Hosts: wide + "n" + strings.Repeat(" 1", 21), Changes: "add x[1-49000] like n"},
		"21 limits name hosts": {Job: "bsub", Hosts: "n[1-50000] 1", Policy: limits},
		"256 KiB":              {Job: "bsub", Hosts: "n 1" + strings.Repeat(" ", 256<<10)},
		"512 KiB":              {Job: "bsub", Hosts: "n 1", Policy: groups[:100<<10], Workload: groups},
		"50,000 hosts":         {Job: "bsub", Hosts: "n[1-50001] 1"},
		"1,000,000 cells":      {Job: "bsub", Hosts: wide + "n[1-50000]" + strings.Repeat(" 1", 21)},
		"5,000 submissions":    {Job: strings.Repeat("bsub -n 1;", 5001), Hosts: "1"},
		"192 KiB":              {Job: "bsub " + strings.Repeat("x", 192<<10), Hosts: "1"},
		"128 KiB":              {Job: "bsub", Hosts: "1", Policy: "version: 1\n#" + strings.Repeat("x", 128<<10)},
	} {
		refused := planner.Loader{LittleMemory: true}.Load(in).Plan(in.Job)
		assert.Equal(t, result.Invalid, refused.Verdict, limit)
		assert.Contains(t, refused.Summary, limit)
		assert.Equal(t, result.Fits, planner.Load(in).Plan(in.Job).Verdict, limit)
	}
}

func TestRowsOfBlimitsForEachHostAreOneLimit(t *testing.T) {
	var rows strings.Builder
	rows.WriteString("NAME  USERS  QUEUES  HOSTS  PROJECTS  SLOTS\n")
	for i := range 10_000 {
		fmt.Fprintf(&rows, "cap  -  -  n%d  -  %d/20\n", i+2, 16+min(i, 1))
	}
	in := planner.Input{Hosts: "host maxslots slots\nn[2-10000] 32 15\nn1 32 2", Policy: rows.String()}
	// n2 has 4 left and the others 3. No row is about n1, and the table lacks n10001.
	all := planner.Load(in).Plan("bsub -n 1,99999")
	assert.Equal(t, 4+9998*3+2, all.Tasks)
	assert.Empty(t, all.Unchecked)
	assert.Contains(t, planner.Load(in).Plan("bsub -n 5 -R span[hosts=1]").Summary,
		"20 slots on n2 (limit cap), and already use 16")
	in.Changes = "limit cap 21"
	assert.Equal(t, 5+9998*4+2, planner.Load(in).Plan("bsub -n 1,99999").Tasks)
}

func TestAListedRequestPastItsLimitIsNotChecked(t *testing.T) {
	record := "Job <7>, User <ana>, Status <PEND>, Queue <a>, Command <x>\n" +
		"Mon Mar  2 08:15:02: Submitted from host <login>, Requested Resources <" + strings.Repeat("slots>0&&", 2000) + "slots>0>;\n"
	assert.Equal(t, result.Pends, planner.Load(planner.Input{Hosts: "0"}).Plan(record).Verdict)
	answer := planner.Loader{LittleMemory: true}.Load(planner.Input{Hosts: "4"}).Plan(record)
	assert.NotEqual(t, result.Fits, answer.Verdict)
	assert.Contains(t, report.Text(answer, planner.Input{}, report.Style{}), "longer than the limit of 16 KiB")
}

func TestAnAddedHostHasItsOwnShareOfALimitOnEachHost(t *testing.T) {
	in := planner.Input{
		Hosts:   "host maxslots slots\nn1 32 16\nn2 32 16\nn3 32 32",
		Policy:  "NAME  USERS  QUEUES  HOSTS  PROJECTS  SLOTS\ncap  -  -  n1  -  16/20\ncap  -  -  n2  -  16/20\n",
		Changes: "add x[1-2] like n1\nadd y like x1\nadd z like n3",
	}
	// No row is about n3, so neither it nor z is limited.
	assert.Equal(t, 2*4+3*20+2*32, planner.Load(in).Plan("bsub -n 1,999").Tasks)
}
