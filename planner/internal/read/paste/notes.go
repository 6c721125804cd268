package paste

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// A capture is a terminal log with these notes around and between its commands:
//
//	# spanplan capture 2026-03-02T08:00:00+01:00
//	# capture format 2
//	# capture zone Europe/Berlin
//	$ blimits -c
//	# not captured: blimits -c (no such command)
//	# end of capture
const (
	CaptureStart  = "# spanplan capture "
	CaptureFormat = "# capture format "
	CaptureZone   = "# capture zone "
	NotCaptured   = "# not captured: "
	CaptureEnd    = "# end of capture"
)

// A reduced text has these lines in place of what it must not hold.
const (
	// LeftOut stands for what had an error, and is one itself.
	LeftOut = "# left out: some of this text had an error"
	// NotRead stands for lines that were passed over, though they may bear on the answer.
	NotRead = "(left out: lines that were not read, and may be of a Job <0>, its #BSUB options or its state)"
)

// CaptureVersion is the format that is written. Version 1 has no line for it.
const CaptureVersion = 2

func isNote(text string) bool {
	if !strings.HasPrefix(text, "# ") {
		return false
	}
	for _, start := range []string{CaptureStart, CaptureFormat, CaptureZone, NotCaptured, CaptureEnd, LeftOut} {
		if strings.HasPrefix(text, start) {
			return true
		}
	}
	return false
}

// takeNote takes one of a capture's own lines.
func (c *Cutter) takeNote(line scan.Line) (taken bool) {
	text := strings.TrimSpace(line.Text)
	if !isNote(text) || c.IsOutput {
		return false
	}
	at := c.Whole(line)
	says := &c.text.Says
	c.text.noteOutput(source.Range{Input: c.Input, Start: line.Start, End: c.Offset})
	if missed, found := strings.CutPrefix(text, NotCaptured); found {
		c.takeMissed(missed, at)
		return true
	}
	c.begin(Prompt{}, at)
	if text == LeftOut {
		c.Report.Invalid(at, remarks.LeftOut,
			"Some of this text had an error, so it was left out when it was shared. Ask the sender for the original.")
	} else if when, found := strings.CutPrefix(text, CaptureStart); found {
		says.Captured = when
		c.text.unended = at
	} else if zone, found := strings.CutPrefix(text, CaptureZone); found {
		says.Zone = zone
	} else if version, found := strings.CutPrefix(text, CaptureFormat); found {
		c.checkVersion(version, at)
	} else {
		c.text.unended = source.Range{}
	}
	return true
}

// takeMissed takes "blimits -c (no such command)". It stands under that command's prompt, after any part of its output.
func (c *Cutter) takeMissed(note string, at source.Range) {
	command, why, _ := strings.Cut(strings.TrimSuffix(note, ")"), " (")
	if !c.Prompt.RanOnly(programOf(command)) {
		c.begin(c.splitter.promptOf(command), at)
	}
	// Version 1 quotes the command's whole complaint.
	if known := failureIn(why); known != "" {
		why = known
	}
	why, _, _ = strings.Cut(why, ":")
	c.currentSection().Failure = &Failure{phrase.Clip(why), at}
}

func (c *Cutter) checkVersion(text string, at source.Range) {
	if version, err := strconv.Atoi(text); err != nil || version > CaptureVersion {
		c.Report.Invalid(at, remarks.Version,
			"This capture has the format %s, and this spanplan reads up to %d. Use a newer one.",
			phrase.Quote(text), CaptureVersion)
		c.SkipRest()
	}
}

// closeCapture deals with a capture that lacks its last line: the last command's output may stop anywhere.
func (c *Cutter) closeCapture() {
	if c.text.unended.Input == source.Nowhere || c.Report.Failed() {
		return
	}
	c.Report.Warn(c.text.unended, remarks.CutCapture,
		"This capture lacks its last line, so hosts, rules or jobs may be missing.")
	c.text.Says.IsCutCapture = true
	if c.Prompt.Known && c.currentSection().Failure == nil {
		c.section.Failure = &Failure{CutShort, c.promptAt}
	}
}
