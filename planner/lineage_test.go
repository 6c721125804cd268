package planner_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

func TestVolclavaRefusesAUnitButNoPlainNumber(t *testing.T) {
	s := planner.Load(planner.Input{Hosts: "$ lsid\nvolclava project 2.2, Dec 26 2026\n\nMy cluster name is volclava\n" +
		"$ cat hosts\nhost maxslots slots maxmem mem r1m\nn1 8 8 16G 16G 0.1\n"})
	for _, request := range []string{"rusage[mem=2000]", "select[mem>1000]", "select[r1m<1]"} {
		assert.Equal(t, result.Fits, s.Plan("bsub -M 4000 -R '"+request+"'").Verdict, request)
	}
	r := s.Plan("bsub -R 'select[r1m<0.5 && mem>1GB] rusage[mem=2GB]'")
	require.Equal(t, result.Rejected, r.Verdict)
	require.NotEmpty(t, r.Fixes)
	assert.Contains(t, r.Fixes[0].Job, "r1m<0.5")
	assert.Contains(t, r.Fixes[0].Job, "mem=2048]")
}
