package paste

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Bounds on one text. Each table is joined to all hosts, and each stray line is tried as every kind of header.
const (
	maxBlocks     = 200
	maxStrayLines = 20_000
)

// MaxQueues bounds the queues of a text, as a job may be tried in each.
const MaxQueues = 1000

// Split reads one text into a site.
func (s Splitter) Split(site *Site, input source.Input, text string, report *source.Report) {
	r := &Reader{Lines: scan.New(input, text, report), Site: site, formatIndex: s[input]}
	r.Bounds = site.Bounds
	if !r.checkText() {
		return
	}
	earlierQueues := len(site.Queues)
	for !r.Done() {
		line := r.Next()
		if format := r.headerAt(line); format != nil && format.Read != nil {
			r.read(format, line)
			r.Command = ""
		} else {
			r.outsideBlocks(line)
		}
		switch {
		case len(site.Queues)-earlierQueues > MaxQueues:
			report.Invalid(r.Whole(line), "limit", "The text has more than the limit of %s queues.", phrase.Number(MaxQueues))
			return
		case site.Hosts.Len() > maxBlocks:
			report.Invalid(r.Whole(line), "limit",
				"The text has more than the limit of %d tables. Run each command once, for all hosts.", maxBlocks)
			return
		}
	}
}

// Splitter is a list of formats, indexed for each text.
type Splitter map[source.Input]*formatIndex

type formatIndex struct {
	withHeader, withoutHeader []*Format
	// programs are those of all formats, and firstWords those of the text's.
	programs   []string
	firstWords map[string]bool
}

// NewSplitter indexes some formats.
func NewSplitter(formats ...*Format) Splitter {
	s := Splitter{}
	for _, input := range AnyText {
		s[input] = &formatIndex{firstWords: map[string]bool{}}
		for _, format := range formats {
			s[input].add(format, input)
		}
		slices.SortStableFunc(s[input].withHeader, func(a, b *Format) int { return cmp.Compare(a.Header, b.Header) })
		s[input].programs = phrase.Unique(s[input].programs)
	}
	return s
}

func (x *formatIndex) add(format *Format, input source.Input) {
	if format.Command != "" {
		x.programs = append(x.programs, programOf(format.Command))
	}
	x.programs = append(x.programs, format.OtherPrograms...)
	if !slices.Contains(format.In, input) {
		return
	}
	if format.Header == NoHeader {
		x.withoutHeader = append(x.withoutHeader, format)
	} else {
		x.withHeader = append(x.withHeader, format)
	}
	for _, word := range format.FirstWords {
		x.firstWords[firstWord(word)] = true
	}
}

// HoldsTables reports whether the text is meant for tables. The job and the policy mostly hold other things, in
// which a header must be beyond doubt, and whose lines are bounded only with little memory.
func (r *Reader) HoldsTables() bool { return r.Input == source.Hosts || r.Input == source.Workload }

func (r *Reader) headerAt(line scan.Line) *Format {
	if r.HoldsTables() || r.hasFirstWord(line) || (r.afterPrompt && !r.isCommand(line.Text)) {
		return r.detect(r.withHeader, line)
	}
	return nil
}

func (r *Reader) checkText() (readable bool) {
	at := source.Range{Input: r.Input}
	if r.HoldsTables() && strings.ContainsRune(r.Raw[:min(len(r.Raw), 4096)], 0) {
		r.Report.Invalid(at, "binary", "This is not text. Save a spreadsheet as CSV, and unpack an archive first.")
		return false
	}
	most := r.Bounds.Lines()
	if (r.HoldsTables() || r.Bounds.Little) && max(strings.Count(r.Raw, "\n"), strings.Count(r.Raw, "\r")) > most {
		r.Report.Invalid(at, "limit", "The text has more than the limit of %s lines.", phrase.Number(most))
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
	earlier := len(r.Site.Taken)
	r.described = false
	if format.IsRules {
		r.RulesEnd = first.Start + max(1, r.Bounds.RuleText()-r.Site.ruleBytes)
	}
	format.Read(r, first)
	if format.IsRules {
		r.RulesEnd = 0
		r.Site.ruleBytes += r.Offset - first.Start
	}
	r.afterPrompt = false
	r.passingOver = false
	whole := source.Range{Input: r.Input, Start: first.Start, End: r.Offset}
	r.noteOutput(whole)
	if !r.described {
		r.passOver(first)
		r.Site.PassedOver[len(r.Site.PassedOver)-1].Whole = whole
	}
	for i := earlier; i < len(r.Site.Taken); i++ {
		block := &r.Site.Taken[i]
		block.Format = format.Name
		block.Whole = whole
	}
}

// noteOutput keeps a stretch of the job text from the reader of submissions.
func (r *Reader) noteOutput(at source.Range) {
	last := len(r.Site.Output) - 1
	switch {
	case r.Input != source.Job:
	case last >= 0 && r.Site.Output[last].End == at.Start:
		r.Site.Output[last].End = at.End
	default:
		r.Site.Output = append(r.Site.Output, at)
	}
}

// outsideBlocks takes a line that starts no block with a header: a prompt, a title, or the first of some bare rows.
func (r *Reader) outsideBlocks(line scan.Line) {
	r.countStray(line)
	if command, isPrompt := r.Prompted(line.Text); isPrompt {
		r.Command = command
		r.prompt = command
		r.afterPrompt = true
		r.passingOver = false
		return
	}
	text := strings.TrimSpace(line.Text)
	r.afterPrompt = r.afterPrompt && text == ""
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
	if r.strayLines > maxStrayLines && r.HoldsTables() {
		r.Report.Invalid(r.Whole(line), "limit",
			"More than the limit of %s lines are not part of any table. Paste only the output that lists hosts.",
			phrase.Number(maxStrayLines))
		r.SkipRest()
	}
}
