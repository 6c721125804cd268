package explain

import (
	"fmt"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/score"
	"github.com/spanplan/spanplan/planner/result"
)

// This file words a score.

var notComparedWords = map[string]string{
	score.Gone: "gone from the list. Take the later capture with its finished jobs, " +
		"before LSF forgets them (CLEAN_PERIOD)",
	score.Removed:      "killed while pending",
	score.Changed:      "modified, moved to another queue, held or released since",
	score.NoTime:       "given no time by the forecast. spanplan triage --when on the earlier capture says why",
	score.NoStartShown: "started at a time that the later capture does not show. bjobs -u all -a -l shows it",
}

// Score puts in a score's words.
func Score(s *result.Score) {
	for i, skipped := range s.NotCompared {
		s.NotCompared[i].Text = notComparedWords[skipped.Code]
	}
	s.Summary = startedSentence(s)
	if s.Overdue > 0 {
		s.Summary += fmt.Sprintf(" %s that should have started still %s.",
			phrase.Count(s.Overdue, "job"), phrase.Agree(s.Overdue, "pends", "pend"))
	}
	if wrong := len(s.NeverStarted); wrong > 0 {
		s.Summary += " " + phrase.Count(wrong, "job") + " started though the forecast said never."
	}
}

func startedSentence(s *result.Score) string {
	switch {
	case s.Pending == 0:
		return "No job pends in the earlier capture, so there is nothing to score."
	case s.Started == 0:
		return "No job with a forecast time is seen to have started, so there is no error to measure."
	}
	// The narrowest band that holds most of the jobs tells the most.
	band := s.Bands[0]
	for _, wider := range s.Bands[1:] {
		if 2*band.Jobs <= s.Started {
			band = wider
		}
	}
	return fmt.Sprintf("Of %s that started, %s did so within %s of the forecast. The median error is %s.",
		phrase.Count(s.Started, "job"), phrase.Number(band.Jobs), clock.Seconds(band.Within).String(),
		clock.Seconds(*s.MedianError).Roughly())
}
