package resreq

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/source"
)

func parse(text string) (Request, *source.Report) {
	report := &source.Report{}
	return Parse([]source.Text{source.Verbatim(source.Job, 0, text)}, FromJob, report, nil), report
}

var canonical = map[string]string{
	"SPAN [ PTILE = 4 ]rusage[MEM=2.50gb/TASK]":            "rusage[mem=2.5GB/task] span[ptile=4]",
	"swp > 15 && hpux order[ut:-slots]":                    "select[swp>15 && hpux] order[ut:-slots]",
	"select[((2*r15s + 3*r1m) / 6 < 1.0) && !(a || b)]":    "select[(2 * r15s + 3 * r1m) / 6<1 && !(a || b)]",
	"select[a - (b - c) > 0 || (d && e)]":                  "select[a - (b - c)>0 || d && e]",
	"select[hname!=host06-x12, defined(LIC)]":              "select[hname!='host06-x12' && defined(lic)]",
	"rusage[mem=(50 10):duration=(1h), lic=1 || mem=1]":    "rusage[mem=(50 10):duration=1h,lic=1 || mem=1]",
	"span[hosts=2,4,stripe=3,gtile=!] order[!-slots]":      "order[!-slots] span[stripe=3:hosts=2,4:gtile='!']",
	"span[ptile='!',HP:8,SGI:8] same[type]":                "span[ptile='!',HP:8,SGI:8] same[type]",
	"cu[balance:type=rack] affinity[core(2, same=numa)*3]": "cu[type=rack:balance] affinity[core(2,same=numa)*3]",
	"{4*{select[io]} + {-}} same[r]":                       "{4*{select[io]} + {-}} same[r]",
	"{ 2*{a} + 1*{b} } || { rusage[gmodel=V100] }@4":       "{2*{select[a]} + 1*{select[b]}} || {rusage[gmodel=V100]}@4",
}

func TestCanonicalForm(t *testing.T) {
	for text, want := range canonical {
		request, report := parse(text)
		assert.Empty(t, report.Errors(), text)
		assert.Equal(t, want, request.String())
	}
}

func TestReplacementsMendTheText(t *testing.T) {
	for text, want := range map[string]string{
		"span[host=1] rusge[mem=1]":  "span[hosts=1] rusage[mem=1]",
		"rusage=[mem=4 GB]":          "rusage[mem=4GB]",
		"span[ptile=4 order[slots]]": "span[ptile=4] order[slots]",
		"select[(a and b]":           "select[(a and b]",
		"select[a & b | c=>1]":       "select[a && b || c>=1]",
		"rusage[mem>1 ]":             "rusage[mem=1 ]",
		"rusage[mem=1 tmp=2]":        "rusage[mem=1:tmp=2]",
		"ptile=4":                    "span[ptile=4]",
		"span[block=4:ptile=2]":      "span[block=4]",
		"span[hosts=1] ssd":          "span[hosts=1] select[ssd]",
	} {
		_, report := parse(text)
		require.True(t, report.Refused, text)
		var edits []source.Edit
		for _, remark := range report.Errors() {
			if remark.Replacement != nil {
				edits = append(edits, source.Edit{At: remark.At, Text: *remark.Replacement})
			}
		}
		assert.Equal(t, want, source.Apply(text, edits))
	}
}

func FuzzParse(f *testing.F) {
	for text := range canonical {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		request, report := parse(text)
		for _, remark := range report.Remarks {
			require.True(t, 0 <= remark.At.Start && remark.At.Start <= remark.At.End && remark.At.End <= len(text), "%+v", remark)
		}
		if report.Failed() {
			return
		}
		printed := request.String()
		again, report := parse(printed)
		require.Empty(t, report.Errors(), printed)
		require.Equal(t, printed, again.String())
	})
}
