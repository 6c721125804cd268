package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// update runs verify --update on a text.
func update(t *testing.T, text string) (status int, output, after string) {
	path := filepath.Join(t.TempDir(), "case.txtar")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	status, output = spanplan("", "verify", "--update", path)
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return status, output, string(data)
}

func TestUpdateNamesWhatItChanged(t *testing.T) {
	const start = "-- job --\nbsub -n 5\n-- hosts --\n4,1\n-- want --\n"
	status, output, _ := update(t, start+"verdict: fits\ntasks: 4\n")
	assert.Equal(t, 0, status)
	assert.Contains(t, output, `case.txtar:7: updated tasks: was "4", now "5"`)
	assert.NotContains(t, output, "verdict")
	_, output, _ = update(t, start)
	assert.Contains(t, output, `case.txtar:6: added verdict: "fits"`)
}

func TestUpdateLeavesAFileWhoseWantsHold(t *testing.T) {
	for _, title := range []string{"\uFEFFMarked", "Caf\xe9 in Windows-1252"} {
		text := title + "\n-- job --\nbsub\n-- want --\nverdict = accepted\n"
		status, output, after := update(t, text)
		assert.Equal(t, 0, status)
		assert.Equal(t, "1 passed, 0 failed\n", output)
		assert.Equal(t, text, after)
	}
}

func TestUpdateDoesNotPassATypo(t *testing.T) {
	for _, input := range []string{
		"-- job --\nbsub -n $N\n-- hosts --\n4\n",
		"-- job --\nbsub -n 1\n-- hosts --\na four\n",
	} {
		for _, want := range []string{"", "verdict: fits\n", "tasks: 1\n", "starts: now\n", "totals: waits=1\n"} {
			text := input + "-- want --\n" + want
			status, output, after := update(t, text)
			assert.Equal(t, 1, status, text)
			assert.Regexp(t, `not updated: the input is invalid\. \S`, output, text)
			assert.Equal(t, text, after)
		}
	}
}

func TestUpdateServesAScenarioThatWantsInvalid(t *testing.T) {
	status, output, _ := update(t, "-- job --\nbsub -n $N\n-- want --\nverdict: invalid\nsays: older words\n")
	assert.Equal(t, 0, status)
	assert.Contains(t, output, "updated says")
}
