package esub

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/read/submit"
)

const (
	samples = "../../../testdata/recorded/time/samples/"
	pasted  = "../../../testdata/pastes/esub-parm-file.txt"
)

func noEnvironment(string) string { return "" }

func contents(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// c-esub.txt has the lines that were typed.
func TestRecordedFilesGiveTheLinesThatWereTyped(t *testing.T) {
	for name, want := range map[string]string{
		"c-parm-1.txt": "bsub",
		"c-parm-2.txt": "bsub -n 8,16 -q parallel -P chem -R 'select[ssd && mem>1000] rusage[mem=2000] span[ptile=4]' " +
			"-m 'n01 n02+1' -M 4000 -W 90",
		"c-parm-3.txt": `bsub -J 'sweep[1-6]%3' -R 'select[type==X86_64]' -w 'done(3) && ended("first")'`,
		"c-parm-4.txt": "bsub -n 2 -q short -W 10",
	} {
		file := contents(t, samples+name)
		for _, saved := range []string{file, "\uFEFF" + strings.ReplaceAll(file, "\n", "\r\n")} {
			line, err := Submission(saved, noEnvironment)
			require.NoError(t, err, name)
			assert.Equal(t, want, line)
		}
	}
}

func TestAFileWithEveryKindOfValue(t *testing.T) {
	file := contents(t, pasted)
	_, err := Submission(file, noEnvironment)
	require.EqualError(t, err, "LSB_SUB_ADDITIONAL is not understood, and could matter")

	line, err := Submission(strings.Replace(file, `LSB_SUB_ADDITIONAL="check"`, "", 1), noEnvironment)
	require.NoError(t, err)
	assert.Equal(t, `bsub -n 16,32 -q normal -P wing -J 'post[1-8]' `+
		`-R 'select[hname!='\''n04'\''] rusage[mem=4000] span[ptile=8]' -m 'rack1+2 others' `+
		`-w 'done(4410) && ended("2d_mesh")' -M 4000 -W 90 -x`, line)
}

func TestTheEnvironmentGivesOnlyDefaults(t *testing.T) {
	env := map[string]string{"LSB_DEFAULTQUEUE": "long", "LSB_DEFAULTPROJECT": "wing"}
	line, err := Submission(`LSB_SUB_PROJECT_NAME="chem"`, func(name string) string { return env[name] })
	require.NoError(t, err)
	assert.Equal(t, "bsub -q long -P chem", line)
}

func TestADoubtIsAnError(t *testing.T) {
	for file, says := range map[string]string{
		"LSB_SUB_MODIFY=Y\nLSB_SUB_RLIMIT_RUN=1200":      "bmod",
		`LSB_SUB3_APP="mpi"`:                             "LSB_SUB3_APP is not understood",
		`LSB_SUB_QUEUE="sho`:                             "line 1 is not NAME=value",
		"LSB_SUB_COMMAND_LINE=\"a\nb\"":                  "line 1 is not NAME=value",
		"LSB_SUB_QUEUE=\"a\"\nLSB_SUB_QUEUE=\"b\"":       "line 2 sets LSB_SUB_QUEUE again",
		`LSB_SUB_QUEUE="a" "b"`:                          "not escaped",
		`LSB_SUB_JOB_NAME="-x"`:                          "value of LSB_SUB_JOB_NAME",
		"LSB_SUB_EXCLUSIVE=N":                            "value of LSB_SUB_EXCLUSIVE",
		"LSB_SUB_RLIMIT_RUN=90":                          "value of LSB_SUB_RLIMIT_RUN",
		"LSB_SUB_NUM_PROCESSORS=SUB_RESET":               "value of LSB_SUB_NUM_PROCESSORS",
		"LSB_SUB_MAX_NUM_PROCESSORS=4":                   "value of LSB_SUB_NUM_PROCESSORS",
		"LSB_SUB_OUT_FILE=" + strings.Repeat("x", 2<<20): "larger than the limit",
	} {
		_, err := Submission(file, noEnvironment)
		assert.ErrorContains(t, err, says, "%.80s", file)
	}
}

// No value of a parameter may pass for a count of tasks, a switch or a command.
func FuzzSubmission(f *testing.F) {
	paths, err := filepath.Glob(samples + "c-parm-*")
	require.NoError(f, err)
	for _, path := range append(paths, pasted) {
		f.Add(contents(f, path))
	}
	f.Add("LSB_SUB_JOB_NAME=\"a' -n 9 -x `id` $(id)\"\nLSB_SUB_COMMAND_LINE=\"echo \"a\"; bsub -n 9\"")
	f.Fuzz(func(t *testing.T, file string) {
		line, err := Submission(file, noEnvironment)
		if err != nil {
			return
		}
		require.NotContains(t, line, "\n")
		read := submit.Read(submit.Pasted{Text: line}, nil).Chosen()
		if read.Report.Failed() {
			return
		}
		values, err := parse(file)
		require.NoError(t, err)
		assert.Equal(t, values["LSB_SUB_EXCLUSIVE"] == "Y", read.Exclusive, line)
		assert.Equal(t, values[leastTasks] != "", read.At["-n"].End > 0, line)
		assert.Empty(t, read.Command.Value, line)
	})
}
