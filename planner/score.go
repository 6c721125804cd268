package planner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/score"
	"github.com/spanplan/spanplan/planner/result"
)

// ScoreOptions are those of Score. The zero value gives a score that can be sent to anyone.
type ScoreOptions struct {
	// Names puts in the names of queues and users, and the ids of jobs.
	Names bool
	// Progress is as in ForecastContext, and may be nil.
	Progress func(started, jobs int)
}

// Score forecasts from one capture of a cluster, and compares that with what a later capture shows.
func Score(ctx context.Context, earlier, later *Snapshot, options ScoreOptions) (result.Score, error) {
	if err := errors.Join(earlier.checkScorable("earlier"), later.checkScorable("later")); err != nil {
		return result.Score{}, err
	}
	apart := clock.Seconds(later.clock.Now.Unix() - earlier.clock.Now.Unix())
	isInEarlier := func(host string) bool {
		_, found := earlier.hosts.Find(host)
		return found
	}
	switch {
	case apart < 0:
		return result.Score{}, fmt.Errorf("the first capture was taken %s after the second. "+
			"Give the earlier one first", (-apart).Roughly())
	case apart == 0:
		return result.Score{}, errors.New("both captures were taken at the same time. " +
			"Take the second once some pending jobs have started")
	case !slices.ContainsFunc(later.hosts.Names, isInEarlier):
		return result.Score{}, errors.New("the captures have no host in common, so they are not of one cluster")
	}
	found := earlier.timeBacklog(ctx, options.Progress)
	if err := ctx.Err(); err != nil {
		return result.Score{}, err
	}
	if found == nil {
		return result.Score{}, errors.New("the earlier capture is too large for a forecast; " +
			"spanplan forecast says by how much")
	}
	comparison := score.Comparison{
		Earlier: earlier.listed.All, Later: later.listed.All,
		LaterClock: later.clock, Apart: apart, Names: options.Names,
	}
	s := comparison.Of(found)
	s.Version = formatVersion
	explain.Score(&s)
	return s, nil
}

// checkScorable quotes nothing of the capture, which may hold names.
func (s *Snapshot) checkScorable(which string) error {
	var fault string
	switch {
	case s.unreadable:
		fault = "cannot be read; spanplan triage on that file says why"
	case s.clock.Source < clock.Date:
		fault = "does not say when it was taken. Use spanplan capture, or start the log with the output of date"
	case s.hosts == nil:
		fault = "has no hosts. Use spanplan capture, or add the output of bhosts -w"
	case !s.pasted.ListsJobs && len(s.listed.All) == 0:
		fault = "lists no jobs. Use spanplan capture, or add the output of bjobs -u all -a -l"
	default:
		return nil
	}
	return fmt.Errorf("the %s capture %s", which, fault)
}
