package paste

import (
	"iter"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// A reader marks the lines that planning needs, and a reduced text has only those. So a line that no reader knows,
// which may hold anything, never leaves the terminal.

// keptLines is a run of whole lines, or the text that stands for one line.
type keptLines struct {
	start, end int
	instead    string
}

// Keep marks lines as needed. They must come in the order of the text; one that has been marked stays as it is.
func (r *Reader) Keep(lines ...scan.Line) {
	for _, line := range lines {
		r.keep(line, "")
	}
}

// KeepFrom marks a line, and all that have been taken since, as a value may run over several.
func (r *Reader) KeepFrom(first scan.Line) {
	r.keep(first, "")
	last := &r.block.kept[len(r.block.kept)-1]
	last.end = max(last.end, r.Offset)
}

// KeepAs marks a line of which only a part is needed, such as a label without the path after it.
func (r *Reader) KeepAs(line scan.Line, instead string) { r.keep(line, instead) }

func (r *Reader) keep(line scan.Line, instead string) {
	_, next := source.LineEnd(r.Text, line.Start+len(line.Text))
	kept := r.block.kept
	last := len(kept) - 1
	switch {
	case last >= 0 && line.Start < kept[last].end:
	case last >= 0 && line.Start == kept[last].end && instead == "" && kept[last].instead == "":
		kept[last].end = next
	default:
		r.block.kept = append(kept, keptLines{line.Start, next, instead})
	}
}

// KeptLines yields what a block's reader marked, a line at a time. text is the one that it was read from.
func (b *Block) KeptLines(text *scan.Lines) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, kept := range b.kept {
			if kept.instead != "" {
				if !yield(kept.instead) {
					return
				}
				continue
			}
			lines := text.Within(source.Range{Start: kept.start, End: kept.end}, &source.Report{})
			for !lines.Done() {
				if !yield(strings.TrimRight(lines.Next().Text, " \t")) {
					return
				}
			}
		}
	}
}
