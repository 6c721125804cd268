package paste

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Reader is one block while its format reads it. Its lines end where the block does, and its Site and its Report are
// the block's own.
type Reader struct {
	*scan.Lines
	Site *Contents
	// Prompt is the one above the block. IsOutput is as in a Cutter.
	Prompt   Prompt
	IsOutput bool
	// IsCut is set when the command's output stops short, so that its last entry may lack a part.
	IsCut bool

	block *Block
	used  *usage
	// damaged is the first line that could not be read.
	damaged   source.Range
	leavesOut bool
}

func readBlock(c *Cutter, section *Section, block *Block, used *usage) {
	block.Says = &Contents{Hosts: hosttable.Set{Bounds: c.Bounds, Cells: used.cells}}
	r := &Reader{Site: block.Says, Prompt: section.Prompt, IsOutput: c.IsOutput, block: block, used: used}
	r.IsCut = section.Failure != nil && section.Failure.Why == CutShort
	r.Lines = c.Within(block.Whole, &block.Report)
	first := r.Next()
	block.Format.Read(r, first)

	for _, remark := range block.Report.Errors() {
		if remark.Kind == remarks.Limit {
			used.report.Invalid(remark.At, remark.Kind, "%s", remark.Message)
		}
	}
	if r.isPrinted() {
		r.forgiveErrors()
	}
	if r.damaged.Input != source.Nowhere && section.Failure == nil {
		cut := Missed{Failure: Failure{CutShort, r.damaged}, Command: r.briefCommand(), Format: block.Format}
		section.Missed = append(section.Missed, cut)
	}
	if r.damaged.Input != source.Nowhere || (section.Failure != nil && len(section.Prompt.Commands) == 1) {
		block.Says.markPartial()
	}
	if block.Summary == "" && !block.Report.Failed() {
		block.Format, block.Says, block.Summary = nil, nil, strings.TrimSpace(first.Text)
	}
}

// isPrinted tells a command's output from a file that a person wrote, and can mend.
func (r *Reader) isPrinted() bool { return r.Prompt.Known || (r.block.FromLSF && !r.Site.isFile) }

// forgiveErrors lets a fault in a command's output cost that block or that record, and not the whole input.
func (r *Reader) forgiveErrors() {
	faults := *r.Report
	*r.Report = source.Report{}
	for _, remark := range faults.Remarks {
		if remark.Severity == result.Error {
			r.Damaged(remark.At, remark.Kind, "%s", remark.Message)
		} else {
			r.Report.Keep(remark)
		}
	}
}

// Damaged warns of a row or a record that cannot be read. The block's list is then no longer taken for whole.
func (r *Reader) Damaged(at source.Range, kind remarks.Kind, format string, args ...any) {
	r.Report.Warn(at, kind, format, args...)
	r.damaged = r.damaged.Or(at)
}

// Command is the one that printed the block, as far as the prompt tells.
func (r *Reader) Command() (command Command, known bool) {
	printing := slices.DeleteFunc(slices.Clone(r.Prompt.Commands), func(command Command) bool {
		return !r.block.Format.isPrintedBy(command.Program())
	})
	if len(printing) != 1 {
		return Command{Words: []string{""}}, false
	}
	return printing[0], true
}

func (r *Reader) briefCommand() string {
	if command, known := r.Command(); known {
		return command.Brief()
	}
	return r.block.Format.Name
}

// Describe records that the block was read, and what it held. Without that it counts as passed over.
func (r *Reader) Describe(fromLSF bool, summary string) {
	r.block.FromLSF = fromLSF
	r.block.Summary = summary
}

// IsFile records that the block is one of LSF's configuration files, unless a command printed it.
func (r *Reader) IsFile() { r.Site.isFile = true }

// NewHosts starts a table of hosts. rows is an estimate.
func (r *Reader) NewHosts(
	origin *hosttable.Origin, header scan.Line, columns hosttable.Columns, rows int,
) *hosttable.Builder {
	return r.Site.Hosts.NewBuilder(r.Lines, origin, header, columns, rows)
}

// AddHosts ends a table of hosts, and describes it.
func (r *Reader) AddHosts(hosts *hosttable.Builder) {
	r.Describe(hosts.FromLSF(), hosts.Summary())
	command, _ := r.Command()
	r.Site.Hosts.Partial = r.Site.Hosts.Partial || r.leavesOut
	r.Site.Hosts.Add(hosts, command.dropsRows(hosts.Len()) || command.namesSome(), command.Has("-w"))
}

// Skip passes over a line between the rows of a table, such as "LSF is processing your request".
func (r *Reader) Skip(line scan.Line) {
	text := strings.TrimSpace(line.Text)
	switch {
	case scan.IsEllipsis(text):
		r.LeavesOut(line)
	case !scan.IsRule(text) && !scan.IsComment(text):
		r.Report.Note(r.Whole(line), remarks.LineIgnored,
			"This line is not a row of the table, and is passed over: %s.", phrase.Quote(text))
	}
}

// LeavesOut takes a line such as "...", which stands for rows that were left out.
func (r *Reader) LeavesOut(line scan.Line) {
	r.leavesOut = true
	r.KeepAs(line, "...")
}

// IsWhole reports that the prompt ran a program with no name and no filter, and that no row is left out.
func (r *Reader) IsWhole(program string) bool { return r.Prompt.ListedAll(program) && !r.leavesOut }

// TooManyJobs refuses the rest of the block once a list that is being read has passed a limit.
func (r *Reader) TooManyJobs(list []*job.Record) bool {
	bounds := r.Bounds
	switch {
	case len(list) > bounds.Jobs():
		r.Report.Invalid(list[bounds.Jobs()].At, remarks.Limit,
			"The text lists more than the limit of %s jobs.", phrase.Number(bounds.Jobs()))
	case r.used.jobs+len(list) > bounds.Records():
		r.Report.Invalid(r.block.First, remarks.Limit,
			"The lists of jobs have more than the limit of %s rows together.", phrase.Number(bounds.Records()))
	default:
		return false
	}
	r.SkipRest()
	return true
}
