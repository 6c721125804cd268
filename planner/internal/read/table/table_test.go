package table

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// cut gives the headings and rows of a table, each as its cells with / between them.
func cut(text string) ([]string, *source.Report) {
	report := &source.Report{}
	lines := scan.New(source.Hosts, text, report)
	g := FindGrid(lines, lines.Next(), func(headings []scan.Cell) bool { return len(headings) > 1 })
	rows := []string{strings.Join(scan.Texts(g.Headings), "/")}
	for !lines.Done() {
		rows = append(rows, strings.Join(scan.Texts(g.Row(lines.Next())), "/"))
	}
	return rows, report
}

func TestAGridIsCutIntoCells(t *testing.T) {
	for text, want := range map[string][]string{
		"a,b\n 1 , \"x,\"\"y\"\"\"":       {"a/b", `1/x,"y"`},
		"a,b\nn[1-2,4],5":                 {"a/b", "n[1-2,4]/5"},
		"a;b\n\"two\nlines\";1,5\n3;4;;":  {"a/b", "two\nlines/1,5", "3/4"},
		"| a | b |\n| 1 | 2 |":            {"a/b/", "1/2/"},
		"host free slots\nn1 4":           {"host/free slots", "n1/4"},
		"host free slots\nn1 4 8":         {"host/free/slots", "n1/4/8"},
		"host mem (GB) tmp\nn1 4 2 GB #x": {"host/mem (GB)/tmp", "n1/4/2 GB"},
		"host  mem  type\nn1         X":   {"host/mem/type", "n1//X"},
		"host  model\nn1    Xeon Gold":    {"host/model", "n1/Xeon Gold"},
	} {
		got, report := cut(text)
		assert.Equal(t, want, got, text)
		assert.Empty(t, report.Remarks, text)
	}
}

func TestARowOfTheWrongWidthIsNamed(t *testing.T) {
	for row, want := range map[string]string{
		"1,2,3,4": "This row has 4 values, but the header has 3 columns. A value with a comma in it needs quotes.",
		"1":       "This row has 1 value, but the header has 3 columns.",
		"1,2":     "This row has 2 values for 3 columns. The last is taken as unknown; write - for a value that is missing.",
	} {
		_, report := cut("a,b,c\n" + row)
		require.Len(t, report.Remarks, 1, row)
		assert.Equal(t, want, report.Remarks[0].Message)
		assert.Equal(t, 6, report.Remarks[0].At.Start)
	}
}

func TestHeadings(t *testing.T) {
	for text, want := range map[string]Heading{
		"**Free Memory (GB)**": {"free_memory", amount.GB, true},
		"mem in GiB":           {"mem", amount.GB, true},
		"tmp [K]":              {"tmp", amount.KB, true},
		"rack g":               {"rack_g", amount.One, false},
		"ut %":                 {"ut", amount.One / 100, false},
	} {
		assert.Equal(t, want, ParseHeading(text), text)
	}
}

func TestNumbers(t *testing.T) {
	point, comma := Notation{Sure: true}, Notation{DecimalComma: true, Sure: true}
	for _, c := range []struct {
		notation Notation
		text     string
		kind     Kind
		want     float64
	}{
		{point, "1,234", Number, 1234}, {comma, "1,234", Number, 1.234}, {Notation{}, "1,234", Guess, 1234},
		{point, "1.234,5", Number, 1234.5}, {point, "1'000'000", Number, 1e6}, {comma, "0.384", Number, 0.384},
		{point, "1.5 GB", Number, 1536}, {point, "*80%", Number, 0.8}, {point, "−4", Negative, 4}, {point, "-0.0", Number, 0},
	} {
		got := c.notation.Read(c.text, amount.One)
		assert.Equal(t, c.kind, got.Kind, c.text)
		assert.InDelta(t, c.want, got.Amount.Float(), 1e-9, c.text)
	}
	assert.Equal(t, amount.Of(1024), comma.ReadCount("1,024", amount.One).Amount)
	assert.Equal(t, Missing, KindOf("N/A"))
	for _, text := range []string{"big", "0x10", "1,23,456", "4 cores", "1e99", "Inf"} {
		assert.Equal(t, Word, KindOf(text), text)
	}
}

func TestTheDecimalSignShowsInOtherCells(t *testing.T) {
	for text, want := range map[string]Notation{
		"1,5G":      {DecimalComma: true, Sure: true},
		"1.000.000": {DecimalComma: true, Sure: true},
		"1.5":       {Sure: true},
		"1,234":     {},
	} {
		var signs Signs
		signs.Note(text)
		assert.Equal(t, want, signs.Notation('\t'), text)
	}
}

func readJSON(text string) (*JSON, *source.Report) {
	lines := scan.New(source.Hosts, text, &source.Report{})
	return ReadJSON(lines, lines.Next(), 1000), lines.Report
}

func TestJSONIsFlattenedAndKeepsItsPlaces(t *testing.T) {
	const text = `{"COMMAND": "x", "RECORDS": [{"a": 1}, {"A": true, "free": {"mem": "2G"}, "tags": ["p", "q"]}]}`
	j, _ := readJSON(text)
	require.Equal(t, 2, j.Len())
	assert.Equal(t, "x", j.About["COMMAND"])
	assert.Equal(t, []string{"a", "free_mem", "tags"}, scan.Texts(j.Headings))
	assert.Equal(t, []string{"1", "", ""}, scan.Texts(j.Row(0, scan.Line{})))
	assert.Equal(t, []string{"true", "2G", "p q"}, scan.Texts(j.Row(1, scan.Line{})))
	assert.Equal(t, strings.Index(text, "2G"), j.Row(1, scan.Line{})[1].Start)
}

func TestBadJSONNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		`[{"a": 1}, 2]`:            "each element must be an object",
		`[{"a": {"b": {"c": 1}}}]`: "nested too deep",
		`[{"a": "b`:                "it ends too soon",
	} {
		_, report := readJSON(text)
		assert.Contains(t, report.Errors()[0].Message, want)
	}
}

func TestCSVIsGuardedAgainstFormulas(t *testing.T) {
	var out strings.Builder
	NewCSV(&out).Row("=SUM(A1)", "-", "-ok", `a,"b"`)
	assert.Equal(t, `'=SUM(A1),-,-ok,"a,""b"""`+"\n", out.String())
}
