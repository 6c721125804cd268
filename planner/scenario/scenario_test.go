package scenario_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/scenario"
)

func TestVersion1StillOpens(t *testing.T) {
	data, err := os.ReadFile("../testdata/formats/scenario-v1.txtar")
	require.NoError(t, err)
	s, err := scenario.Parse(data)
	require.NoError(t, err)
	assert.Equal(t, "#BSUB -n 4,8\n-- not a section --", s.Input.Job)
	assert.Equal(t, map[string]string{"dialect": "lsf", "local-type": ""}, s.Input.Settings)
	assert.Empty(t, s.Verify())
}

func TestAnInputComesBackWhole(t *testing.T) {
	for _, text := range []string{"bsub", "bsub\n", "\n\nbsub\r\nx\r\n", "-- hosts --\n>a\n\n-- want --"} {
		in := planner.Input{Job: text, Hosts: text, Policy: text, Workload: text, User: "u1"}
		in.Settings = map[string]string{"default-order": "r15s:pg", "dialect": "lsf"}
		file := scenario.Format(scenario.OfView("Title", in, "plan"))
		s, err := scenario.Parse(file)
		require.NoError(t, err)
		assert.Equal(t, in, s.Input)
		assert.Empty(t, s.Verify())
	}
}

func TestUpdateWritesEachKindOfFact(t *testing.T) {
	const input = "-- job --\nbsub -n 4 -W 90\nbsub -n 4,99 -R span[ptile=4]\n-- hosts --\n4\n-- want --\n"
	const facts = "allowed: 4..96/4, 99\nstarts: now, 1h30min\nreasons: -, slots\nplacements: h1=4, h1=4\nbackfilled: none\n"
	updated, err := scenario.Update(planner.Loader{}, []byte(input+"allowed:\nstarts:\nreasons:\nplacements:\nbackfilled:\n"))
	require.NoError(t, err)
	assert.Equal(t, input+facts, string(updated))
}

func TestUpdateKeepsWindowsLineEnds(t *testing.T) {
	file := strings.ReplaceAll(start+"tasks: 4\n", "\n", "\r\n")
	updated, err := scenario.Update(planner.Loader{}, []byte(file))
	require.NoError(t, err)
	assert.Equal(t, strings.Replace(file, "tasks: 4", "tasks: 5", 1), string(updated))
}

const start = "Title\n-- job --\nbsub -n 5\n-- hosts --\n4,1\n-- want --\n"

func TestVerifyNamesTheLine(t *testing.T) {
	for want, faults := range map[string][]scenario.Fault{
		"shape: [4,1]\nplacement: h2=1, h1=4": nil,
		"verdict: fits\n\ntasks: 4":           {{Line: 9, Message: `tasks: want "4", got "5"`}},
		"says:":                               {{Line: 7, Message: `says: want "", got "Fits now: 5 tasks on 2 hosts."`}},
		"# nothing":                           {{Line: 1, Message: "the want section is empty, so nothing is checked"}},
	} {
		s, err := scenario.Parse([]byte(start + want))
		require.NoError(t, err)
		assert.Equal(t, faults, s.Verify())
	}
	s, _ := scenario.Parse([]byte(start + "task: 5"))
	assert.Contains(t, s.Verify()[0].Message, `"task" is not a key`)
}

func TestParseRefusesWhatItDoesNotKnow(t *testing.T) {
	for text, want := range map[string]string{
		"-- job --\nbsub\n-- host --\n4":    `line 3: "host" is not a section`,
		"-- version --\n4\n-- job --\nbsub": "line 2: this scenario is of version",
		"bsub -n 4":                         "line 1: a scenario needs",
	} {
		_, err := scenario.Parse([]byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestUpdateChangesOnlyWhatIsWrong(t *testing.T) {
	for before, after := range map[string]string{
		"# why\ntasks: 4\nsays: 5 tasks\n": "# why\ntasks: 5\nsays: 5 tasks\n",
		"":                                 "verdict: fits\ntasks: 5\nshape: 4, 1\n",
	} {
		updated, err := scenario.Update(planner.Loader{}, []byte(start+before))
		require.NoError(t, err)
		assert.Equal(t, start+after, string(updated))
	}
}
