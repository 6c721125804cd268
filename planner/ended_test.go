package planner_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

const (
	endedSamples = "testdata/recorded/time/samples/"
	endedHosts   = "host maxslots slots maxmem mem\nn0[1-4] 8 8 64G 40G\n"
)

func endedText(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func shortAnswer(in planner.Input) string {
	return report.Brief(planner.Plan(in), "spanplan why --full", report.Style{})
}

func TestEveryFinishedSampleLeadsWithItsEnd(t *testing.T) {
	samples := map[string]struct{ headline, says, command string }{
		"b-ended-bkill":     {"Exited: job 17 ended with exit code 130.", "asked for it to be killed", "-W 5"},
		"b-ended-done":      {"Done: job 19 finished successfully.", "ran for 3 s", "-n 4 -R 'rusage[mem=500] span[ptile=2]'"},
		"b-ended-exit1":     {"Exited: job 18 ended with exit code 1.", "the program's own", "-o exit1.%J.out"},
		"b-ended-memlimit":  {"Exited: job 16 ended with exit code 130.", "memory limit of 20 MB", "-M 246MB"},
		"b-ended-runlimit":  {"Exited: job 15 ended with exit code 140.", "all of its limit of 1 min", "-W 0:02"},
		"b-report-bkill":    {"Exited: job 17 ended with exit code 130.", "usually means SIGINT", "'sleep 600'"},
		"b-report-done":     {"Done: job 19 finished successfully.", "ran for 3 s", "-n 4"},
		"b-report-exit1":    {"Exited: job 18 ended with exit code 1.", "the program's own", "-J exit1"},
		"b-report-memlimit": {"Exited: job 16 ended with exit code 130.", "124 MB", "-q normal"},
		"b-report-runlimit": {"Exited: job 15 ended with exit code 140.", "sends at a run limit", "-J runlimit"},
		"job-report":        {"Killed: job 4377 reached its memory limit (TERM_MEMLIMIT).", "needs is unknown", "-M 16GB"},
		"finished-job":      {"Killed: job 4380 reached its run limit (TERM_RUNLIMIT).", "needs is unknown", "-W 2:00"},
	}
	paths, err := filepath.Glob(endedSamples + "b-*")
	require.NoError(t, err)
	paths = append(paths, "testdata/pastes/job-report.txt", "testdata/pastes/finished-job.txt")
	require.Len(t, paths, len(samples))
	for _, path := range paths {
		want, text := samples[strings.TrimSuffix(filepath.Base(path), ".txt")], endedText(t, path)
		for _, hosts := range []string{"", endedHosts, "host maxslots slots maxmem mem\nn0[1-4] 8 0 64G 1G\n"} {
			in := planner.Input{Job: text, Hosts: hosts}
			r, short := planner.Plan(in), shortAnswer(in)
			require.Equal(t, want.headline, r.Summary, path)
			assert.Contains(t, short, want.says, path)
			assert.Contains(t, short, want.command, path)
			assert.NotRegexp(t, `(?i)\bpend(s|ing)\b`, short+report.Ticket(r), path)
			for _, again := range r.Ending.Resubmissions {
				line := strings.Replace(again.Command, "< job.sh", "./go", 1)
				verdict := planner.Plan(planner.Input{Job: line, Hosts: endedHosts}).Verdict
				assert.Contains(t, []result.Verdict{result.Fits, result.Pends}, verdict, line)
			}

			reduced := planner.Plan(planner.Load(in).WithJobText(text).Reduced())
			assert.Equal(t, r.Reply.Paragraphs, reduced.Reply.Paragraphs, path)
			assert.Equal(t, r.Reply.Changes, reduced.Reply.Changes, path)
			anonymous, ok := planner.Anonymize(in)
			require.True(t, ok, path)
			assert.Equal(t, r.Ending.Lines, planner.Plan(anonymous).Ending.Lines, path)
			assert.NotRegexp(t, `\b(ana|dee|bo|n0\d|login1|home|sleep|perl|coarse|mesh|out)\b`, anonymous.Job, path)
		}
		for _, part := range strings.Split("\n"+text, "\n$ ")[1:] {
			r := planner.Plan(planner.Input{Job: "$ " + part})
			assert.Equal(t, want.headline, r.Summary, part)
			assert.Equal(t, "normal", r.Request.Queue, part)
		}
		assert.Empty(t, planner.Load(planner.Input{Hosts: endedHosts}).Triage(text).Jobs, path)
	}
}

func TestAReportAsPeopleSendIt(t *testing.T) {
	whole := endedText(t, "testdata/pastes/job-report.txt")
	tail := whole[strings.Index(whole, "TERM_"):]
	earlier := endedText(t, endedSamples+"b-report-exit1.txt")
	for name, text := range map[string]string{
		"from Windows":    strings.ReplaceAll(whole, "\n", "\r\n"),
		"quoted in mail":  "Why?\n\n> " + strings.ReplaceAll(whole, "\n", "\n> "),
		"under cat":       "$ bhosts -w\n$ cat refine.4377.out\n" + whole,
		"appended":        earlier + whole,
		"appended, above": strings.ReplaceAll(whole, "TERM_MEMLIMIT", "TERM_OWNER") + whole,
		"with its line":   "$ bsub -n 4 -M 8G -R 'rusage[mem=8G]' ./refine\n" + tail,
		"line below":      tail + "I ran:\nbsub -n 4 -M 8G -R 'rusage[mem=8G]' ./refine\n",
	} {
		short := shortAnswer(planner.Input{Job: text, Hosts: endedHosts})
		assert.Regexp(t, `^Killed: .* \(TERM_MEMLIMIT\)`, short, name)
		assert.Contains(t, short, "bsub -M 16GB", name)
	}
	for text, want := range map[string]string{
		"TERM_NEW_WORD: job killed.\nExited with exit code 1.": "we do not know (TERM_NEW_WORD)",
		"Exited with signal termination: Alarm clock.":         "the job was ended by signal Alarm clock.",
		"Exited with exit code 127.":                           "a command was not found",
		tail:                                                   "bhist -l -n 0 JOBID",
	} {
		assert.Contains(t, shortAnswer(planner.Input{Job: text}), want)
	}
	assert.Nil(t, planner.Plan(planner.Input{Job: whole + "$ bsub -n 2 ./next\n"}).Ending, "the next try is the job")
}

func TestAJobsScriptAndOutputAreNeitherReadNorShared(t *testing.T) {
	const own = "HOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV\nsecret ok - 4 0 0 0 0 0\n" +
		"bsub -n 99 -q secret ./secret\n#  secret\nTERM_OWNER: secret\nExited with exit code 3.\nbhosts\n"
	above := endedText(t, "testdata/pastes/job-report.txt")
	below := endedText(t, endedSamples+"b-report-runlimit.txt")
	for _, c := range []struct{ clean, text string }{
		{above, own + above},
		{above, "$ cat out\n" + own + above},
		{above, strings.Replace(above, "./refine coarse.msh\n", own, 1)},
		{below, below + own},
	} {
		in := planner.Input{Job: c.text}
		assert.Equal(t, shortAnswer(planner.Input{Job: c.clean}), shortAnswer(in))
		anonymous, ok := planner.Anonymize(in)
		require.True(t, ok)
		shared, err := json.Marshal([]any{anonymous, planner.Load(in).WithJobText(in.Job).Reduced(), planner.Plan(in).Reply})
		require.NoError(t, err)
		assert.NotContains(t, string(shared), "secret")
	}
}

func TestAResubmissionToVolclavaHasNoUnits(t *testing.T) {
	hosts := endedHosts + "$ lsid\nvolclava project 2.2, Dec 25 2026\n\nMy cluster name is volclava\n"
	short := shortAnswer(planner.Input{Job: endedText(t, endedSamples+"b-ended-memlimit.txt"), Hosts: hosts})
	assert.Contains(t, short, "bsub -M 246 -R 'rusage[mem=246]' ")
}

func TestBhistOfARequeuedJobIsNoEnding(t *testing.T) {
	r := planner.Plan(planner.Input{Job: `Job <7>, User <bo>, Project <default>, Command <./go>
Mon Mar  2 05:00:10: Submitted from host <login1>, to Queue <normal>, CWD <$HOME>;
Mon Mar  2 05:20:30: Dispatched to <n04>;
Mon Mar  2 05:21:30: Exited with exit code 99. The CPU time used is 1.0 seconds;
Mon Mar  2 05:21:30: Pending: Requeued job is waiting for rescheduling;
Mon Mar  2 05:22:30: Switched from Queue <normal> to Queue <long> by user or administrator <bo>;
`})
	assert.Nil(t, r.Ending)
	assert.Equal(t, "PEND", r.Request.Status)
	assert.Equal(t, "long", r.Request.Queue)
}

func TestEarlierRunsAreEvidenceOnlyOfTheSameJob(t *testing.T) {
	const row = "%d|%s|%s|normal|%s|%d|rusage[mem=51200]|600 second(s)|%s|%s\n"
	done := fmt.Sprintf(row, 1, "DONE", "bo", "fold", 1, "4 Gbytes", "-")
	for runs, wantsLess := range map[string]bool{
		done: true,
		fmt.Sprintf(row, 1, "DONE", "cy", "fold", 1, "4 Gbytes", "-"):                     false,
		fmt.Sprintf(row, 1, "DONE", "bo", "mesh", 1, "4 Gbytes", "-"):                     false,
		fmt.Sprintf(row, 1, "DONE", "bo", "fold", 2, "4 Gbytes", "-"):                     false,
		fmt.Sprintf(row, 1, "DONE", "bo", "fold", 1, "25 Gbytes", "-"):                    false,
		fmt.Sprintf(row, 1, "EXIT", "bo", "fold", 1, "4 Gbytes", "TERM_MEMLIMIT"):         false,
		done + fmt.Sprintf(row, 2, "EXIT", "bo", "fold", 1, "50 Gbytes", "TERM_MEMLIMIT"): false,
		done + fmt.Sprintf(row, 2, "EXIT", "bo", "fold", 1, "-", "TERM_MEMLIMIT"):         false,
	} {
		list := "JOBID|STAT|USER|QUEUE|JOB_NAME|MIN_REQ_PROC|COMBINED_RESREQ|RUN_TIME|MAX_MEM|EXIT_REASON\n" + runs +
			"9|PEND|bo|normal|fold|1|rusage[mem=51200]|-|-|-\n"
		in := planner.Input{Hosts: endedHosts + "\n$ bjobs -u all -a -o fields\n" + list, JobID: "9"}
		for _, in := range []planner.Input{in, planner.Load(in).Reduced()} {
			short := shortAnswer(in)
			require.Contains(t, short, "Pends: ")
			assert.Equal(t, wantsLess, strings.Contains(short, "an earlier run used at most"), runs+short)
		}
	}
}

// FuzzFinishedJob takes reports and records through the whole plan, and through the reduced text.
func FuzzFinishedJob(f *testing.F) {
	paths, err := filepath.Glob(endedSamples + "b-*")
	require.NoError(f, err)
	for _, path := range append(paths, "testdata/pastes/job-report.txt", "testdata/pastes/finished-job.txt") {
		f.Add(endedText(f, path))
	}
	f.Add("bsub -n 2 -M 1G -o x ./go\nTERM_MEMLIMIT: job killed\nExited with signal termination: 9.")
	f.Fuzz(func(t *testing.T, text string) {
		in := planner.Input{Job: text, Hosts: endedHosts}
		r := planner.Plan(in)
		planner.Plan(planner.Load(in).WithJobText(text).Reduced())
		if r.Ending != nil {
			require.Regexp(t, `^(Done|Killed|Exited): `, r.Summary)
			require.False(t, r.Request.Waiting)
		}
	})
}
