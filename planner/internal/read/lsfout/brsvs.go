package lsfout

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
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

// reservedHost matches n01:0/64, the n01:0 / 64 of brsvs -w, and the n01:-/64 of another cluster's reservation.
// A host's name has a letter, which a time lacks.
var reservedHost = regexp.MustCompile(`([^\s:]*[A-Za-z][^\s:]*):\s*(\d+|-)\s*/\s*(\d+)`)

func readReservations(r *paste.Reader, header scan.Line) {
	var found []cluster.AdvanceReservation
	isSystem := false
	addToLast := func(words []scan.Cell) {
		if found != nil {
			addReservedHosts(&found[len(found)-1], words, isSystem)
			setReservedTime(&found[len(found)-1], words)
		}
	}
	addRow := func(words []scan.Cell) bool {
		if len(words) >= 5 {
			found = append(found, cluster.AdvanceReservation{ID: words[0].Text})
			isSystem = words[1].Text == "sys"
		}
		addToLast(words)
		return reservedHost.MatchString(strings.Join(scan.Texts(words), " ")) || len(words) >= 5
	}
	eachListRow(r, header, addRow, addToLast)
	r.Site.Reservations = append(r.Site.Reservations, found...)
	r.Describe(true, "brsvs, with "+phrase.Count(len(found), "reservation"))
}

func addReservedHosts(reservation *cluster.AdvanceReservation, words []scan.Cell, whole bool) {
	for _, match := range reservedHost.FindAllStringSubmatch(strings.Join(scan.Texts(words), " "), -1) {
		slots := cluster.ReservedSlots{Whole: whole}
		slots.InUse, slots.Total = slotCount(match[2]), slotCount(match[3])
		reservation.Hosts = append(reservation.Hosts, match[1])
		reservation.Slots = append(reservation.Slots, slots)
	}
}

// slotCount gives 0 for a dash.
func slotCount(text string) int {
	count, _ := strconv.ParseInt(text, 10, 32)
	return int(count)
}

// setReservedTime finds the window among some words: 3/4/8/0-3/4/18/30 comes once, and 9:0-12:0 * recurs.
func setReservedTime(reservation *cluster.AdvanceReservation, words []scan.Cell) {
	for _, word := range words {
		start, end, _ := strings.Cut(word.Text, "-")
		if from, to := reservedStamp(start), reservedStamp(end); from != nil && to != nil {
			reservation.From, reservation.To = from, to
		}
		window, ok := policyvalue.Window(strings.TrimSuffix(word.Text, "*"))
		if ok && strings.Contains(start, ":") {
			reservation.Recurs = &window
		}
	}
}

// reservedStamp reads [year/]month/day/hour/minute, or gives nil.
func reservedStamp(text string) *clock.Stamp {
	for _, layout := range []string{"1/2/15/4", "2006/1/2/15/4"} {
		if t, err := time.Parse(layout, text); err == nil {
			return &clock.Stamp{Year: t.Year(), Month: int(t.Month()), Day: t.Day(), Hour: t.Hour(), Minute: t.Minute()}
		}
	}
	return nil
}
