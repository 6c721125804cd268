package paste

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// Reader is the splitter at work on one text. A format takes its lines from it, and asks it where its block ends.
type Reader struct {
	*scan.Lines
	Site *Site
	// Command is what the last prompt ran, until a block with a header has been read.
	Command string
	// prompt is the same, until the next prompt: it may have run several commands.
	prompt string
	// afterPrompt is set until a line with any text has followed a prompt.
	afterPrompt bool

	*formatIndex

	taken, strayLines int
	// described is set once the format at work has found its block to be one that it reads.
	described bool
	// passingOver is set while the last block of Site.PassedOver may grow.
	passingOver bool
	// passedOverAny is set once this text has such a block.
	passedOverAny bool
}

// Ahead is a copy, to look at the coming lines without taking them.
func (r *Reader) Ahead() *Reader {
	ahead := *r
	ahead.Lines = r.Lines.Ahead()
	return &ahead
}

// AtStart reports that no table of hosts, no command and no unknown line has come before.
func (r *Reader) AtStart() bool {
	return r.Site.Hosts.Len() == 0 && r.Command == "" && !r.passedOverAny
}

// Describe records that the block at a line was read, and what it held.
func (r *Reader) Describe(first scan.Line, fromLSF bool, summary string) {
	r.described = true
	if r.taken < maxBlocks {
		r.taken++
		r.Site.Taken = append(r.Site.Taken, Block{First: r.Whole(first), Command: r.Command, Summary: summary, FromLSF: fromLSF})
	}
}

// ShowsLSF records that only a cluster that runs LSF prints the block at a line.
func (r *Reader) ShowsLSF(first scan.Line) { r.Site.ShowsLSF = r.Site.ShowsLSF.Or(r.Whole(first)) }

// NewHosts starts a table of hosts. rows is an estimate.
func (r *Reader) NewHosts(origin *hosttable.Origin, header scan.Line, columns hosttable.Columns, rows int) *hosttable.Builder {
	return r.Site.Hosts.NewBuilder(r.Lines, origin, header, columns, rows)
}

// AddHosts ends a table of hosts, and describes it.
func (r *Reader) AddHosts(hosts *hosttable.Builder) {
	r.Describe(hosts.Header(), hosts.FromLSF(), hosts.Summary())
	r.Site.Hosts.Add(hosts, r.commandFilters(hosts.Len()), slices.Contains(strings.Fields(r.Command), "-w"))
}

// StartsBlock tries the line just taken as the header of every format. That is slow; see Interrupts.
func (r *Reader) StartsBlock(line scan.Line) bool { return r.detect(r.withHeader, line) != nil }

// EndsBlock reports whether the line just taken is a prompt or a header. It is for a line that is known to be no row.
func (r *Reader) EndsBlock(line scan.Line) bool {
	return r.IsPrompt(line) || r.StartsBlock(line)
}

// EndsTable is EndsBlock for a table of rows, which the header of a table that no format knows ends too.
func (r *Reader) EndsTable(line scan.Line) bool { return scan.IsHeader(line.Text) || r.EndsBlock(line) }

// Interrupts is EndsBlock for a line that may well be a row. It is fast, and takes only what is clearly a prompt or a header.
func (r *Reader) Interrupts(line scan.Line) bool {
	if r.hasFirstWord(line) && r.StartsBlock(line) {
		return true
	}
	text := strings.TrimLeft(line.Text, " \t|\"")
	if !strings.ContainsAny(text, "$#>%") && !r.isCommand(text) {
		return false
	}
	command, isPrompt := r.Prompted(text)
	return isPrompt && (command == "" || r.isCommand(command) || strings.HasPrefix(text, "$ "))
}

func (r *Reader) hasFirstWord(line scan.Line) bool {
	return r.firstWords[firstWord(strings.TrimLeft(line.Text, " \t|\""))]
}

// firstWord is the start of a line, up to any delimiter, in lower case. It is cut where it grows longer than any first word.
func firstWord(text string) string {
	const longest = 12
	word := text[:min(len(text), longest)]
	if end := strings.IndexAny(word, " \t,;|\"=:^"); end >= 0 {
		word = word[:end]
	}
	return strings.ToLower(word)
}

// SkipInBlock passes over a line between the rows of a table, such as "LSF is processing your request".
func (r *Reader) SkipInBlock(line scan.Line) {
	r.countStray(line)
	text := strings.TrimSpace(line.Text)
	switch {
	case scan.IsEllipsis(text):
		r.Site.Hosts.Partial = true
	case !scan.IsRule(text) && !scan.IsComment(text):
		r.Report.Note(r.Whole(line), "line-ignored", "This line is not a row of the table, and is passed over: %s.", phrase.Quote(text))
	}
}
