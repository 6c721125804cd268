package lsfout

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Busers is the slot limits of users and groups. NJOBS includes pending slots, so it is not the use.
//
//	USER/GROUP  JL/P  MAX  NJOBS  PEND  RUN  SSUSP  USUSP  RSV
//	ana            -   20     14     4   10      0      0    0
var Busers = &paste.Format{
	Name:       "busers",
	Command:    "busers all",
	Unchecked:  "the limits on users",
	Captured:   true,
	Gives:      "The slot limits of users and groups, and their use.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"user/group"},
	Detect:     func(_ *paste.Reader, line scan.Line) bool { return headingsAfter("USER/GROUP", line).has("MAX") },
	Read:       readUsers,
	Write:      writeUsers,
	WrittenTo:  source.Policy,
}

func readUsers(r *paste.Reader, header scan.Line) {
	count := 0
	hasLimit := func(row namedCells) bool { return row.at("MAX").Text == "-" || row.at("MAX").StartsWithDigit() }
	eachNamedRow(r, header, hasLimit, func(row namedCells) {
		name, eachMember := strings.CutSuffix(row.cells[0].Text, "@")
		r.Site.Users = append(r.Site.Users, policy.UserLimit{
			Name: name, EachMember: eachMember, At: r.At(row.cells[0]), InUse: row.slotsHeld(),
			Slots: policyvalue.Limit(row.at("MAX").Text), SlotsPerProcessor: policyvalue.Limit(row.at("JL/P").Text),
		})
		count++
	})
	r.Describe(header, true, "busers, with "+phrase.Count(count, "row"))
}

func writeUsers(w *paste.Writer) {
	if w.Site.Users != nil {
		w.Line("\nUSER/GROUP JL/P MAX RUN")
	}
	for _, row := range w.Site.Users {
		w.Line(w.Rename.User(row.Name)+phrase.If(row.EachMember, "@", ""), limitsText(row.SlotsPerProcessor, row.Slots, row.InUse))
	}
}
