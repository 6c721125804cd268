package planner

import (
	"testing"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const timedLog = `$ date
Mon Mar  2 10:00:00 CET 2026
$ bjobs -o "jobid stat exec_host time_left delimiter='|'"
JOBID|STAT|EXEC_HOST|TIME_LEFT
1|RUN|n01|1:00 L
$ bjobs -l 2
Job <2>, User <bo>, Status <PEND>, Queue <q>, Job Priority <80>, Command <./a>
Mon Mar  2 09:00:00: Submitted from host <n01>, Specified Start Time <Mon Mar  2 12:00:00>, CWD <$HOME>;
`

func TestAStatedNowMovesEveryTime(t *testing.T) {
	cluster := Loader{Cluster: Input{Hosts: "host slots\nn01 8", Workload: timedLog, Now: "2026-03-02 10:10"}}
	loaded := cluster.Read()
	assert.EqualValues(t, 50*clock.Minute, loaded.site.Workload[0].End)

	own := Input{Now: "2026-03-02 10:30", JobID: "2"}
	anonymous, ok := Anonymize(cluster.Whole(own))
	require.True(t, ok)
	for _, s := range []*Snapshot{loaded.With(own), Load(Load(cluster.Whole(own)).Reduced()), Load(anonymous)} {
		assert.EqualValues(t, 30*clock.Minute, s.site.Workload[0].End)
		listed := s.jobs(nil).Chosen()
		assert.EqualValues(t, -90*clock.Minute, listed.Listing.Times.Submitted)
		assert.EqualValues(t, 90*clock.Minute, listed.Listing.Times.BeginAt)
		assert.Equal(t, 80, listed.Priority)
	}
}

func TestANowThatIsNoTimeIsAnError(t *testing.T) {
	s := Load(Input{Now: "noon"}).WithJobText("bsub -n 1")
	require.True(t, s.unreadable)
	assert.Contains(t, s.diagnostics[0].Message, "The input now")
}
