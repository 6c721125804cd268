package read

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/plain"
	"github.com/spanplan/spanplan/planner/internal/read/policyfile"
	"github.com/spanplan/spanplan/planner/internal/read/renamer"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Reducer is the one writer of what leaves a terminal: a capture, a served cluster, a link and a shared file.
// It writes only what planning needs: the lines that each reader marked, the jobs as tables, and the options of each
// submission. So it has no job's arguments, no path, no environment, and no line that was passed over.
type Reducer struct {
	// Rename may be nil.
	Rename *renamer.Renamer
	// Faults are the places of errors. A block that has one was not understood, and is left out.
	Faults []source.Range

	replaced map[*paste.Section]bool
	// prompts counts those that were written, by their brief form.
	prompts map[string]int
}

// NewReducer is for some texts that are read together.
func NewReducer(texts []*Text) *Reducer {
	return &Reducer{replaced: paste.Replaced(texts), prompts: map[string]int{}}
}

// AsCapture writes some outputs as one log, between a capture's first and last lines. made is in RFC 3339.
func AsCapture(texts []*Text, made, zone string) string {
	r := NewReducer(texts)
	var log strings.Builder
	log.WriteString(captureStart(made, zone))
	for _, text := range texts {
		written := r.Text(text, nil)
		// A file has no prompt of its own, and would be taken for the output of the command above it.
		if written != "" && !strings.HasPrefix(written, "$") {
			log.WriteString("$\n")
		}
		log.WriteString(written)
	}
	return log.String() + captureEnd
}

func captureStart(made, zone string) string {
	start := fmt.Sprintf("%s%s\n%s%d\n", paste.CaptureStart, made, paste.CaptureFormat, paste.CaptureVersion)
	if zone != "" {
		start += paste.CaptureZone + zone + "\n"
	}
	return start
}

const captureEnd = "$\n" + paste.CaptureEnd + "\n"

// Text writes one of the texts. typed has the submissions of a job text, which keep their places among its output.
func (r *Reducer) Text(text *Text, typed []submit.Typed) string {
	w := &writer{Reducer: r, text: text, typed: typed}
	if text.Says.Captured != "" {
		w.WriteString(captureStart(text.Says.Captured, text.Says.Zone))
	}
	for _, section := range text.Sections {
		if !r.replaced[section] {
			w.section(section)
		}
	}
	w.typedBefore(len(text.Value) + 1)
	if text.Says.Hosts.Partial {
		w.WriteString("$\n...\n")
	}
	if text.Says.Captured != "" && !text.Says.IsCutCapture {
		w.WriteString(captureEnd)
	}
	isInText := func(at source.Range) bool { return at.Input == text.Input }
	if text.Report.Failed() || slices.ContainsFunc(r.Faults, isInText) {
		w.line(paste.LeftOut)
	}
	return w.String()
}

// writer writes one text.
type writer struct {
	strings.Builder
	*Reducer
	text  *Text
	typed []submit.Typed
	// open is the section that was last written to, until something else is.
	open *paste.Section
}

func (w *writer) line(text string) {
	w.WriteString(text)
	w.WriteByte('\n')
}

func (w *writer) typedBefore(offset int) {
	for len(w.typed) > 0 && w.typed[0].Start < offset {
		if w.open != nil {
			w.line("$")
		}
		w.line(w.typed[0].Text)
		w.typed, w.open = w.typed[1:], nil
	}
}

func (w *writer) section(section *paste.Section) {
	for _, block := range section.Blocks {
		isTelling := block.Telling.Input != source.Nowhere
		if (!block.IsRead() && !isTelling) || w.hasFault(block) {
			continue
		}
		w.typedBefore(block.Whole.Start)
		w.startBlock(section)
		if isTelling {
			w.line(paste.NotRead)
		} else {
			w.block(block)
		}
	}
	for _, missed := range section.Missed {
		if w.open != section {
			w.startBlock(section)
		}
		w.line(paste.NotCaptured + missed.Command + " (" + missed.Why + ")")
	}
}

func (w *writer) hasFault(block *Block) bool {
	return slices.ContainsFunc(w.Faults, func(at source.Range) bool {
		return at.Input == block.Whole.Input && at.End > block.Whole.Start && at.Start <= block.Whole.End
	})
}

// startBlock parts a block from the one above it.
func (w *writer) startBlock(section *paste.Section) {
	switch {
	case w.open == section && section.Prompt.Known:
		w.line("")
	case w.Len() > 0 || section.Prompt.RanLSF():
		w.line(strings.TrimSpace("$ " + w.brief(section.Prompt)))
	}
	w.open = section
}

// brief keeps two command lines apart that differ only in what is left out, lest the later replace the earlier.
func (w *writer) brief(prompt paste.Prompt) string {
	brief := prompt.Brief("")
	w.prompts[brief]++
	if count := w.prompts[brief]; count > 1 {
		return prompt.Brief(strconv.Itoa(count))
	}
	return brief
}

func (w *writer) block(block *Block) {
	jobs := block.Says.Jobs
	switch {
	case block.Format == lsfout.BjobsArrays:
		lsfout.WriteArrays(w, reducedArrays(block.Says.Arrays, w.Rename))
	case block.Says.ListsJobs:
		lsfout.WriteJobs(w, reducedJobs(jobs, w.Rename))
	case block.Format == plain.RunningJobs || jobs != nil:
		plain.WriteJobs(w, reducedJobs(jobs, w.Rename))
	}
	for i, at := range block.Says.Documents {
		if i > 0 {
			w.line("$")
		}
		w.line(policyfile.Reduced(w.text.Value[at.Start:at.End], w.Rename))
	}
	// A person may spell the headings of a table in many ways.
	isHeader := block.Format == plain.Hosts
	for line := range block.KeptLines(scan.New(w.text.Input, w.text.Value, &source.Report{})) {
		if isHeader {
			w.line(w.Rename.Labels(line))
		} else {
			w.line(w.Rename.Text(line))
		}
		isHeader = false
	}
}
