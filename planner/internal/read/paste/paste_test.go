package paste

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// listFormat takes the lines under a header, and describes its block by listing them.
func listFormat(name, header string, kind Header) *Format {
	return &Format{
		Name: name, Command: name +
			" -w", In: []source.Input{source.Hosts, source.Policy}, Header: kind, FirstWords: []string{strings.ToLower(header)},
		Detect: func(_ *Reader, line scan.Line) bool { return line.FirstWord() == header },
		Read: func(r *Reader, first scan.Line) {
			var rows []string
			for !r.Done() {
				line := r.Next()
				if r.Interrupts(line) {
					r.Back(line)
					break
				}
				rows = append(rows, line.Text)
			}
			r.Describe(first, true, strings.Join(rows, ","))
		},
	}
}

var testFormats = []*Format{
	listFormat("loose", "CATS", FreeHeader),
	listFormat("bcats", "CATS", FixedHeader),
	listFormat("bdogs", "DOGS", FixedHeader),
}

func describe(text string, blocks []Block) (list []string) {
	for _, b := range blocks {
		list = append(list, strings.Join([]string{b.Format, b.Command, b.Summary, text[b.Whole.Start:b.Whole.End]}, "|"))
	}
	return list
}

func TestEveryBlockIsTakenOrRecorded(t *testing.T) {
	const text = "Last login\n\ntoday\n$ bcats -w\nCATS\na\nb\nDOGS\nc\n$ uptime\n3 days\n$ date\nMonday"
	var site Site
	NewSplitter(testFormats...).Split(&site, source.Hosts, text, &source.Report{})
	assert.Equal(t, []string{"bcats|bcats -w|a,b|CATS\na\nb\n", "bdogs||c|DOGS\nc\n"}, describe(text, site.Taken))
	assert.Equal(t, []string{"||Last login|Last login\n\ntoday", "|uptime|3 days|3 days", "|date|Monday|Monday"},
		describe(text, site.PassedOver))
}

func TestSeveralTextsAddToOneSite(t *testing.T) {
	var site Site
	for _, input := range []source.Input{source.Hosts, source.Policy, source.Workload} {
		NewSplitter(testFormats...).Split(&site, input, "DOGS\n"+input.String(), &source.Report{})
	}
	require.Len(t, site.Taken, 2)
	assert.Equal(t, "policy", site.TakenIn(source.Policy)[0].Summary)
	assert.Len(t, site.PassedOverIn(source.Workload), 1, "the format is not looked for there")
	assert.Empty(t, site.TakenIn(source.Workload))
}

func TestRowsAreNotTriedAgainstTheFormats(t *testing.T) {
	tried := 0
	counter := &Format{
		In: []source.Input{source.Hosts, source.Policy}, Detect: func(*Reader, scan.Line) bool {
			tried++
			return false
		},
	}
	NewSplitter(counter, testFormats[2]).Split(&Site{}, source.Hosts, "DOGS\n"+strings.Repeat("row\n", 100), &source.Report{})
	assert.Equal(t, 1, tried)
}

func testReader() *Reader {
	return &Reader{Lines: scan.New(source.Hosts, "", &source.Report{}), formatIndex: NewSplitter(testFormats...)[source.Hosts]}
}

func TestPrompts(t *testing.T) {
	for line, want := range map[string]string{
		"$ ls": "ls", "[ana@hub tmp]$ ls -l": "ls -l", "bash-5.1$ ls": "ls", "ana@hub:~> ": "",
		"hub% bcats": "bcats", "# bdogs": "bdogs", "bcats|head": "bcats|head",
	} {
		command, isPrompt := testReader().Prompted(line)
		assert.True(t, isPrompt, line)
		assert.Equal(t, want, command, line)
	}
	for _, line := range []string{"# a comment", "n1 80% 4", "bbirds -w"} {
		_, isPrompt := testReader().Prompted(line)
		assert.False(t, isPrompt, line)
	}
}

func TestACommandLineShowsThatItListsOnlySomeHosts(t *testing.T) {
	for command, want := range map[string]bool{
		"bcats -w": false, "bcats -w # all": false, "bcats -o name": false, "bcats > file": false, "bcats | head": false,
		"cat file": false, "bcats rack1": true, "bcats | grep ok": true, "bcats | head -3": true,
	} {
		r := testReader()
		r.Command = command
		assert.Equal(t, want, r.commandFilters(5), command)
	}
}

func TestATextPastABoundIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"PK\x03\x04\x14\x00":                            "This is not text",
		strings.Repeat("\r", source.Bounds{}.Lines()+1): "4,000,000 lines",
		strings.Repeat("prose\n", maxStrayLines+1):      "20,000 lines",
	} {
		var report source.Report
		NewSplitter(testFormats...).Split(&Site{}, source.Hosts, text, &report)
		require.Len(t, report.Errors(), 1, want)
		assert.Contains(t, report.Errors()[0].Message, want)
	}
}

func TestACommandLineShowsThatItsListIsWhole(t *testing.T) {
	for prompt, want := range map[string]bool{
		"bcats": true, "bcats -l | less": true, "bdogs rex; bcats -w": true, "(bcats -l; bdogs) > log": true,
		"": false, "bdogs": false, "bcats tom": false, "bcats -u ana": false, "bcats | grep Open": false,
	} {
		r := testReader()
		r.prompt = prompt
		assert.Equal(t, want, r.ListedAll("bcats"), prompt)
	}
}
