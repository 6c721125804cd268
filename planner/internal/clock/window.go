package clock

// Week is the longest that a window takes to come round.
const Week = 7 * Day

// Window is a stretch of time that comes every day or every week. From and To count from midnight, or from Sunday's
// midnight. A window whose To is not after its From wraps round.
type Window struct {
	From, To Seconds
	// Every is Day or Week.
	Every Seconds
}

// Period is a stretch of time, from one moment until another. To is Never for one without an end.
type Period struct{ From, To Seconds }

// Turn is the turn of a window that holds a moment, or else the first after it. The clock must be known.
func (c Clock) Turn(w Window, moment Seconds) Period {
	t := c.At(moment)
	intoWeek := Seconds(int(t.Weekday())*Day + t.Hour()*Hour + t.Minute()*Minute + t.Second())
	length := wrapped(w.To-w.From-1, w.Every) + 1
	from := moment - wrapped(intoWeek-w.From, w.Every)
	if from+length <= moment {
		from += w.Every
	}
	return Period{from, from + length}
}

func wrapped(s, every Seconds) Seconds { return (s%every + every) % every }

// Opens is the first moment, from one on, that lies in one of some windows. With no windows it is that moment.
func (c Clock) Opens(windows []Window, moment Seconds) Seconds {
	if windows == nil {
		return moment
	}
	opens := Never
	for _, w := range windows {
		opens = min(opens, max(moment, c.Turn(w, moment).From))
	}
	return opens
}

// NextEdge is the first moment after one at which some window opens or closes. With no windows it is Never.
func (c Clock) NextEdge(windows []Window, moment Seconds) Seconds {
	edge := Never
	for _, w := range windows {
		turn := c.Turn(w, moment)
		if turn.From > moment {
			edge = min(edge, turn.From)
		}
		edge = min(edge, turn.To)
	}
	return edge
}
