package planner_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

const fuzzHosts = `host status maxslots slots maxmem mem gpus type model rack resources
a ok 8 4 64G 30G 2 X M r1 ssd
b ok 8 8 64G 60G 0 X N r2 -
c closed_Full 4 0 16G 1G - Y N r2 ssd
d ok - 2 - - 1 Y - - login
e unavail - - - - - - - - -

RESOURCE TOTAL RESERVED LOCATION
lic 3 1 a b
lic 1 0 d`

// exercise runs every surface on an input: none may panic, and what they say must hold together.
func exercise(t *testing.T, in planner.Input) {
	snapshot := planner.Load(in)
	if len(snapshot.SomeHosts(200, 1).Hosts) > 0 || len(in.Job) > 2000 {
		t.Skip("large inputs only slow the search")
	}
	r := snapshot.Plan(in.Job)
	checkFixes(t, snapshot, r)
	placed := 0
	for _, part := range r.Placement {
		placed += part.Tasks
	}
	require.Equal(t, r.Tasks, placed)
	refused := r.Verdict == result.Invalid || r.Verdict == result.Rejected
	hasError := len(r.Diagnostics) > 0 && r.Diagnostics[0].Severity == result.Error
	require.Equal(t, refused, hasError)

	f := snapshot.Forecast(in.Job)
	hosts := snapshot.Hosts()
	encoded(t, []any{r, f, hosts, snapshot.Explore(in.Job, 0), snapshot.Assist(in.Job, 1, len(in.Job))})
	for _, text := range []string{
		report.Text(r, in, report.Style{}),
		report.Ticket(r),
		report.Trace(r),
		report.Forecast(f, in, report.Style{}),
		report.Hosts(hosts, in, report.Style{}),
	} {
		require.NotContains(t, text, "\x1b")
	}
	planner.Adjust(in.Job, result.Controls{Min: 2, Max: 3, Span: "block", Size: 2})
	planner.Anonymize(in)
}

// seeds gives each distinct value of the cases once.
func seeds(f *testing.F, of func(testCase) []any) {
	seen := map[string]bool{}
	for _, c := range sampledCases(f) {
		values := of(c)
		key := string(encoded(f, values))
		if !seen[key] {
			seen[key] = true
			f.Add(values...)
		}
	}
}

func FuzzJob(f *testing.F) {
	seeds(f, func(c testCase) []any { return []any{c.Job, c.Settings["dialect"]} })
	f.Fuzz(func(t *testing.T, job, dialect string) {
		// Any text picks a valid dialect, by its length.
		settings := map[string]string{"dialect": "xce-released", "local-type": "X"}
		switch {
		case dialect == "":
			settings = map[string]string{"dialect": "xce"}
		case len(dialect) <= len("lsf"):
			settings = map[string]string{"dialect": "lsf"}
		}
		exercise(t, planner.Input{Job: job, Hosts: fuzzHosts, Settings: settings})
	})
}

func FuzzHosts(f *testing.F) {
	const job = "bsub -n 6,9 -W 5 -R 'select[type!=Q] rusage[mem=1G:lic=1] span[ptile=3] same[model]'"
	seeds(f, func(c testCase) []any { return []any{c.Hosts} })
	f.Fuzz(func(t *testing.T, hosts string) {
		exercise(t, planner.Input{Job: job, Hosts: hosts})
	})
}

func FuzzSite(f *testing.F) {
	const jobs = "bsub -n 2\nbsub -n 90 -W 60 -app mpi -R 'rusage[mem=1]'"
	const hosts = "host maxslots slots maxmem mem\nn[1-4] 25 20 9 9"
	seeds(f, func(c testCase) []any { return []any{c.Policy, c.Workload, c.User} })
	f.Fuzz(func(t *testing.T, policy, workload, user string) {
		exercise(t, planner.Input{Job: jobs, Hosts: hosts, Policy: policy, Workload: workload, User: user})
	})
}
