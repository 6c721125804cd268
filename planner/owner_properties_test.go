package planner_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/spanplan/spanplan/planner/internal/sitetest"
	"github.com/spanplan/spanplan/planner/result"
)

const (
	jobFields   = "jobid jobindex stat user queue exec_host min_req_proc combined_resreq pend_reason"
	jobsAsJSON  = `bjobs -u all -X -json -o "job_name ` + jobFields + ` command sub_cwd"`
	jobsAsTable = `bjobs -u all -X -o "jobid job_name jobindex stat user queue exec_host ` +
		`min_req_proc combined_resreq pend_reason delimiter='^'"`
)

// layoutsOfBjobs each list the running jobs, and the pending ones with their reasons.
var layoutsOfBjobs = [][]string{
	{"bjobs -u all -w", "bjobs -u all -p"},
	{"bjobs -u all -l"},
	{"bjobs -u all -UF"},
	{"bjobs -u all -w", "bjobs -u all -p -l"},
	{jobsAsTable},
	{jobsAsJSON},
}

// fewJobs is a site with a few running and pending jobs, none of an array.
func fewJobs() *sitetest.Generated {
	site := sitetest.Generate(3, 0.005)
	kept := map[bool]int{}
	site.Jobs = slices.DeleteFunc(site.Jobs, func(j *sitetest.Job) bool {
		if j.Index > 0 || j.Finished() || j.Dependency != "" || j.Request.Tasks == 1 {
			return true
		}
		kept[j.Pending()]++
		return kept[j.Pending()] > 4
	})
	return site
}

// logOf has output below the jobs too, which a job's text must not take in.
func logOf(site *sitetest.Generated, layout []string, prompts bool) string {
	var log strings.Builder
	for _, command := range slices.Concat([]string{"bhosts -w", "bmgroup -w"}, layout, []string{"lshosts -w", "busers all"}) {
		prompt, output, _ := strings.Cut(site.Log(command), "\n")
		if prompts {
			log.WriteString(prompt + "\n")
		}
		log.WriteString(strings.TrimSuffix(output, "$\n"))
	}
	return log.String()
}

// factsOf is all that a log says, less the jobs' names and places.
func factsOf(log string) []any {
	snapshot := planner.Load(planner.Input{Hosts: log})
	triage := snapshot.Triage("")
	for i := range triage.Jobs {
		triage.Jobs[i].Name, triage.Jobs[i].Line = "", 0
	}
	r := snapshot.Plan("bsub -n 1,100000")
	return []any{triage.Summary, triage.Jobs, snapshot.Hosts().Hosts, r.Summary, r.Limits}
}

// pieces are what other output is made of.
var pieces = []string{
	"\n", "\n", "\n\n", " ", ";", ">", "<", ",", "|", "^", `"`, "'", `\`, "{", "]", "x", "é", "...", "-----", "No unfinished job found",
	"\n$ bhosts -w\nHOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV\nghost ok - 9000 0 0 0 0 0\n",
	"\nBegin Limit\nNAME = z\nUSERS = all\nSLOTS = 0\nEnd Limit\n", "\nhost slots\nghost 9\n", "\nssh node uptime status\n",
	"\n# end of capture\n", "\n# not captured: bhosts -w (LSF is down)\n", "\nLSF is down\n", "\n#BSUB -n 9\n", "\nbmod -n 1 7\n",
	"\nQUEUE: normal\n", "\nRESOURCE_RESERVE_PER_TASK = Y\n", "\nsettings: {unit: GB}\n",
	">, User <ana", ">, Status <RUN", ">, Queue <other", ">, 999 Task(s), Requested Resources <span[hosts=1]", ", Exclusive Execution",
	">;\n PENDING REASONS:\n Job dependency condition not satisfied;\n", "\n Combined: select[ghost]\n",
}

// forgeries are whole rows and records. No reader of a terminal log can tell them from LSF's own, but JSON keeps them apart.
var forgeries = []string{
	" Dec 26 09:00\n99 ana RUN normal login1 4*ghost x", "\nJob <99>, User <ana>, Status <PEND>, Queue <normal>, Command <x>\n",
	`"}, {"JOBID": "99", "STAT": "PEND`, "[3]",
}

func TestNoTextOfAJobChangesAnythingElse(t *testing.T) {
	site := fewJobs()
	plain := map[string][]any{}
	checkProperty(t, func(t *rapid.T) {
		layout := rapid.SampledFrom(layoutsOfBjobs).Draw(t, "layout")
		prompts := rapid.Bool().Draw(t, "prompts")
		key := fmt.Sprint(layout, prompts)
		if plain[key] == nil {
			plain[key] = factsOf(logOf(site, layout, prompts))
		}
		from := pieces
		if layout[0] == jobsAsJSON {
			from = slices.Concat(pieces, forgeries)
		}
		text := rapid.Custom(func(t *rapid.T) string {
			return "a" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(from), 0, 4).Draw(t, "pieces"), "") + "b"
		})
		j := site.Jobs[rapid.IntRange(0, len(site.Jobs)-1).Draw(t, "job")]
		defer func(was sitetest.Job) { *j = was }(*j)
		j.Name, j.Command, j.Directory = text.Draw(t, "name"), text.Draw(t, "command"), "/"+text.Draw(t, "directory")
		log := logOf(site, layout, prompts)
		require.Equal(t, plain[key], factsOf(log))
	})
}

func TestEveryReasonCanStandUnderEveryLayout(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads a site for every reason and layout")
	}
	site := fewJobs()
	pending := slices.DeleteFunc(slices.Clone(site.Jobs), func(j *sitetest.Job) bool { return !j.Pending() })
	var reasons []sitetest.Reason
	for _, entry := range pendreason.Catalogue {
		for _, spelling := range entry.Spellings {
			reason := sitetest.Reason{Text: strings.Replace(spelling, "%s", "mem", 1)}
			detailed := sitetest.Reason{Text: reason.Text + " (Queue: long, Limit Name: N/A, Limit Value: 40)"}
			if entry.OnHosts {
				reason.Hosts, detailed.Hosts = 4, 4
			}
			reasons = append(reasons, reason, detailed)
		}
	}
	for some := range slices.Chunk(reasons, len(pending)) {
		for i, reason := range some {
			pending[i].Reasons = []sitetest.Reason{reason}
		}
		for i, layout := range slices.Concat(layoutsOfBjobs, layoutsOfBjobs) {
			snapshot := planner.Load(planner.Input{Hosts: logOf(site, layout, i < len(layoutsOfBjobs))})
			require.Len(t, snapshot.Triage("").Jobs, len(pending), "%v under %v", some, layout)
			for i, reason := range some {
				r := snapshot.ForJob(pending[i].FullID()).Plan("")
				require.NotEqual(t, result.Invalid, r.Verdict, "%v under %v: %s", reason, layout, r.Summary)
				require.Len(t, r.Reported, 1, "%v under %v", reason, layout)
				assert.Contains(t, r.Reported[0], reason.Text, layout)
			}
		}
	}
}
