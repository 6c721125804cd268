package paste

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Bounds on one text. Each table is joined to all hosts, and each stray line is tried as every kind of header.
const (
	maxBlocks     = 200
	maxLines      = 4_000_000
	maxStrayLines = 20_000
)

// Split reads one text into a site.
func Split(site *Site, formats []*Format, input source.Input, text string, report *source.Report) {
	r := newReader(site, formats, scan.New(input, text, report))
	if r.bounded() && !checkText(input, text, report) {
		return
	}
	earlierQueues := len(site.Queues)
	for !r.Done() {
		line := r.Next()
		if format := r.detect(r.withHeader, line); format != nil {
			r.read(format, line)
			r.Command = ""
		} else {
			r.outsideBlocks(line)
		}
		switch {
		case len(site.Queues)-earlierQueues > policyvalue.MaxQueues:
			report.Invalid(r.Whole(line), "limit", "The text has more than the limit of %s queues.", phrase.Number(policyvalue.MaxQueues))
			return
		case site.Hosts.Len() > maxBlocks:
			report.Invalid(r.Whole(line), "limit",
				"The text has more than the limit of %d tables. Run each command once, for all hosts.", maxBlocks)
			return
		}
	}
}

func newReader(site *Site, formats []*Format, lines *scan.Lines) *Reader {
	r := &Reader{Lines: lines, Site: site}
	for _, format := range formats {
		if program := programOf(format.Command); program != "" && !slices.Contains(r.programs, program) {
			r.programs = append(r.programs, program)
		}
		if !slices.Contains(format.In, lines.Input) {
			continue
		}
		if format.Header == NoHeader {
			r.withoutHeader = append(r.withoutHeader, format)
		} else {
			r.withHeader = append(r.withHeader, format)
		}
		r.firstWords = append(r.firstWords, format.FirstWords...)
	}
	slices.SortStableFunc(r.withHeader, func(a, b *Format) int { return cmp.Compare(a.Header, b.Header) })
	r.firstWords = phrase.Unique(r.firstWords)
	return r
}

// bounded reports whether the bounds on lines hold. A workload is searched for one table, so its size alone bounds the work.
func (r *Reader) bounded() bool { return r.Input != source.Workload }

func checkText(input source.Input, text string, report *source.Report) (readable bool) {
	at := source.Range{Input: input}
	if strings.ContainsRune(text[:min(len(text), 4096)], 0) {
		report.Invalid(at, "binary", "This is not text. Save a spreadsheet as CSV, and unpack an archive first.")
		return false
	}
	if strings.Count(text, "\n") > maxLines || strings.Count(text, "\r") > maxLines {
		report.Invalid(at, "limit", "The text has more than the limit of %s lines.", phrase.Number(maxLines))
		return false
	}
	return true
}

func (r *Reader) detect(formats []*Format, line scan.Line) *Format {
	for _, format := range formats {
		if format.Detect(r, line) {
			return format
		}
	}
	return nil
}

// read has a format read the block at a line, and completes the record of it.
func (r *Reader) read(format *Format, first scan.Line) {
	r.passingOver = false
	earlier := len(r.Site.Taken)
	format.Read(r, first)
	for i := earlier; i < len(r.Site.Taken); i++ {
		block := &r.Site.Taken[i]
		block.Format = format.Name
		block.Whole = source.Range{Input: r.Input, Start: first.Start, End: r.Offset}
	}
}

// outsideBlocks takes a line that starts no block with a header: a prompt, a title, or the first of some bare rows.
func (r *Reader) outsideBlocks(line scan.Line) {
	r.countStray(line)
	if command, isPrompt := r.Prompted(line.Text); isPrompt {
		r.Command = command
		r.passingOver = false
		return
	}
	text := strings.TrimSpace(line.Text)
	if scan.IsRule(text) || scan.IsComment(text) {
		return
	}
	format := r.detect(r.withoutHeader, line)
	switch {
	case format != nil:
		r.read(format, line)
	case scan.IsEllipsis(text):
		r.Site.Hosts.Partial = true
	default:
		r.passOver(line)
	}
}

// passOver records a line that no format took. Such lines are one block up to the next prompt, or the next block that is read.
func (r *Reader) passOver(line scan.Line) {
	at := r.Whole(line)
	if r.passingOver {
		last := &r.Site.PassedOver[len(r.Site.PassedOver)-1]
		last.Whole = last.Whole.To(at)
		return
	}
	block := Block{First: at, Whole: at, Command: r.Command, Summary: strings.TrimSpace(line.Text)}
	r.Site.PassedOver = append(r.Site.PassedOver, block)
	r.passingOver = true
	r.passedOverAny = true
}

// countStray counts a line that is no row of any table, and ends the reading past the limit.
func (r *Reader) countStray(line scan.Line) {
	if line.Text != "" {
		r.strayLines++
	}
	if r.strayLines > maxStrayLines && r.bounded() {
		r.Report.Invalid(r.Whole(line), "limit",
			"More than the limit of %s lines are not part of any table. Paste only the output that lists hosts.",
			phrase.Number(maxStrayLines))
		r.SkipRest()
	}
}
