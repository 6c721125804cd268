package assist

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

func jobWith(request string, marks *[]resreq.Mark) Subject {
	texts := []source.Text{source.Verbatim(source.Job, 0, request)}
	return Subject{Job: &job.Job{Request: resreq.Parse(texts, resreq.FromJob, &source.Report{}, marks)}}
}

// A | marks where the word being completed begins.
func TestCompleteReplacesTheWordAtTheCursor(t *testing.T) {
	c := cluster.New([]string{"n-1", "m-1"})
	for marked, want := range map[string]string{
		"|s":                   "select[ span[ same[",
		"bsub -R'|ord":         "order[",
		"rusage[|m":            "mem=",
		"order[-|ma":           "maxmem maxslots",
		"cu[pref=|m":           "maxavail minavail",
		"select[hname != '|n-": "n-1",
		"select[mem>|m":        "",
		"bsub -m 'n-1 |m":      "m-1",
		"bsub -m 'n-1' |m":     "",
		"#BSUB |-a":            "-app",
	} {
		text := strings.Replace(marked, "|", "", 1)
		offers, typed, _ := Complete(Cursor{Before: text, Bare: !strings.Contains(text, " -")}, c, &policy.Policy{})
		var texts []string
		for _, offer := range offers {
			texts = append(texts, offer.Text)
		}
		assert.Equal(t, want, strings.Join(texts, " "), marked)
		assert.Equal(t, strings.Index(marked, "|"), len(text)-typed, marked)
	}
}

func TestCompletionsAreBounded(t *testing.T) {
	c := cluster.New(cluster.Expand("n[1-999]"))
	offers, _, _ := Complete(Cursor{Before: "bsub -m n"}, c, &policy.Policy{})
	assert.Len(t, offers, mostCompletions)
}

func TestHelpDependsOnTheSection(t *testing.T) {
	var marks []resreq.Mark
	var texts source.Texts
	texts.Of[source.Job] = "same[TYPE] cu[type=rack]"
	jobWith(texts.Of[source.Job], &marks)
	tokens := Tokens(marks, nil, &texts)
	require.Len(t, tokens, 6)
	assert.Equal(t, "manual/select/#resources", tokens[1].Link)
	assert.Equal(t, "manual/cu/", tokens[3].Link)
}

func TestControlsOf(t *testing.T) {
	for request, want := range map[string]string{
		"ssd":                   "none",
		"span[hosts=1]":         "one-host",
		"span[block=2]":         "block",
		"span[stripe=2]":        "other",
		"span[ptile=2:hosts=3]": "other",
	} {
		assert.Equal(t, want, ControlsOf(jobWith(request, nil)).Span, request)
	}
	assert.Nil(t, ControlsOf(jobWith("{a} || {b}", nil)))
}

func TestChangesKeepCountsValid(t *testing.T) {
	j := jobWith("ssd span[ptile=2]", nil)
	assert.Empty(t, Changes(j, result.Controls{Span: "other"}))
	want := []job.Change{{Option: "-n", Value: "4"}, {Option: "-R", Value: "select[ssd] span[block=1]"}}
	assert.Equal(t, want, Changes(j, result.Controls{Min: 4, Max: 2, Span: "block"}))
}
