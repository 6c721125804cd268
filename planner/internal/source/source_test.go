package source

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/result"
)

func inJob(start, end int) Range { return Range{Job, start, end} }

func TestATextRemembersItsOrigins(t *testing.T) {
	pasted := Verbatim(Job, 0, " a&amp;b ")
	var builder Builder
	builder.Add(pasted.Slice(0, 2))
	builder.Put("&", pasted.Range(2, 7))
	builder.Add(pasted.From(7))
	text := builder.Text().Trim()

	assert.Equal(t, "a&b", text.Value)
	assert.Equal(t, inJob(1, 8), text.Whole())
	assert.Equal(t, inJob(2, 7), text.Range(1, 2))
	assert.Equal(t, inJob(7, 8), text.From(2).Whole())
	assert.Equal(t, inJob(8, 8), text.Range(3, 3))
	assert.Equal(t, inJob(1, 1), text.Range(0, 0))
}

func TestEveryLineEndCounts(t *testing.T) {
	// The first line's CRLF straddles the window of LineEnd.
	long := strings.Repeat("x", 255)
	var lines []string
	for _, line := range Verbatim(Job, 0, long+"\r\nb\rc\n\nd\n").Lines() {
		lines = append(lines, line.Value)
	}
	assert.Equal(t, []string{long, "b", "c", "", "d", ""}, lines)
}

func TestColumnsCountCodePoints(t *testing.T) {
	const text = "a\r\n“é” x"
	var texts Texts
	texts.Of[Job] = text
	x := strings.Index(text, "x")
	want := result.Position{Input: "job", Line: 2, Column: 5, EndLine: 2, EndColumn: 6}
	assert.Equal(t, want, texts.Locate(inJob(x, x+1)))
	assert.Equal(t, x, Offset(text, 2, 5))
	assert.Equal(t, 1, Offset(text, 1, 99))
	assert.Equal(t, len(text), Offset(text, 99, 1))
	assert.Zero(t, texts.Locate(Range{}))
}

func TestApplyInsertsFirstAndSkipsAnOverlap(t *testing.T) {
	edits := []Edit{{inJob(2, 4), "X"}, {inJob(3, 5), "lost"}, {inJob(2, 2), "+"}, {inJob(0, 1), ""}}
	assert.Equal(t, "b+Xef", Apply("abcdef", edits))
}

func TestDiagnosticsComeOnceAndErrorsFirst(t *testing.T) {
	var report, other Report
	report.Note(Range{}, remarks.Assumed, "A note.")
	other.Note(Range{}, remarks.Assumed, "A note.")
	other.Reject(Range{}, remarks.ForOwner("typo"), "No such word.").Suggest("hosts")
	report.Merge(&other)

	list := report.Diagnostics(&Texts{})
	require.Len(t, list, 2)
	assert.Equal(t, "No such word. Did you mean hosts?", list[0].Message)
	assert.Equal(t, "hosts", *list[0].Replacement)
	assert.True(t, report.Refused)
	assert.False(t, report.Unreadable)
}

func TestAFloodOfErrorsIsCutShort(t *testing.T) {
	var report Report
	for i := range 100 {
		report.Invalid(Range{}, remarks.ForOwner("bad"), "Error %d.", i)
	}
	list := report.Diagnostics(&Texts{})
	assert.True(t, report.Flooded())
	require.Len(t, list, mostRemarks+1)
	assert.Equal(t, "more", list[mostRemarks].Code)
}
