package planner_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

func read(text string) result.Hosts { return planner.Load(planner.Input{Hosts: text}).Hosts() }

func inUTF16(text string, bigEndian bool) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		pair := []byte{byte(unit), byte(unit >> 8)}
		if bigEndian {
			pair[0], pair[1] = pair[1], pair[0]
		}
		out = append(out, pair...)
	}
	return string(out)
}

func TestATableReadsTheSameHoweverItIsSaved(t *testing.T) {
	const csv = "host,maxslots,slots,mem,type\nn1,2048,4,1536,Xé\nn2,8,8,,Y\n"
	want := read(csv).Hosts
	require.Equal(t, result.Host{
		Name: "n1", Status: "ok", Usable: true,
		Free:       map[string]float64{"slots": 4, "mem": 1536},
		Total:      map[string]float64{"slots": 2048},
		Attributes: map[string]string{"type": "Xé"},
	}, want[0])
	for name, text := range map[string]string{
		"tabs":               strings.ReplaceAll(csv, ",", "\t"),
		"CRLF":               strings.ReplaceAll(csv, "\n", "\r\n"),
		"CR":                 strings.ReplaceAll(csv, "\n", "\r"),
		"BOM":                "\uFEFF" + csv,
		"UTF-16":             inUTF16("\uFEFF"+csv, false),
		"UTF-16, big-endian": inUTF16("\uFEFF"+csv, true),
		"Windows-1252":       strings.ReplaceAll(csv, "é", "\xe9"),
		"titles":             "Host status report,,,,\nMarch 2026\n\n# by hand\n" + csv + "\nExported on Monday\n",
		"a title like a row": "March 2026\n" + csv,
		"totals":             csv + "Total,2056,12,1536,\n",
		"repeated header":    "host,maxslots,slots,mem,type\nn1,2048,4,1536,Xé\nhost,maxslots,slots,mem,type\nn2,8,8,,Y\n",
		"index column":       ",host,maxslots,slots,mem,type\n0,n1,2048,4,1536,Xé\n1,n2,8,8,,Y\n",
		"quoted": `"Host Name","Total slots","Free slots","Memory","Type"` + "\n" +
			`"n1","2,048","4","1,536","Xé"` + "\n" + `"n2","8","8","","Y"`,
		"semicolons":       "sep=;\nHOST;Slots;Slots free;Mem (GB);Type\nn1;2.048;4;1,5;Xé\n;;;;\nn2;8;8;-;Y\n",
		"spaced thousands": "host;max;used;mem;type\nn1;2\u00A0048;2044;1 536,0;Xé\nn2;8;0;n/a;Y\n",
		"aligned": "host  max slots  free slots  mem     type\n----  ---------  ----------  ------  ----\n" +
			"n1    2048       4           1.5 GB  Xé\nn2    8          8                   Y\n",
		"single blanks": "node mxj slots mem (GB) type\nn1 2048 4 1.5 Xé # big\nn2 8 8 - Y",
		"Markdown": "```\n| **Node** | maxslots | slots | mem | type |\n|:--|--:|--:|--:|---|\n" +
			"| `n1` | 2048 | 4 | 1.5G | Xé |\n| n2 | 8 | 8 | | Y |\n```",
		"JSON": `[{"name":"n1","maxslots":2048,"slots":"4","mem":1536,"type":"Xé"},` +
			`{"name":"n2","maxslots":8,"slots":8,"mem":null,"type":"Y"}]`,
		"JSON lines": `{"host":"n1","maxslots":2048,"slots":4,"mem":"1.5G","type":"Xé"}` + "\n" +
			`{"host":"n2","maxslots":8,"slots":8,"type":"Y"}`,
		"two tables": "host maxslots slots\nn1 2048 4\nn2 8 8\n\nhost,mem,type\nN2,,Y\nn1,1536,Xé\n",
	} {
		got := read(text)
		assert.Equal(t, want, got.Hosts, "%s: %v", name, got.Diagnostics)
	}
}

func TestBhostsReadsTheSameThroughATerminal(t *testing.T) {
	plain := readFile(t, "testdata/recorded/fragmented/bhosts-w.txt")
	_, rows, _ := strings.Cut(plain, "\n")
	for name, text := range map[string]string{
		"colour":          strings.ReplaceAll(plain, "ok", "\x1b[32mok\x1b[0m"),
		"no-break spaces": strings.ReplaceAll(plain, "  ", "\u00A0 "),
		"no header":       "$ bhosts -noheader\n" + rows,
		"chatter": "Last login: today\nu@hub:~> bhosts\n" +
			strings.Replace(plain, "hostC", "LSF is processing your request. Please wait ...\nhostC", 1) + "u@hub:~> ",
		"run twice": strings.ReplaceAll(plain, "     11", "      1") + "$ bhosts\n" + plain,
		"-o": "HOST_NAME,STATUS,MAX,NJOBS\nhostA,ok,16,11\nhostB,ok,8,5\nhostC,ok,8,1\n" +
			"hostD,ok,6,4\nhostE,ok,4,0\nhostF,ok,2,1",
	} {
		got := read(text)
		assert.Equal(t, read(plain).Hosts, got.Hosts, "%s: %v", name, got.Diagnostics)
		assert.False(t, got.Partial, name)
	}
}

func TestABadTableNamesTheCauseAndTheLine(t *testing.T) {
	const bhosts = "HOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV\n"
	for text, want := range map[string]result.Diagnostic{
		"host slots\na -4":                       {Code: "negative", Position: result.Position{Line: 2}},
		"host slots\na 2.5":                      {Code: "not-a-number", Position: result.Position{Line: 2}},
		"host slots disk\na 1 5\nb 1 6\nc 1 big": {Code: "not-a-number", Position: result.Position{Line: 4}},
		"host,slots,mem\na,4,1,5":                {Code: "row-width", Position: result.Position{Line: 2}},
		"host,slots,Slots\na,4,4":                {Code: "repeated-column", Position: result.Position{Line: 1}},
		"host,slots\n,4":                         {Code: "no-name", Position: result.Position{Line: 2}},
		"host slots\nn[4-1] 4":                   {Code: "bad-range", Position: result.Position{Line: 2}},
		"host slots\nn[1-3] 4\nn2 4":             {Code: "repeated-host", Position: result.Position{Line: 3}},
		"host slots\nnode1 4\nNode1 4":           {Code: "repeated-host", Position: result.Position{Line: 3}},
		"host slots":                             {Code: "no-table", Position: result.Position{Line: 1}},
		"[{\"host\":\"a\",\n\"slots\":}]":        {Code: "bad-json", Position: result.Position{Line: 2}},
		inUTF16("host slots\na 4", false):        {Code: "encoding", Position: result.Position{Line: 1}},
		"PK\x03\x04\x14\x00\x06\x00":             {Code: "binary", Position: result.Position{Line: 1}},
		bhosts + "b ok - 8":                      {Code: "no-table", Position: result.Position{Line: 2}},
	} {
		r := planner.Plan(planner.Input{Job: "bsub", Hosts: text})
		require.Equal(t, result.Invalid, r.Verdict, text)
		assert.Equal(t, []any{want.Code, want.Line}, []any{r.Diagnostics[0].Code, r.Diagnostics[0].Line}, "%q: %s", text, r.Summary)
	}
}

func TestAnAmbiguousNumberIsNotGuessedSilently(t *testing.T) {
	got := read("host;slots;mem\na;4;16.384")
	assert.Equal(t, 16384.0, got.Hosts[0].Free["mem"])
	assert.Equal(t, "ambiguous-number", got.Diagnostics[0].Code)
}

func TestMoreFreeThanInstalledGetsAWarning(t *testing.T) {
	for text, want := range map[string]string{
		"host slots maxslots\na 4 4\nb 9 4":          `"slots", "b" has more free`,
		"host slots mem maxmem\na 4 - 64\nb 4 8G 64": "is a unit missing?",
	} {
		got := read(text).Diagnostics
		require.Len(t, got, 1, text)
		assert.Equal(t, []any{"free-above-installed", 3}, []any{got[0].Code, got[0].Line})
		assert.Contains(t, got[0].Message, want)
	}
	assert.Empty(t, read("host slots maxslots\na 4 4\nb - 4\nc 4 -").Diagnostics)
}

func TestCutNamesThatCollideAreNeverMerged(t *testing.T) {
	got := read(readFile(t, "testdata/pastes/cut-names-collide.txt"))
	require.Len(t, got.Hosts, 3)
	assert.InDelta(t, 12390, got.Hosts[1].Free["mem"], 1)
	assert.Empty(t, got.Hosts[1].Total, "lshosts' rows cannot be told apart")
}

func TestNoStatusButOkIsUsable(t *testing.T) {
	table := "host slots status\n"
	for i := range 2000 {
		table += fmt.Sprintf("n%d 4 drained%d\n", i, i)
	}
	assert.Equal(t, "no-candidates", planner.Plan(planner.Input{Job: "bsub", Hosts: table}).Reason.Code)
}

func TestSignsOfAPartialTable(t *testing.T) {
	plain := readFile(t, "testdata/recorded/fragmented/bhosts-w.txt")
	assert.True(t, read("$ bhosts -w | grep -v closed\n"+plain).Partial)
	assert.True(t, read("$ bhosts -w grp\n"+plain).Partial)

	joined := read(plain + readFile(t, "testdata/pastes/lsload.txt"))
	assert.True(t, joined.Partial)
	assert.False(t, joined.Hosts[6].Usable, "a host that bhosts does not list takes no tasks")
}
