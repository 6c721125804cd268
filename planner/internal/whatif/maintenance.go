package whatif

import (
	"slices"
	"strings"
	"time"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// Closure is hosts that a change takes out of service. Hosts includes those that were closed already.
type Closure struct {
	Names  string
	Hosts  []int
	During clock.Period
}

// farthest is how far ahead a close may start or end.
const farthest = 3653 * clock.Day

// untilOpened is the period of a close without a time.
var untilOpened = clock.Period{To: clock.Never}

func (s *Changer) addClosure(change Change, hosts []int, during clock.Period) {
	s.Closures = append(s.Closures, Closure{Names: phrase.Some(change.Words(), 4), Hosts: hosts, During: during})
}

// reopen takes some hosts, which are sorted, out of the closes that have no time.
func (s *Changer) reopen(hosts []int) {
	isOpened := func(host int) bool {
		_, found := slices.BinarySearch(hosts, host)
		return found
	}
	for i, closure := range s.Closures {
		if closure.During == untilOpened {
			s.Closures[i].Hosts = slices.DeleteFunc(closure.Hosts, isOpened)
		}
	}
}

// reserve makes a close that has a time. Its hosts stay open, for the jobs that end before then.
func (s *Changer) reserve(change Change) {
	hosts := s.hostsOf(change)
	during, ok := s.periodOf(change)
	if !ok {
		return
	}
	reservation := cluster.AdvanceReservation{ID: "maintenance", From: s.stampAt(during.From)}
	length := "with no end"
	if during.To < clock.Never {
		reservation.To = s.stampAt(during.To)
		length = "for " + (during.To - during.From).String()
	}
	for _, host := range hosts {
		reservation.Hosts = append(reservation.Hosts, s.Cluster.Names[host])
		reservation.Slots = append(reservation.Slots, cluster.ReservedSlots{Whole: true})
	}
	s.Cluster = s.Cluster.Copy()
	s.Cluster.Reservations = append(slices.Clip(s.Cluster.Reservations), reservation)
	s.addClosure(change, hosts, clock.Period{From: max(0, during.From), To: during.To})
	s.say(change, "%s: %s closed from %s, %s",
		phrase.Some(change.Words(), 4), phrase.Count(len(hosts), "host"), s.wordFor(during.From), length)
}

func (s *Changer) periodOf(change Change) (during clock.Period, ok bool) {
	if !s.Clock.Known() {
		s.Report.Invalid(change.At, remarks.Change,
			"A change with a time needs to know what time it is. Paste the output of date too, or give now.")
		return during, false
	}
	during = untilOpened
	if change.From.Value != "" {
		if during.From, ok = s.momentOf(change.From.Value); !ok {
			s.Report.Invalid(change.From.Whole(), remarks.Change,
				"%s is not a time. Write it as in 2026-03-04 08:00, Mar 4 08:00 or 14:00.",
				phrase.Quote(change.From.Value))
			return during, false
		}
	}
	if change.For.Value != "" {
		length, isLength := clock.Parse(change.For.Value)
		if !isLength || length <= 0 {
			s.Report.Invalid(change.For.Whole(), remarks.Change,
				"%s is not a length of time. Write it as in 8h, 90m, 2d or 1:30.", phrase.Quote(change.For.Value))
			return during, false
		}
		during.To = during.From + length
	}
	if during.From > farthest || (during.To > farthest && during.To < clock.Never) {
		s.Report.Invalid(change.At, remarks.Change, "This reaches more than 10 years ahead.")
		return during, false
	}
	if during.To <= 0 {
		s.Report.Invalid(change.From.Whole(), remarks.Change,
			"This ends on %s, which has passed: it is now %s.", s.wordFor(during.To), s.wordFor(0))
		return during, false
	}
	return during, true
}

// dateLayouts are the ways to write a day. A time of day may follow each.
var dateLayouts = []string{"2006-1-2", "Jan 2", "January 2", "2 Jan", "2 January"}

// momentOf reads a start. A time of day alone is the next one, and a day without a year is the nearest.
func (s *Changer) momentOf(text string) (moment clock.Seconds, ok bool) {
	text = strings.Join(strings.Fields(text), " ")
	if t, err := time.Parse("15:04", text); err == nil {
		return s.Clock.Next(clock.Stamp{Hour: t.Hour(), Minute: t.Minute()}), true
	}
	for _, date := range dateLayouts {
		for _, timeOfDay := range []string{"", " 15:04", " 15:04:05", "T15:04", "T15:04:05"} {
			if t, err := time.Parse(date+timeOfDay, text); err == nil {
				return s.Clock.Nearest(stampOf(t)), true
			}
		}
	}
	return 0, false
}

func stampOf(t time.Time) clock.Stamp {
	return clock.Stamp{
		Year: t.Year(), Month: int(t.Month()), Day: t.Day(), Hour: t.Hour(), Minute: t.Minute(), Second: t.Second(),
	}
}

func (s *Changer) stampAt(moment clock.Seconds) *clock.Stamp { return new(stampOf(s.Clock.At(moment))) }

// wordFor is "Wed 4 Mar 08:00", with the year if that is not this one.
func (s *Changer) wordFor(moment clock.Seconds) string {
	t := s.Clock.At(moment)
	return t.Format(phrase.If(t.Year() == s.Clock.Now.Year(), "Mon 2 Jan 15:04", "Mon 2 Jan 2006 15:04"))
}
