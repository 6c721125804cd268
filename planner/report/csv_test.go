package report_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

func TestACellStaysTextWithEitherSeparator(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1":       "'=1+1",
		"\t@x":       "' @x",
		"x;=1+1":     "x;'=1+1",
		"x; -1;;+2,": "x;' -1;;'+2,",
		`x;"=1+1"`:   `x;'"=1+1"`,
		"a-b; c=d":   "a-b; c=d",
	} {
		text := report.TriageCSV(result.Triage{Jobs: []result.TriageJob{{Name: name}}})
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, want, rows[1][3])
	}
}
