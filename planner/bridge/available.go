package bridge

import (
	"context"
	"slices"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/result"
)

// availableArguments has the fields of planner.AvailableParts.
type availableArguments struct {
	Job       string `json:"job"`
	Queue     string `json:"queue,omitempty"`
	AllQueues bool   `json:"all_queues,omitempty"`
	OnlySizes bool   `json:"only_sizes,omitempty"`
	OnlyWaits bool   `json:"only_waits,omitempty"`
}

type offered struct {
	Result   result.Available `json:"result"`
	Headline string           `json:"headline"`
	// Maps has one for each of Result.Queues.
	Maps []waitMap `json:"maps"`
}

// waitMap is a queue's waits, laid out.
type waitMap struct {
	Tasks []int    `json:"tasks"`
	Rows  []mapRow `json:"rows"`
	// IfShort tells of a backfill window, in a sentence.
	IfShort string `json:"if_short,omitempty"`
	// Legend has the shades that are in use, the shortest wait first.
	Legend []shade `json:"legend"`
}

type mapRow struct {
	// RunLimit is in words.
	RunLimit string    `json:"run_limit"`
	Cells    []mapCell `json:"cells"`
}

type mapCell struct {
	Wait result.Cell `json:"wait"`
	// Shade is the name of one of the legend's.
	Shade string `json:"shade"`
}

// shade is one colour of a map. Name is for the style sheet.
type shade struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// upTo is the longest wait of a shade for cells that have a time.
	upTo clock.Seconds
}

// shades are the same on every map, so that two maps can be compared. Those without a time are named as prospects are.
var shades = []shade{
	{Name: string(result.StartsNow), Text: "now"},
	{Name: "0", Text: "up to 2 min", upTo: 2 * clock.Minute},
	{Name: "1", Text: "up to 10 min", upTo: 10 * clock.Minute},
	{Name: "2", Text: "up to 1 h", upTo: clock.Hour},
	{Name: "3", Text: "up to 4 h", upTo: 4 * clock.Hour},
	{Name: "4", Text: "up to a day", upTo: clock.Day},
	{Name: "5", Text: "over a day", upTo: clock.Never},
	{Name: string(result.StartsLater), Text: "later, time not known"},
	{Name: string(result.MayStart), Text: "waiting may not help"},
	{Name: string(result.CannotStart), Text: "never"},
	{Name: string(result.IsRefused), Text: "refused"},
}

func (s *session) available(a availableArguments) (offered, error) {
	parts := planner.AvailableParts{
		Queue: a.Queue, AllQueues: a.AllQueues, OnlySizes: a.OnlySizes, OnlyWaits: a.OnlyWaits,
	}
	answer, err := s.about(a.Job).AvailableContext(context.Background(), a.Job, parts)
	o := offered{Result: answer, Headline: explain.AvailableHeadline(&answer), Maps: []waitMap{}}
	for _, q := range answer.Queues {
		o.Maps = append(o.Maps, mapOf(q))
	}
	return o, err
}

func mapOf(q result.AvailableQueue) waitMap {
	m := waitMap{Tasks: []int{}, Rows: []mapRow{}}
	if q.IfShort != nil {
		m.IfShort = "A short run limit helps: " + q.IfShort.Text + " would start now."
	}
	waits := q.Waits
	inUse := map[string]bool{}
	for i, wait := range waits {
		if i == 0 || wait.RunLimit != waits[i-1].RunLimit {
			m.Rows = append(m.Rows, mapRow{RunLimit: clock.Seconds(wait.RunLimit).String()})
		}
		if len(m.Rows) == 1 {
			m.Tasks = append(m.Tasks, wait.Tasks)
		}
		cell := mapCell{Wait: wait, Shade: shadeOf(wait)}
		inUse[cell.Shade] = true
		row := &m.Rows[len(m.Rows)-1]
		row.Cells = append(row.Cells, cell)
	}
	m.Legend = slices.DeleteFunc(slices.Clone(shades), func(s shade) bool { return !inUse[s.Name] })
	return m
}

// shadeOf goes by the time on the cell's label, which is rounded.
func shadeOf(wait result.Cell) string {
	start := wait.Start
	if start == nil {
		start = wait.LikelyStart
	}
	if wait.Prospect != result.StartsLater || start == nil {
		return string(wait.Prospect)
	}
	shown := max(1, clock.Seconds(*start).Rounded())
	return shades[slices.IndexFunc(shades, func(s shade) bool { return shown <= s.upTo })].Name
}

type askForArguments struct {
	Job string `json:"job"`
	// Line is the job of a size, or of a cell.
	Line string `json:"line"`
}

func (s *session) askFor(a askForArguments) (string, error) {
	return s.about(a.Job).AskingFor(a.Job, a.Line), nil
}
