package capture

import (
	"slices"
	"strings"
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

func TestALogTellsItsTime(t *testing.T) {
	made := time.Date(2026, 3, 2, 8, 0, 0, 0, time.FixedZone("CET", 3600))
	told, isCapture := TimeOf(logOf(nil, made))
	assert.True(t, isCapture && told.Equal(made))
	_, isCapture = TimeOf("$ lsid\n")
	assert.False(t, isCapture)
}

func TestTheLineToPasteHasOnlyCommandsThatACaptureRuns(t *testing.T) {
	for command := range strings.SplitSeq(read.CaptureLine, "; ") {
		isRun := slices.ContainsFunc(Commands, func(forms []string) bool { return forms[0] == command })
		assert.True(t, isRun || command == "date" || strings.HasPrefix(command, "bjobs"), command)
	}
}
