package capture

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/read"
)

// The command line's tests run a capture against stand-in commands.

func TestNothingRunsWithoutAnIDAndLSF(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for _, id := range []string{"-u", "1 2", "1;ls"} {
		_, err := Run(t.Context(), Options{JobID: id})
		require.ErrorContains(t, err, "is not a job id", id)
	}
	_, err := Run(t.Context(), Options{JobID: "4410[3]"})
	assert.ErrorIs(t, err, errNoLSF)
}

func TestALogTellsItsAge(t *testing.T) {
	anHourAgo := time.Now().Add(-time.Hour).UTC().Format(time.RFC3339)
	assert.GreaterOrEqual(t, AgeOf(read.CaptureStart+anHourAgo+"\r\n$ lsid\n"), time.Hour)
	assert.Zero(t, AgeOf("$ lsid\n"))
}

func TestALogTellsWhyItHasNoHosts(t *testing.T) {
	missed := read.HostsCommand + " (no such command)"
	assert.Equal(t, missed, NoteOnHosts("$ bhosts\n"+read.NotCaptured+missed+"\n$\n"))
	assert.Empty(t, NoteOnHosts("$ blimits\n"+read.NotCaptured+"blimits -w (no such command)\n$\n"))
}
