package engine

import (
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// This file tells when a queue starts jobs.

// findInactiveQueue goes by the status that was printed, until the first moment at which a window opens or closes.
func findInactiveQueue(s *Site, j *Prepared) *Obstacle {
	queue := &j.InQueue
	at := j.At["-q"].Or(queue.StatusAt)
	timed := s.hasTimedWindows(queue)
	switch {
	case queue.Activity == policy.InactiveByAdmin:
		return &Obstacle{Code: QueueInactive, At: at, ClearedBy: Person}
	case queue.Activity == policy.Inactive && (!timed || s.opens(queue, 0) == 0):
		return &Obstacle{Code: QueueInactive, At: at, ClearedBy: NotKnown}
	case !timed && queue.Activity == policy.InactiveByWindow:
		return &Obstacle{Code: QueueWindow, At: at, ClearedBy: Time}
	case !timed:
		return nil
	}
	from := j.elapsed
	if firstEdge := s.nextEdge(queue, 0); from < firstEdge && !queue.WindowNeedsClock {
		if queue.Activity == policy.Active {
			return nil
		}
		from = firstEdge
	}
	opens := s.opens(queue, from)
	if opens == j.elapsed {
		return nil
	}
	return &Obstacle{Code: QueueWindow, At: at, ClearedBy: Time, Until: opens}
}

func (s *Site) hasTimedWindows(queue *policy.Queue) bool {
	return s.Clock.Known() && (queue.DispatchWindows != nil || queue.RunWindows != nil)
}

// opens is the first moment, from one on, that lies within both kinds of window.
func (s *Site) opens(queue *policy.Queue, from clock.Seconds) clock.Seconds {
	for at := from; at <= from+clock.Week; {
		next := s.Clock.Opens(queue.RunWindows, s.Clock.Opens(queue.DispatchWindows, at))
		if next == at {
			return at
		}
		at = next
	}
	return clock.Never
}

func (s *Site) nextEdge(queue *policy.Queue, after clock.Seconds) clock.Seconds {
	return min(s.Clock.NextEdge(queue.DispatchWindows, after), s.Clock.NextEdge(queue.RunWindows, after))
}

// NextEdge is the first moment after one at which a queue's window or an advance reservation begins or ends.
// It counts those that come round again only if recurring is set.
func (s *Site) NextEdge(after clock.Seconds, recurring bool) clock.Seconds {
	edge := clock.Never
	for _, queue := range s.Policy.Queues {
		if recurring && s.hasTimedWindows(queue) {
			edge = min(edge, s.nextEdge(queue, after))
		}
	}
	for _, reservation := range s.reservations {
		turn, comes := reservation.Turn(s.Clock, after)
		switch {
		case !comes || (reservation.Recurs != nil && !recurring):
		case turn.From > after:
			edge = min(edge, turn.From)
		default:
			edge = min(edge, turn.To)
		}
	}
	return edge
}

// FollowsClock reports whether time alone can put a hold on the job, or lift one.
func (j *Prepared) FollowsClock() bool {
	return j.BeginsAt() > 0 || j.ownReservation != nil || j.site.hasTimedWindows(&j.InQueue)
}
