package planner_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/capture"
	"github.com/spanplan/spanplan/planner/internal/sitetest"
	"github.com/spanplan/spanplan/planner/result"
)

func asCapture(log string) string {
	return "# spanplan capture 2026-03-02T08:00:00Z\n" + log + "# end of capture\n"
}

func drawParameters(t *rapid.T, queues []string) string {
	least := oneOf(t, 1, 4, 9, 16, 20, 64, 65, 100, 129, 300, 5000)
	lines := []string{
		fmt.Sprint("LSB_SUB_NUM_PROCESSORS=", least), fmt.Sprint("LSB_SUB_MAX_NUM_PROCESSORS=", least*drawInt(t, 1, 2)),
		fmt.Sprintf(`LSB_SUB_QUEUE="%s"`, oneOf(t, queues...)),
		fmt.Sprintf(`LSB_SUB_RES_REQ="%s %s %s"`,
			oneOf(t, "order[mem]", "select[ssd]", "select[maxmem>900000]", "select[mem>20000]", "select[r1m<0.1]"),
			oneOf(t, "", "rusage[mem=2000]", "rusage[mem=90000]", "rusage[mem=9000000]", "rusage[ngpus_physical=9]"),
			oneOf(t, "", "span[hosts=1]", "span[ptile=1]", "span[ptile=16]")),
		oneOf(t, "", "", "", "LSB_SUB_EXCLUSIVE=Y", "LSB_SUB_HOLD=Y", "LSB_SUB_RLIMIT_RUN=600", `LSB_SUB_JOB_NAME="a[1-4]%2"`),
		oneOf(t, "", "", "", `LSB_SUB_DEPEND_COND="done(987654)"`, `LSB_SUB_DEPEND_COND="done(\"mesh\")"`),
	}
	return strings.Join(lines, "\n")
}

func TestTheHookSpeaksOnlyOfAJobThatNeverStartsOnTheWholeCapture(t *testing.T) {
	t.Parallel()
	recorded, err := os.ReadFile("testdata/recorded/time/order3/log.txt")
	require.NoError(t, err)
	type site struct {
		whole, jobless *planner.Snapshot
		queues         []string
	}
	var sites []site
	for _, log := range []string{string(recorded), sitetest.Generate(3, 0.005).Log(), sitetest.Generate(4, 0.01).Log()} {
		jobless, err := capture.WithoutJobs(strings.NewReader(asCapture(log)))
		require.NoError(t, err)
		require.NotContains(t, jobless, "Job <")
		s := site{
			whole:   planner.Loader{Cluster: planner.Input{Hosts: asCapture(log)}}.Read().WithoutTimes().Briefly(),
			jobless: planner.Loader{Cluster: planner.Input{Hosts: jobless}}.Read(),
		}
		for line := range strings.Lines(log) {
			if name, found := strings.CutPrefix(line, "QUEUE: "); found {
				s.queues = append(s.queues, strings.TrimSpace(name))
			}
		}
		sites = append(sites, s)
	}
	for _, s := range sites {
		spoke := 0
		parameters := rapid.Custom(func(r *rapid.T) string { return drawParameters(r, s.queues) })
		// The seeds are counted out, so that even a short run must meet jobs of which the hook speaks.
		for seed := range 300 {
			user := planner.Input{User: []string{"ana", "bo", ""}[seed%3]}
			line, err := planner.SubmissionOf(parameters.Example(seed), func(string) string { return "" })
			require.NoError(t, err)
			lines, silence := s.jobless.With(user).NeverStarts(t.Context(), line)
			if silence != nil {
				continue
			}
			spoke++
			whole := s.whole.With(user).Plan(line)
			require.Equal(t, result.Never, whole.Outlook, "%s: %s", line, whole.Summary)
			require.Nil(t, whole.Unless, line)
			require.LessOrEqual(t, len(lines), 3)
		}
		t.Log("the hook spoke of", spoke, "jobs")
		assert.Greater(t, spoke, 10)
	}
}

func TestTheHookHasADoubt(t *testing.T) {
	const header = "HOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV\nn1 ok - 8 0 0 0 0 0\n"
	const sizes = "host maxslots slots maxmem mem\nn1 8 8 16G 16G\n"
	for _, c := range []struct{ hosts, job, says string }{
		{header + "n2 closed_Adm - 16 0 0 0 0 0", "bsub -n 16 -R 'span[hosts=1]'", "its outlook is closed-hosts"},
		{header + "n2 unavail - 1 0 0 0 0 0", "bsub -n 16 -R 'span[hosts=1]'", "host n2 is unavailable"},
		{header + "$ bqueues -l\nLSF is down. Please wait ...\n", "bsub -n 16", "bqueues -l failed"},
		{header, "bsub -n 16 -w 'done(7)'", "depends on other jobs"},
		{header, "bsub -n 16 -sla gold", "could not check the job's -sla"},
		{header, "bsub -n 16 -R 'span[host=1]'", "left to bsub"},
		{header + "\nQUEUE: q\nSNDJOBS_TO: far@other\n", "bsub -q q -n 16", "its outlook is unknown"},
		{sizes, "bsub -R 'rusage[mem=20000]'", "if unit is KB"},
		{"", "bsub -n 16", "no hosts"},
	} {
		lines, silence := planner.Load(planner.Input{Hosts: c.hosts}).NeverStarts(t.Context(), c.job)
		assert.ErrorContains(t, silence, c.says, c.job)
		assert.Empty(t, lines)
	}
	settled := planner.Load(planner.Input{Hosts: sizes, Settings: map[string]string{"unit": "MB"}})
	_, silence := settled.NeverStarts(t.Context(), "bsub -R 'rusage[mem=20000]'")
	assert.NoError(t, silence)
}
