package policyvalue

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/source"
)

func (r Record) setDispatchWindow(value source.Text) {
	r.DispatchWindows = r.windows(value)
}

// setRunWindow is more than a dispatch window: a job that would not end before it closes is held too.
func (r Record) setRunWindow(value source.Text) {
	r.RunWindows = r.windows(value)
	r.Skip("RUN_WINDOW")
}

func (r Record) windows(value source.Text) []clock.Window {
	r.Window = value.Value
	windows := Windows(value.Value)
	r.UnreadWindow = r.UnreadWindow || windows == nil
	return windows
}

// Windows reads a list such as "5:18:30-1:8:30 20:00-8:30". It gives nil unless it can read them all.
func Windows(text string) (windows []clock.Window) {
	for word := range strings.FieldsSeq(strings.Trim(text, `()" `)) {
		window, ok := Window(word)
		if !ok {
			return nil
		}
		windows = append(windows, window)
	}
	return windows
}

// Window reads two times around a dash. Both are hour, hour:minute or day:hour:minute.
func Window(text string) (window clock.Window, ok bool) {
	start, end, _ := strings.Cut(text, "-")
	from, every, fromOK := edge(start)
	to, endEvery, toOK := edge(end)
	return clock.Window{From: from, To: to, Every: every}, fromOK && toOK && every == endEvery
}

// edge reads one end of a window, and tells how often it comes.
func edge(text string) (at, every clock.Seconds, ok bool) {
	var numbers []clock.Seconds
	for field := range strings.SplitSeq(text, ":") {
		number, err := strconv.ParseUint(field, 10, 8)
		if err != nil {
			return 0, 0, false
		}
		numbers = append(numbers, clock.Seconds(number))
	}
	var day, hour, minute clock.Seconds
	switch len(numbers) {
	case 1:
		hour, every = numbers[0], clock.Day
	case 2:
		hour, minute, every = numbers[0], numbers[1], clock.Day
	case 3:
		day, hour, minute, every = numbers[0], numbers[1], numbers[2], clock.Week
	default:
		return 0, 0, false
	}
	intoDay := hour*clock.Hour + minute*clock.Minute
	// Both 0 and 7 are Sunday.
	return day%7*clock.Day + intoDay, every, day <= 7 && minute < 60 && intoDay <= clock.Day
}
