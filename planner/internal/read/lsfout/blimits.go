package lsfout

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// Blimits is the limits that are in use, with a row for each counter. A cell is USED/LIMIT.
//
//	INTERNAL RESOURCE LIMITS:
//
//	NAME  USERS  QUEUES  HOSTS  PROJECTS  SLOTS  MEM  JOBS
//	cap1  eve    short   -      -         12/64  -    -/9
var Blimits = &paste.Format{
	Name:       "blimits",
	Command:    "blimits -w",
	Gives:      "What is held under each limit of lsb.resources.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"name", "internal", "external"},
	Detect:     detectLimitUse,
	Read:       readLimitUse,
}

func isLimitsTitle(line scan.Line) bool {
	return strings.HasSuffix(strings.TrimSpace(line.Text), "NAL RESOURCE LIMITS:")
}

func detectLimitUse(c *paste.Cutter, first scan.Line) paste.Claims {
	isHeading := func(line scan.Line) bool { return isLimitsTitle(line) || findLimitGrid(c.Lines, line) != nil }
	if !isHeading(first) {
		return nil
	}
	return func(line scan.Line) paste.Claim {
		if isHeading(line) || anyUse.MatchString(line.Text) {
			return paste.Own
		}
		return paste.Foreign
	}
}

var anyUse = regexp.MustCompile(`[\s|,;^](-|[0-9.]+[KMGT]?B?)/[0-9.]+[KMGT]?B?($|[\s|,;^])`)

func findLimitGrid(lines *scan.Lines, line scan.Line) *table.Grid {
	if !strings.HasPrefix(line.FirstWord(), "NAME") {
		return nil
	}
	return table.FindGrid(lines, line, func(cells []scan.Cell) bool {
		h := headings(cells)
		return len(h) > 2 && h[0].Text == "NAME" && (h[1].Text == "USERS" || h[1].Text == "QUEUES")
	})
}

func readLimitUse(r *paste.Reader, first scan.Line) {
	var grid *table.Grid
	rows := 0
	r.Back(first)
	for !r.Done() {
		line := r.Next()
		switch next := findLimitGrid(r.Lines, line); {
		case next != nil:
			grid = next
		case isLimitsTitle(line):
		case grid != nil && slices.ContainsFunc(grid.Peek(line), isUse):
			addLimitRow(r, line, namedCells{grid.Headings, limitCells(grid, line)})
			rows++
		default:
			r.Skip(line)
			continue
		}
		r.Keep(line)
	}
	r.Describe(true, "blimits, with "+phrase.Count(rows, "row"))
}

var usedOfLimit = regexp.MustCompile(`^(-|[0-9.]+[KMGT]?B?)/([0-9.]+[KMGT]?B?)$`)

func isUse(cell scan.Cell) bool { return usedOfLimit.MatchString(cell.Text) }

// limitCells cuts a row. A cell may list several names, which then stand only one blank apart.
func limitCells(grid *table.Grid, line scan.Line) []scan.Cell {
	cells := grid.Peek(line)
	if grid.Delimiter == table.Blanks && len(cells) > len(grid.Headings) {
		return line.Phrases()
	}
	return cells
}

func addLimitRow(r *paste.Reader, line scan.Line, row namedCells) {
	rule := policy.LimitRule{Name: row.cells[0].Text, At: r.Whole(line)}
	if len(row.cells) != len(row.headings) {
		r.Report.Warn(rule.At, remarks.RowWidth,
			"The cells of this row of blimits cannot be told apart, so the limit is not checked.")
		rule.Resource = "slots"
		rule.Unchecked = true
		r.Site.Limits = append(r.Site.Limits, rule)
		return
	}
	for i, cell := range row.cells[1:] {
		heading := row.headings[i+1].Text
		if !isUse(cell) && cell.Text != "-" && !policyvalue.SetConsumers(&rule, heading, cell.Text) {
			rule.Unchecked = true
		}
	}
	for i, cell := range row.cells {
		if parts := usedOfLimit.FindStringSubmatch(cell.Text); parts != nil {
			held, _, _ := policyvalue.Amount(parts[1])
			rule.Held = &held
			rule.Resource = cluster.Canonical(row.headings[i].Text)
			rule.Amount, rule.Bare, _ = policyvalue.Amount(parts[2])
			r.Site.Limits = append(r.Site.Limits, rule)
		}
	}
}
