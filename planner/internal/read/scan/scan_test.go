package scan

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/source"
)

func TestLinesKeepTheirPlaceWhateverEndsThem(t *testing.T) {
	lines := New(source.Hosts, "a\r\nb\rc\n\nd", &source.Report{})
	var got []Line
	for !lines.Done() {
		got = append(got, lines.Next())
	}
	assert.Equal(t, []Line{{"a", 0}, {"b", 3}, {"c", 5}, {"", 7}, {"d", 8}}, got)
}

func TestLookingAheadTakesNoLine(t *testing.T) {
	lines := New(source.Hosts, "---\n\nrow", &source.Report{})
	assert.Equal(t, "row", lines.PeekPastRules(3).Text)
	assert.Empty(t, lines.PeekPastRules(2).Text)
	assert.Equal(t, "---", lines.Next().Text)
}

func TestEscapesBecomeBlanksOfTheSameLength(t *testing.T) {
	line := New(source.Hosts, "\x1b[1;32mok\x1b[0m\u00A016\u00A0384\u00A07\x1b[", &source.Report{}).Next()
	assert.Equal(t, []Cell{{"ok", 7}, {"16\u00A0384", 15}, {"7", 24}}, line.Words())
}

func TestOnlyJSONMayHaveAVeryLongLine(t *testing.T) {
	long := strings.Repeat("x", 4<<20+1)
	var report source.Report
	New(source.Hosts, `{"`+long, &report).Next()
	assert.False(t, report.Failed())

	lines := New(source.Hosts, long+"\nmore", &report)
	lines.Next()
	require.Len(t, report.Errors(), 1)
	assert.Contains(t, report.Errors()[0].Message, "4 MiB")
	assert.True(t, lines.Done())
}

func TestWordsAndPhrases(t *testing.T) {
	line := Line{Text: " host  free slots\tmem", Start: 100}
	assert.Equal(t, "host", line.FirstWord())
	assert.Equal(t, []string{"host", "free", "slots", "mem"}, Texts(line.Words()))
	assert.Equal(t, []Cell{{"host", 101}, {"free slots", 107}, {"mem", 118}}, line.Phrases())
}

func TestKindsOfLine(t *testing.T) {
	kinds := map[string]func(string) bool{"rule": IsRule, "ellipsis": IsEllipsis, "comment": IsComment, "JSON": OpensJSON}
	for text, want := range map[string]string{
		"": "rule", "|:--|--:|": "rule", ";;;": "rule",
		"...": "ellipsis", "| … |": "ellipsis", "<snip>": "ellipsis", "--More--(40%)": "ellipsis",
		"# note": "comment", "```csv": "comment", `"sep=;"`: "comment",
		"[\n {": "JSON", ` { "a"`: "JSON",
		"n1 4": "", "[ana@hub ~]$": "", "{template}": "",
	} {
		for kind, is := range kinds {
			assert.Equal(t, kind == want, is(text), "is %q a %s?", text, kind)
		}
	}
}
