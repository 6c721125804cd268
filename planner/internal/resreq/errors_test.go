package resreq

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// Each case is a text, the code of its one remark, and the characters that the remark points at.
func TestARemarkPointsAtItsCause(t *testing.T) {
	for _, c := range []struct{ text, code, at string }{
		{"span[ptile=0]", "bad-count", "0"},
		{"span[hosts=4,2]", "bad-count", "4,2"},
		{"span[stripe:ptile=2]", "conflict", ":ptile=2"},
		{"span[ptile=1000000001]", "limit", "1000000001"},
		{"span[ptile='!']", "ptile-without-same", "ptile='!'"},
		{"span(hosts=1)", "syntax", "(hosts=1)"},
		{"span[]", "empty-section", "span[]"},
		{"span[hosts=1] span[hosts=2]", "repeated", "span[hosts=2]"},
		{"rusage[swp=1] rusage[swap=2]", "repeated", "swap=2"},
		{"rusage[mem=(1G 2G)]", "rising-phases", "mem=(1G 2G)"},
		{"rusage[maxmem=1]", "not-reservable", "maxmem=1"},
		{"rusage[mem=4X]", "bad-number", "4X"},
		{"select[hname==n-1]", "unquoted-value", "n-1"},
		{"select[a, b]", "old-and", ","},
		{"ssd && span[hosts=1]", "joined-sections", "&&"},
		{"cu[maxcus=1:maxcus=2]", "repeated", "maxcus=2"},
		{"affinity[core(1):thread(2)]", "repeated", "thread(2)"},
		{"{a} + 2*{b}", "conflict", "{a}"},
		{"{1*{a} + 1*{b}} order[mem]", "conflict", "order[mem]"},
	} {
		_, report := parse(c.text)
		require.Len(t, report.Remarks, 1, c.text)
		remark := report.Remarks[0]
		assert.Equal(t, c.code, remark.Code, c.text)
		assert.Equal(t, c.at, c.text[remark.At.Start:remark.At.End], c.text)
	}
}

func TestAnErrorHidesNoOther(t *testing.T) {
	_, report := parse("select[mem>] zzzzzzzz[a] span[ptile=x:hosts=0]")
	assert.Len(t, report.Errors(), 4)
}

func TestSeveralRequestsJoin(t *testing.T) {
	var texts []source.Text
	for _, text := range []string{"a rusage[x=1 || y=1]", "b || c rusage[z=1:duration=5]"} {
		texts = append(texts, source.Verbatim(source.Job, 0, text))
	}
	var report source.Report
	request := Parse(texts, FromJob, &report, nil)
	assert.Empty(t, report.Remarks)
	assert.Equal(t, "select[a && (b || c)] rusage[x=1,z=1:duration=5 || y=1,z=1:duration=5]", request.String())
}

func TestMarksClassifyEachWord(t *testing.T) {
	var marks []Mark
	Parse([]source.Text{source.Verbatim(source.Job, 0, "rusage[mem=4/task]")}, FromJob, &source.Report{}, &marks)
	var kinds []string
	for _, mark := range marks {
		assert.Equal(t, "rusage", mark.Section)
		kinds = append(kinds, mark.Kind)
	}
	assert.Equal(t, "section resource operator number operator option", strings.Join(kinds, " "))
}

func TestAMissingSignGetsOneErrorAndItsRepair(t *testing.T) {
	for text, want := range map[string]string{
		"span hosts=1]":               "span[hosts=1]",
		"span hosts=1":                "span[hosts=1]",
		"spanhosts=1]":                "span[hosts=1]",
		"span{hosts=1}":               "span[hosts=1]",
		"span=hosts=1]":               "span[hosts=1]",
		"[hosts=1]":                   "span[hosts=1]",
		"hosts=1]":                    "span[hosts=1]",
		"ssd span hosts=1]":           "ssd span[hosts=1]",
		"span hosts=1 order[ut]":      "span[hosts=1] order[ut]",
		"span[hosts=1] rusage mem=4]": "span[hosts=1] rusage[mem=4]",
		"select mem>4]":               "select[mem>4]",
		"order -slots]":               "order[-slots]",
		"2*{span ptile=2]} + 1*{ssd}": "2*{span[ptile=2]} + 1*{ssd}",
		"mem>4]":                      "mem>4",
		"span[ptile 4]":               "span[ptile=4]",
		"span[ptile4]":                "span[ptile=4]",
		"span[ptile:4]":               "span[ptile=4]",
		"span[ptile==4]":              "span[ptile=4]",
		"span[stripe 4]":              "span[stripe=4]",
		"span[hosts -1]":              "span[hosts=-1]",
		"rusage[mem 4G:duration=5]":   "rusage[mem=4G:duration=5]",
		"cu[type rack]":               "cu[type=rack]",
		"affinity[core 2]":            "affinity[core(2)]",
		"affinity[core=2]":            "affinity[core(2)]",
	} {
		_, report := parse(text)
		require.Len(t, report.Remarks, 1, text)
		remark := report.Remarks[0]
		require.NotNil(t, remark.Replacement, text)
		assert.Equal(t, want, text[:remark.At.Start]+*remark.Replacement+text[remark.At.End:], text)
	}
}

func TestNoRepairIsGuessed(t *testing.T) {
	for _, text := range []string{"[mem=4]", "span", "span[ptile]", "rusage[mem swp=4]"} {
		_, report := parse(text)
		require.NotEmpty(t, report.Errors(), text)
		assert.Nil(t, report.Errors()[0].Replacement, text)
		assert.NotContains(t, report.Errors()[0].Message, "select[", text)
	}
}

func TestAConditionMayHoldTheNameOfASection(t *testing.T) {
	for _, text := range []string{"type==cu span[hosts=1]", "order<3 span[hosts=1]", "cuda order[ut]", "select[cu=1]"} {
		_, report := parse(text)
		assert.Empty(t, report.Errors(), text)
	}
}
