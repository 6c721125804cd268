package lsfout

import (
	"regexp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// Brsvs is the advance reservations. Further hosts stand on lines of their own:
//
//	RSVID   TYPE  USER  NCPUS  RSV_HOSTS  TIME_WINDOW
//	ana#0   user  ana   0/96   n01:0/64   3/2/8/0-3/6/18/0
//	                           n02:0/32
var Brsvs = &paste.Format{
	Name:       "brsvs",
	Command:    "brsvs -w",
	Shows:      "advance reservations",
	Gives:      "The hosts of advance reservations.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"rsvid"},
	Detect:     listOf(func(line scan.Line) bool { return headingsAfter("RSVID", line).has("RSV_HOSTS") }),
	Read:       readReservations,
}

// reservedHost matches n01:0/64, and the n01:0 / 64 of brsvs -w. A host's name has a letter, which a time lacks.
var reservedHost = regexp.MustCompile(`([^\s:]*[A-Za-z][^\s:]*):\s*\d+\s*/\s*\d+`)

func readReservations(r *paste.Reader, header scan.Line) {
	var found []cluster.AdvanceReservation
	addHosts := func(words []scan.Cell) {
		for _, match := range reservedHost.FindAllStringSubmatch(strings.Join(scan.Texts(words), " "), -1) {
			if found != nil {
				last := &found[len(found)-1]
				last.Hosts = append(last.Hosts, match[1])
			}
		}
	}
	addRow := func(words []scan.Cell) bool {
		if len(words) >= 5 {
			found = append(found, cluster.AdvanceReservation{ID: words[0].Text})
		}
		addHosts(words)
		return reservedHost.MatchString(strings.Join(scan.Texts(words), " ")) || len(words) >= 5
	}
	eachListRow(r, header, addRow, addHosts)
	r.Site.Reservations = append(r.Site.Reservations, found...)
	r.Describe(true, "brsvs, with "+phrase.Count(len(found), "reservation"))
}
