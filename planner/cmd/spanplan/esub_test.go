package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const tooWide = "LSB_SUB_RES_REQ=\"span[hosts=1]\"\nLSB_SUB_NUM_PROCESSORS=20\nLSB_SUB_MAX_NUM_PROCESSORS=20\n"

func textOf(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// capturedAgo is the recorded cluster that the parameter files are from, as a capture of some age.
func capturedAgo(t *testing.T, age time.Duration) string {
	return "# spanplan capture " + time.Now().Add(-age).Format(time.RFC3339) + "\n" + textOf(t, earlier) + "# end of capture\n"
}

// asBsub sets what bsub does for its hook, on a fresh cluster file.
func asBsub(t *testing.T, parameters string) {
	hookPatience = time.Minute
	t.Cleanup(func() { hookPatience = time.Second })
	t.Setenv("USER", "ana")
	t.Setenv("LSB_SUB_ABORT_VALUE", "97")
	t.Setenv("LSB_SUB_PARM_FILE", fileWith(t, "file.txt", parameters))
	t.Setenv("SPANPLAN_CLUSTER", fileWith(t, "file.txt", capturedAgo(t, 14*time.Minute)))
}

func assertSilent(t *testing.T, why string, args ...string) {
	t.Helper()
	args = append([]string{"esub", "--refuse"}, args...)
	status, output := spanplan("", args...)
	assert.Zero(t, status, why)
	assert.Empty(t, output, why)
	status, stdout, stderr := apart("", append(args, "--explain")...)
	assert.Zero(t, status)
	assert.Empty(t, stdout)
	assert.Contains(t, stderr, why)
}

func TestTheHookWarnsAsTheManualShowsAndRefusesOnlyIfAsked(t *testing.T) {
	asBsub(t, tooWide)
	status, stdout, warning := apart("", "esub")
	assert.Zero(t, status)
	assert.Empty(t, stdout)
	assert.Contains(t, textOf(t, "../../../content/your-site.md"), "./solve\n"+warning+"Job <")

	status, stdout, stderr := apart("", "esub", "--refuse")
	assert.Equal(t, 97, status)
	assert.Empty(t, stdout)
	assert.Equal(t, warning, stderr)

	t.Setenv("LSB_SUB_ABORT_VALUE", "")
	status, _, _ = apart("", "esub", "--refuse")
	assert.Zero(t, status)
}

// The cluster took each of the recorded jobs.
func TestTheHookLetsEverySampleThrough(t *testing.T) {
	for path, why := range map[string]string{
		"recorded/time/samples/c-parm-1.txt": "its outlook is waits",
		"recorded/time/samples/c-parm-2.txt": "its outlook is waits",
		"recorded/time/samples/c-parm-3.txt": "the job may start",
		"recorded/time/samples/c-parm-4.txt": "its outlook is waits",
		"pastes/esub-parm-file.txt":          "LSB_SUB_ADDITIONAL is not understood",
	} {
		asBsub(t, textOf(t, "../../testdata/"+path))
		assertSilent(t, why)
	}
}

func TestTheHookIsSilentOnAnyFault(t *testing.T) {
	fresh := capturedAgo(t, 0)
	for _, c := range []struct{ why, variable, value string }{
		{"is not set", "LSB_SUB_PARM_FILE", ""},
		{"no such file", "LSB_SUB_PARM_FILE", "missing.txt"},
		{"bmod", "LSB_SUB_PARM_FILE", fileWith(t, "file.txt", tooWide+"LSB_SUB_MODIFY=Y\n")},
		{"the caller is bmod", "LSF_INVOKE_CMD", "bmod"},
		{"another esub", "LSB_SUB_MODIFY_FILE", fileWith(t, "file.txt", "LSB_SUB_NUM_PROCESSORS=2\n")},
		{"no cluster file", "SPANPLAN_CLUSTER", ""},
		{"no such file", "SPANPLAN_CLUSTER", "missing.txt"},
		{"is empty", "SPANPLAN_CLUSTER", fileWith(t, "file.txt", "")},
		{"is stale", "SPANPLAN_CLUSTER", fileWith(t, "file.txt", capturedAgo(t, 16*time.Minute))},
		{"in the future", "SPANPLAN_CLUSTER", fileWith(t, "file.txt", capturedAgo(t, -time.Hour))},
		{"when it was made", "SPANPLAN_CLUSTER", fileWith(t, "file.txt", "host maxslots slots\nn1 4 4\n")},
		{"lacks its last line", "SPANPLAN_CLUSTER", fileWith(t, "file.txt", fresh[:len(fresh)-500])},
	} {
		t.Run(c.why, func(t *testing.T) {
			asBsub(t, tooWide)
			t.Setenv(c.variable, c.value)
			assertSilent(t, c.why)
		})
	}
	asBsub(t, tooWide)
	assertSilent(t, "unknown flag: --clutser", "--clutser", "x")
	assertSilent(t, "is not a flag", "stray")
	assertSilent(t, "not read cleanly", "--set", "unit=furlongs")
	_, stdout, help := apart("", "esub", "--help")
	assert.Empty(t, stdout)
	assert.Contains(t, help, "--refuse")
}

func TestTheHookOutlivesAPanicAndAHang(t *testing.T) {
	_, err := contained(t.Context(), time.Minute, func(context.Context) ([]string, error) { panic("broken") })
	assert.ErrorContains(t, err, "broken")
	_, err = contained(t.Context(), time.Millisecond, func(context.Context) ([]string, error) {
		<-t.Context().Done()
		return []string{"late"}, nil
	})
	assert.ErrorContains(t, err, "no answer within")
}

func TestTheParameterFileIsNeverRun(t *testing.T) {
	marker := filepath.Join(t.TempDir(), "ran")
	asBsub(t, tooWide+`LSB_SUB_OUT_FILE="$(touch `+marker+`)"`+"\n"+`LSB_SUB_COMMAND_LINE="echo "; touch `+marker+` ""`)
	status, _, stderr := apart("", "esub", "--refuse")
	assert.Equal(t, 97, status)
	assert.Equal(t, 3, strings.Count(stderr, "\n"))
	assert.NoFileExists(t, marker)
}
