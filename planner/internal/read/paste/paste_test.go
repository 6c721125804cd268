package paste

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// listFormat owns the lines in lower case under a header, and describes its block by listing them.
func listFormat(name, header string, kind Header) *Format {
	return &Format{
		Name: name, Command: name + " -w", In: AnyText, Header: kind, FirstWords: []string{strings.ToLower(header)},
		Detect: func(_ *Cutter, first scan.Line) Claims {
			if first.Text != header {
				return nil
			}
			return func(line scan.Line) Claim {
				if line.Text != "" && strings.Trim(line.Text, "abcdefghijklmnopqrstuvwxyz") == "" {
					return Own
				}
				return Foreign
			}
		},
		Read: func(r *Reader, _ scan.Line) {
			rows := []string{"rows"}
			for !r.Done() {
				line := r.Next()
				if line.Text == "bad" {
					r.Report.Invalid(r.Whole(line), remarks.ForOwner("bad"), "A bad row.")
				}
				rows = append(rows, line.Text)
			}
			r.Site.Name = strings.Join(rows, ",")
			r.Describe(kind == FixedHeader, r.Site.Name)
		},
	}
}

var testSplitter = NewSplitter(
	listFormat("loose", "BIRDS", FreeHeader),
	listFormat("bcats", "CATS", FixedHeader),
	listFormat("bdogs", "DOGS", FixedHeader),
)

func merged(texts ...string) (*Contents, *source.Report) {
	var read []*Text
	for _, text := range texts {
		read = append(read, testSplitter.Read(source.Hosts, text, source.Bounds{}))
	}
	report := &source.Report{}
	return Merge(read, report), report
}

// owners gives each block's format, or - for one that was passed over, and its summary.
func owners(site *Contents) (list []string) {
	for _, block := range site.Blocks {
		name := "-"
		if block.IsRead() {
			name = block.Format.Name
		}
		list = append(list, name+" "+block.Summary)
	}
	return list
}

func TestEveryBlockHasOneOwner(t *testing.T) {
	for text, want := range map[string][]string{
		"Last login\n\nToday\nCATS\na\nb\nDOGS\nc\n$ uptime\n3 days": {"- Last login", "bcats rows,a,b", "bdogs rows,c", "- 3 days"},
		"CATS\na\nPlease wait\nb\nThat is all":                       {"bcats rows,a,Please wait,b", "- That is all"},
		"$ bcats -w\nCATS\na\nDOGS\nc\nBIRDS\nd":                     {"bcats rows,a", "- DOGS"},
		"$ bcats; bdogs\nCATS\na\nDOGS\nc":                           {"bcats rows,a", "bdogs rows,c"},
		"$ cat log\nCATS\na\nBIRDS\nd":                               {"bcats rows,a", "loose rows,d"},
		"$ bcats | awk '{print}'\nBIRDS\nd":                          {"loose rows,d"},
	} {
		site, _ := merged(text)
		assert.Equal(t, want, owners(site), text)
	}
}

func TestOutputUnderAnotherCommandIsTelling(t *testing.T) {
	site, _ := merged("$ bcats\nCATS\na\nDOGS\nc")
	assert.NotZero(t, site.Blocks[1].Telling)
}

func TestAFaultInOutputCostsOnlyItsBlock(t *testing.T) {
	site, report := merged("CATS\nbad\nDOGS\nc")
	assert.False(t, report.Failed())
	require.Len(t, site.Missed, 1)
	assert.Equal(t, "bcats", site.Missed[0].Command)

	_, report = merged("BIRDS\nbad\nDOGS\nc")
	assert.True(t, report.Failed(), "a person can mend a table of their own")
}

func TestALaterOutputReplacesAnEarlierOne(t *testing.T) {
	const first = "$ bcats -w\nCATS\nold\n"
	for later, want := range map[string][]string{
		"[ana@hub ~]$ bcats  -w # again\nCATS\nnew": {"bcats rows,new"},
		"$ bcats -w tom\nCATS\nnew":                 {"bcats rows,old", "bcats rows,new"},
		"$ bcats -w\nLSF is down. Please wait":      {"bcats rows,old"},
		"CATS\nnew":                                 {"bcats rows,old", "bcats rows,new"},
	} {
		site, _ := merged(first, later)
		assert.Equal(t, want, owners(site), later)
		assert.Empty(t, site.Missed, later)
	}
}

func TestFailures(t *testing.T) {
	for text, want := range map[string]string{
		"$ bcats\nLSF is down. Please wait":                                 "LSF is down",
		"$ bcats\nCATS\na\nbatch system daemon not responding ... trying":   "daemon not responding",
		"$ bcats\nLSF is down. Please wait\nCATS\na":                        "",
		"$ bcats\nbash: bcats: command not found":                           NoSuchCommand,
		"$ bcats\nSomething else":                                           NotUnderstood,
		"$ bcats tom\ntom: No such cat":                                     "",
		"$ bcats\n# not captured: bcats (exit status 1: /opt/x: not found)": "exit status 1",
		"# spanplan capture now\n$ bcats\nCATS\na":                          CutShort,
	} {
		site, _ := merged(text)
		why := ""
		for _, missed := range site.Missed {
			why += missed.Why
		}
		assert.Equal(t, want, why, text)
	}
}

func TestNoneIsNoFailure(t *testing.T) {
	for _, line := range []string{
		"No host group defined in the system", "user group: No user group defined in the system", "No resource usage found.",
		"No compute unit defined in lsb.hosts", "There no general limit defined in lsb.resources", "No unfinished job found",
		"lsb_sharedresourceinfo: No resource defined",
	} {
		assert.True(t, SaysNone(line), line)
	}
	assert.False(t, SaysNone("No jobs found within your access control level"))
}

func TestNoLineOfExactOutputIsAPrompt(t *testing.T) {
	text := testSplitter.ReadOutput("bcats -w", "CATS\na\n$ bdogs\n# end of capture\nb\n")
	assert.Equal(t, []string{"bcats rows,a,$ bdogs,# end of capture,b"}, owners(Merge([]*Text{text}, &source.Report{})))
}

func TestACaptureOfANewerFormatIsRefused(t *testing.T) {
	_, report := merged("# spanplan capture now\n# capture format 3\nCATS\na")
	require.Len(t, report.Errors(), 1)
	assert.Contains(t, report.Errors()[0].Message, "Use a newer one")
}

func TestRowsAreNotTriedAgainstTheFormats(t *testing.T) {
	tried := 0
	counter := &Format{In: AnyText, Detect: func(*Cutter, scan.Line) Claims {
		tried++
		return nil
	}}
	splitter := NewSplitter(counter, listFormat("bdogs", "DOGS", FixedHeader))
	splitter.Read(source.Hosts, "DOGS\n"+strings.Repeat("row\n", 100), source.Bounds{})
	assert.Equal(t, 1, tried)
}

func TestPrompts(t *testing.T) {
	for line, want := range map[string]string{
		"$ ls": "ls", "[ana@hub tmp]$ ls -l": "ls -l", "bash-5.1$ ls": "ls", "ana@hub:~> ": "",
		"hub% bcats": "bcats", "# bdogs": "bdogs", "bcats|head": "bcats|head", "# cat log": "cat log",
	} {
		command, isPrompt := testSplitter.typed(line)
		assert.True(t, isPrompt, line)
		assert.Equal(t, want, command, line)
	}
	for _, line := range []string{"# a comment", "n1 80% 4", "bbirds -w", "n[1-2],4 # spare", "bcats: illegal option"} {
		_, isPrompt := testSplitter.typed(line)
		assert.False(t, isPrompt, line)
	}
}

func TestACommandLineShowsThatItListsOnlySomeHosts(t *testing.T) {
	for line, want := range map[string]bool{
		"bcats -w": false, "bcats -w # all": false, `bcats -o "name size"`: false, "bcats > file 2>&1": false, "bcats | head": false,
		"bcats rack1": true, "bcats | grep ok": true, "bcats | head -3": true,
	} {
		command := commandsOf(line)[0]
		assert.Equal(t, want, command.dropsRows(5) || command.namesSome(), line)
	}
}

func TestACommandLineShowsThatItsListIsWhole(t *testing.T) {
	for line, want := range map[string]bool{
		"bcats": true, "bcats -l | less": true, "bdogs rex; bcats -w": true, "(bcats -l; bdogs) > log": true,
		"": false, "bdogs": false, "bcats tom": false, "bcats -u ana": false, "bcats | grep Open": false,
	} {
		assert.Equal(t, want, testSplitter.promptOf(line).ListedAll("bcats"), line)
	}
}

func TestATextPastABoundIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"PK\x03\x04\x14\x00": "This is not text",
		strings.Repeat("\r", source.Bounds{}.Lines(source.Hosts)+1): "4,000,000 lines",
		strings.Repeat("Prose\n", maxStrayLines+1):                  "20,000 lines",
		strings.Repeat("CATS\nDOGS\n", 10_001):                      "20,000 blocks",
	} {
		_, report := merged(text)
		require.Len(t, report.Errors(), 1, want)
		assert.Contains(t, report.Errors()[0].Message, want)
	}
}
