package lsfout

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// Busers is the slot limits of users and groups. NJOBS includes pending slots, so it is not the use.
//
//	USER/GROUP  JL/P  MAX  NJOBS  PEND  RUN  SSUSP  USUSP  RSV
//	ana            -   20     14     4   10      0      0    0
var Busers = &paste.Format{
	Name:       "busers",
	Command:    "busers -w all",
	Shows:      "the limits on users",
	Gives:      "The slot limits of users and groups, and their use. With -w, the limits on pending jobs.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"user/group"},
	Detect:     tableOf(startsUsers, isUserRow),
	Read:       readUsers,
}

func startsUsers(_ *paste.Cutter, line scan.Line) bool {
	return headingsAfter("USER/GROUP", line).has("MAX")
}

// isUserRow looks at the first two numbers, as any of them may be a dash.
func isUserRow(line scan.Line) bool {
	isLimit := func(word string) bool { return word != "" && (word == "-" || scan.IsDigit(word[0])) }
	return isLimit(line.Word(1)) && (isLimit(line.Word(2)) || line.Word(2) == "")
}

func readUsers(r *paste.Reader, header scan.Line) {
	count := 0
	eachNamedRow(r, header, isUserRow, func(row namedCells) {
		name, eachMember := strings.CutSuffix(row.cells[0].Text, "@")
		r.Site.Users = append(r.Site.Users, policy.UserLimit{
			Name: name, EachMember: eachMember, At: r.At(row.cells[0]), InUse: row.slotsHeld(),
			Slots: policyvalue.Limit(row.at("MAX").Text), SlotsPerProcessor: policyvalue.Limit(row.at("JL/P").Text),
			Pending: pendingLimits(name, row),
		})
		count++
	})
	r.Describe(true, "busers, with "+phrase.Count(count, "row"))
}

// pendingLimits reads the columns of -w: MPEND bounds the slots under PEND, and MPJOBS the jobs under PJOBS.
func pendingLimits(name string, row namedCells) (limits []policy.PendingLimit) {
	add := func(resource, counted, bound string) {
		pending, most := policyvalue.Limit(row.at(counted).Text), policyvalue.Limit(row.at(bound).Text)
		if pending != nil && most != nil {
			limits = append(limits, policy.PendingLimit{Name: name, Resource: resource, Pending: *pending, Most: *most})
		}
	}
	add(policy.Jobs, "PJOBS", "MPJOBS")
	add("slots", "PEND", "MPEND")
	return limits
}
