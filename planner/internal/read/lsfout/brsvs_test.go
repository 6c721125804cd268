package lsfout

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
)

func TestTheSlotsAndTheWindowOfAReservation(t *testing.T) {
	type slots = []cluster.ReservedSlots
	const hour = clock.Hour
	for row, want := range map[string]cluster.AdvanceReservation{
		"user ana 8/16 n1:8/16 3/4/8/0-3/4/18/30": {Slots: slots{{InUse: 8, Total: 16}},
			From: &clock.Stamp{Month: 3, Day: 4, Hour: 8}, To: &clock.Stamp{Month: 3, Day: 4, Hour: 18, Minute: 30}},
		"user ana -/1024 n1:-/1024 2026/12/31/8/0-2027/1/1/8/0": {Slots: slots{{Total: 1024}},
			From: &clock.Stamp{Year: 2026, Month: 12, Day: 31, Hour: 8}, To: &clock.Stamp{Year: 2027, Month: 1, Day: 1, Hour: 8}},
		"group lab 0 / 16 n1:0 / 16 9:0-12:0 *": {Slots: slots{{Total: 16}},
			Recurs: &clock.Window{From: 9 * hour, To: 12 * hour, Every: clock.Day}},
		"sys system 16 n1:0/16 0:18:0-0:20:0*": {Slots: slots{{Total: 16, Whole: true}},
			Recurs: &clock.Window{From: 18 * hour, To: 20 * hour, Every: clock.Week}},
		"user ana 0/16 n1:0/16 3/4/8/0-3/": {Slots: slots{{Total: 16}}},
	} {
		site, _ := read("RSVID TYPE USER NCPUS RSV_HOSTS TIME_WINDOW\nr#0 " + row)
		want.ID, want.Hosts = "r#0", []string{"n1"}
		assert.Equal(t, []cluster.AdvanceReservation{want}, site.Reservations, row)
	}
}
