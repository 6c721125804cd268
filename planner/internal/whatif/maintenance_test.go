package whatif

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/enginetest"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
)

func changedOnMonday(text string) *Changer {
	hosts := enginetest.Cluster(enginetest.Host{Slots: 1, MaxSlots: 4}, enginetest.Host{Slots: 2, MaxSlots: 8})
	s := &Changer{Cluster: hosts, Policy: &policy.Policy{}, Report: &source.Report{}}
	s.Clock = clock.Clock{Now: time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC), Source: clock.Date}
	s.ChangeHosts(Read(source.Verbatim(source.Changes, 0, text), s.Report))
	return s
}

func TestACloseWithATimeIsAReservation(t *testing.T) {
	const hour = clock.Hour
	for text, want := range map[string]struct {
		from, to clock.Seconds
		says     string
	}{
		"from 2026-03-04 08:00 for 8h":     {46 * hour, 54 * hour, "Wed 4 Mar 08:00, for 8 h"},
		"FOR 2 days FROM 2026-03-04T08:00": {46 * hour, 94 * hour, "Wed 4 Mar 08:00, for 48 h"},
		"from mar  4 8:00":                 {46 * hour, clock.Never, "Wed 4 Mar 08:00, with no end"},
		"from 9:00 for 1:30":               {23 * hour, 24*hour + hour/2, "Tue 3 Mar 09:00, for 1 h 30 min"},
		"for 90m":                          {0, 3 * hour / 2, "Mon 2 Mar 10:00, for 1 h 30 min"},
	} {
		s := changedOnMonday("close h1 h2 " + text)
		require.Empty(t, s.Report.Errors(), text)
		during := clock.Period{From: want.from, To: want.to}
		turn, _ := s.Cluster.Reservations[0].Turn(s.Clock, 0)
		assert.Equal(t, during, turn, text)
		assert.Equal(t, []Closure{{"h1 and h2", []int{0, 1}, during}}, s.Closures, text)
		assert.Equal(t, []string{"h1 and h2: 2 hosts closed from " + want.says}, s.Made())
		assert.Equal(t, changed("").Cluster.States, s.Cluster.States, text)
	}
}

func TestAPlainCloseIsAClosureUntilItsHostsAreOpened(t *testing.T) {
	s := changed("close h1\nclose h[1-2]")
	assert.Equal(t, Closure{"h[1-2]", []int{0, 1}, untilOpened}, s.Closures[1])
	assert.Equal(t, []int{1}, changed("close h[1-2]\nopen h1").Closures[0].Hosts)
}

func TestABadTimeIsAnErrorAtItsPlace(t *testing.T) {
	for text, want := range map[string]struct{ says, at string }{
		"close h1 from 25:00 for 1h": {"is not a time", "25:00"},
		"close h1 from 2026-02-30":   {"is not a time", "2026-02-30"},
		"close h1 from 14:00 for 8":  {"is not a length", "8"},
		"close h1 from Mar 1 for 1h": {"has passed", "Mar 1"},
		"close h1 from 2926-03-04":   {"10 years", "close h1 from 2926-03-04"},
		"close h1 from":              {"not whole", "close h1 from"},
		"close from 14:00":           {"not whole", "close from 14:00"},
	} {
		faults := changedOnMonday(text).Report.Errors()
		require.Len(t, faults, 1, text)
		assert.Contains(t, faults[0].Message, want.says)
		assert.Equal(t, want.at, text[faults[0].At.Start:faults[0].At.End])
	}
	assert.Contains(t, changed("close h1 from 14:00").Report.Errors()[0].Message, "output of date")
}
