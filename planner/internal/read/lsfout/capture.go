package lsfout

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// CaptureNotes are the lines that spanplan capture writes around the output of its commands:
//
//	# spanplan capture 2026-03-02T08:00:00Z
//	# not captured: blimits -c (no such command)
//	# end of capture
var CaptureNotes = &paste.Format{
	Name:       "a capture's notes",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"#"},
	Detect: func(_ *paste.Reader, line scan.Line) bool {
		return strings.HasPrefix(line.Text, CaptureStart) || strings.HasPrefix(line.Text, NotCaptured) ||
			strings.HasPrefix(line.Text, CaptureEnd)
	},
	Read: readCaptureNote,
	Write: func(w *paste.Writer) {
		for _, command := range w.Site.Missed {
			w.Line("\n" + NotCaptured + w.Rename.Prose(command))
		}
	},
	WrittenTo: source.Policy,
}

// What each note starts with.
const (
	CaptureStart = "# spanplan capture "
	NotCaptured  = "# not captured: "
	CaptureEnd   = "# end of capture"
)

func readCaptureNote(r *paste.Reader, line scan.Line) {
	text := strings.TrimSpace(line.Text)
	if when, starts := strings.CutPrefix(text, CaptureStart); starts {
		r.Site.Captured = when
		r.ShowsLSF(line)
		r.Describe(line, true, "a capture of "+phrase.Clip(when))
		if !strings.Contains(r.Text[line.Start:], "\n"+CaptureEnd) {
			r.Report.Warn(r.Whole(line), "cut-capture", "This capture lacks its last line, so hosts, rules or jobs may be missing.")
		}
	} else if missed, isMissed := strings.CutPrefix(text, NotCaptured); isMissed {
		command, _, _ := strings.Cut(missed, " (")
		r.Site.Missed = append(r.Site.Missed, command)
		r.Report.Note(r.Whole(line), "not-captured", "The capture could not run %s.", missed)
		r.Describe(line, true, "a note that "+phrase.Clip(command)+" was not captured")
	} else {
		r.Describe(line, true, "the end of a capture")
	}
}
