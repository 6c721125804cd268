package lsfout

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// Bjgroup is a row for each job group. JLIMIT is the jobs that have started, in it and below it, and the most that may:
//
//	GROUP_NAME  NJOBS  PEND  RUN  SSUSP  USUSP  FINISH  SLA  JLIMIT  OWNER
//	/ana/sweep     11     4    7      0      0       0   ()     7/7    ana
var Bjgroup = &paste.Format{
	Name:       "bjgroup",
	Command:    "bjgroup",
	Gives:      "The limits of job groups (-g), and their use.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"group_name"},
	Detect:     tableOf(startsJobGroups, isJobGroupRow),
	Read:       readJobGroups,
}

func startsJobGroups(_ *paste.Cutter, line scan.Line) bool {
	return headingsAfter("GROUP_NAME", line).has("JLIMIT")
}

func isJobGroupRow(line scan.Line) bool {
	return strings.HasPrefix(line.FirstWord(), "/") && line.Word(1) != "" && scan.IsDigit(line.Word(1)[0])
}

func readJobGroups(r *paste.Reader, header scan.Line) {
	h := headings(header.Words())
	r.Keep(header)
	for !r.Done() {
		line := r.Next()
		if !isJobGroupRow(line) {
			r.Skip(line)
			continue
		}
		row := namedCells{h, line.Words()}
		used, most, hasBoth := strings.Cut(row.at("JLIMIT").Text, "/")
		held, limit := policyvalue.Limit(used), policyvalue.Limit(most)
		if !hasBoth || held == nil || (limit == nil && most != "-") {
			r.Damaged(r.Whole(line), remarks.RowWidth,
				"This row of bjgroup has no JLIMIT such as 3/7. Was it cut short?")
			continue
		}
		group := paste.JobGroup{Path: row.cells[0].Text, Owner: row.at("OWNER").Text}
		r.Site.JobGroups = append(r.Site.JobGroups, group)
		// A site may have thousands without a limit, of which a whole list need not say more.
		if limit != nil || !r.Prompt.ListedAll("bjgroup") {
			r.Keep(line)
		}
		if limit != nil {
			r.Site.Limits = append(r.Site.Limits, policy.LimitRule{
				Name: group.Path, JobGroups: policy.Consumers{Names: []string{group.Path}},
				Resource: policy.Jobs, Amount: *limit, Held: held, At: r.Whole(line),
			})
		}
	}
	if r.IsWhole("bjgroup") {
		r.Site.All |= paste.AllJobGroups
	}
	r.Describe(true, "bjgroup, with "+phrase.Count(len(r.Site.JobGroups), "job group"))
}
