package scenario_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/spanplan/spanplan/planner/scenario"
)

func sample(t *testing.T, name string) []byte {
	data, err := os.ReadFile("../testdata/formats/" + name)
	require.NoError(t, err)
	return data
}

// The playground of commit 8fe5e7f saved this file, with its answer as the wants.
func TestVersion2StillOpens(t *testing.T) {
	s, err := scenario.Parse(sample(t, "scenario-v2.txtar"))
	require.NoError(t, err)
	assert.Equal(t, planner.Input{
		Job:    "bsub -n 2 -J first ./a.out\nbsub -n 6 -W 60 -J second ./b.out",
		Hosts:  "host maxslots slots\na 8 6\nb 4 4",
		Policy: "projects: [{path: default, members: [u1], share: {slots: 12}}]",
		Workload: "Job <7>, Job Name <next>, User <u1>, Project <default>, Status <PEND>, Queue <normal>, " +
			"Command <./c.out>\nSat Dec 26 09:30:00: Submitted from host <login>, CWD <$HOME>, 6 Task(s);",
		User:    "u1",
		JobID:   "7",
		Changes: "close a",
		Settings: map[string]string{
			"dialect": "lsf", "arrays": "full", "default-order": "r15s:pg", "gpu-count": "reserve", "gpu-sharing": "on",
			"local-type": "", "merge": "combine", "options": "strict", "per-job-sort": "off", "plans": "in-order",
			"ptile-last": "remainder", "ptile-range": "any", "reserve": "task", "sections": "all", "unit": "MB",
		},
	}, s.Input)
	assert.Equal(t, "A scenario from the spanplan playground", s.Title)
	assert.Equal(t, "triage", s.View)
	assert.Empty(t, s.Verify())
}

// Both captures are of one generated site. Commit 8fe5e7f made the first, and gave these answers on it.
func TestEveryFormatOfCaptureStillOpens(t *testing.T) {
	var hosts [][]result.Host
	for _, name := range []string{"capture-v1.txt", "capture-v2.txt"} {
		t.Run(name, func(t *testing.T) {
			c, err := scenario.ReadCluster(string(sample(t, name)))
			require.NoError(t, err)
			assert.Equal(t, "bigsite", c.Name)
			assert.Equal(t, "2026-12-29T14:18:13Z", c.Captured)
			assert.Equal(t, "lsf", c.Dialect)
			assert.Contains(t, c.Summary, "11 hosts, 7 usable, with 306 free slots")

			read := c.Snapshot.Hosts()
			hosts = append(hosts, read.Hosts)
			assert.Len(t, read.Pools, 3)
			for _, block := range read.Blocks {
				assert.NotContains(t, block.Text, "passed over")
			}

			var jobs []string
			for _, j := range c.Snapshot.Triage("").Jobs {
				require.NotNil(t, j.Reason, j.ID)
				jobs = append(jobs, fmt.Sprintf("%s %s %s %s %d: %s, %s",
					j.ID, j.User, j.Queue, j.Name, j.Min, j.Standing, j.Reason.Code))
			}
			assert.ElementsMatch(t, []string{
				"4100070 kkumar0 dept_07 call_variants_1615 16: waits, dependency",
				"4100072 psmith3 eda call_variants_2648 8: needs-action, held",
				"4100122 tsmith1 normal train_3821 2: waits, dependency",
				"4100162 psmith3 normal align_6295 16: waits, dependency",
				"4100259 kkumar0 normal call_variants_8356 4: waits, dependency",
				"4100266 psmith3 idle md_prod_90 1: needs-action, held",
				"4100351 kkumar0 dept_07 md_prod_6825 16: waits, slots",
			}, jobs)
		})
	}
	require.Len(t, hosts, 2)
	assert.Equal(t, hosts[0], hosts[1])
}
