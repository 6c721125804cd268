package source

import (
	"fmt"
	"sort"
	"unicode/utf8"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// Remark is a diagnostic before its range is turned into lines and columns.
type Remark struct {
	Severity    result.Severity
	Code        string
	At          Range
	Message     string
	Replacement *string
}

// Replace offers text in place of the remark's range. An empty text deletes it.
func (r *Remark) Replace(text string) { r.Replacement = &text }

// Suggest offers word, if there is one, in the message and as the replacement.
func (r *Remark) Suggest(word string) {
	if word != "" {
		r.Message += phrase.DidYouMean(word)
		r.Replace(word)
	}
}

// Report collects remarks. The zero value is ready for use.
type Report struct {
	Remarks []*Remark
	// Unreadable and Refused are set by the first error of their kind.
	Unreadable, Refused bool

	counts  map[result.Severity]int
	dropped int
}

// mostRemarks bounds each severity, so that a wrong file gets a short answer.
const mostRemarks = 40

// Invalid records that the input cannot be read.
func (r *Report) Invalid(at Range, code, format string, args ...any) *Remark {
	r.Unreadable = true
	return r.add(result.Error, at, code, format, args)
}

// Reject records that the scheduler would refuse the job.
func (r *Report) Reject(at Range, code, format string, args ...any) *Remark {
	r.Refused = true
	return r.add(result.Error, at, code, format, args)
}

// Warn records a likely mistake.
func (r *Report) Warn(at Range, code, format string, args ...any) *Remark {
	return r.add(result.Warning, at, code, format, args)
}

// Note records an assumption, or something that was passed over.
func (r *Report) Note(at Range, code, format string, args ...any) *Remark {
	return r.add(result.Note, at, code, format, args)
}

// Failed reports whether there is an error.
func (r *Report) Failed() bool { return r.Unreadable || r.Refused }

// Flooded reports that further errors would be dropped, so a reader may stop.
func (r *Report) Flooded() bool { return r.counts[result.Error] >= mostRemarks }

// Errors lists the errors in the order found.
func (r *Report) Errors() []*Remark {
	var errors []*Remark
	for _, remark := range r.Remarks {
		if remark.Severity == result.Error {
			errors = append(errors, remark)
		}
	}
	return errors
}

// Merge takes over the remarks of other.
func (r *Report) Merge(other *Report) {
	r.Unreadable, r.Refused = r.Unreadable || other.Unreadable, r.Refused || other.Refused
	r.dropped += other.dropped
	for _, remark := range other.Remarks {
		r.keep(remark)
	}
}

func (r *Report) add(severity result.Severity, at Range, code, format string, args []any) *Remark {
	if r.counts[severity] >= mostRemarks {
		r.dropped++
		return &Remark{}
	}
	remark := &Remark{Severity: severity, Code: code, At: at, Message: fmt.Sprintf(format, args...)}
	r.keep(remark)
	return remark
}

func (r *Report) keep(remark *Remark) {
	for _, known := range r.Remarks {
		if known.At == remark.At && known.Message == remark.Message {
			return
		}
	}
	if r.counts[remark.Severity] >= mostRemarks {
		r.dropped++
		return
	}
	if r.counts == nil {
		r.counts = map[result.Severity]int{}
	}
	r.counts[remark.Severity]++
	r.Remarks = append(r.Remarks, remark)
}

// Diagnostics lists errors, then warnings, then notes.
func (r *Report) Diagnostics(texts *Texts) []result.Diagnostic {
	list := []result.Diagnostic{}
	for _, severity := range []result.Severity{result.Error, result.Warning, result.Note} {
		for _, remark := range r.Remarks {
			if remark.Severity == severity {
				list = append(list, result.Diagnostic{
					Severity: severity, Code: remark.Code, Position: texts.Locate(remark.At),
					Message: remark.Message, Replacement: remark.Replacement,
				})
			}
		}
	}
	if r.dropped > 0 || r.Flooded() {
		list = append(list, result.Diagnostic{Severity: result.Note, Code: "more", Message: "Further remarks are left out. Mend these first."})
	}
	return list
}

// Texts turns ranges into lines and columns. It is not safe for concurrent use.
type Texts struct {
	Of [Settings + 1]string
	// lineStarts grows only as far as a range has reached.
	lineStarts [Settings + 1][]int32
}

// Locate is the position of a range.
func (t *Texts) Locate(at Range) result.Position {
	position := result.Position{Input: at.Input.String()}
	if at.Input != Nowhere && at.Input != Settings {
		position.Line, position.Column = t.lineAndColumn(at.Input, at.Start)
		position.EndLine, position.EndColumn = t.lineAndColumn(at.Input, at.End)
	}
	return position
}

// Offset is the byte at a line and column of a text. Past an end, it is that end.
func Offset(text string, line, column int) int {
	start := 0
	for ; line > 1 && start < len(text); line-- {
		_, start = LineEnd(text, start)
	}
	end, _ := LineEnd(text, start)
	for ; column > 1 && start < end; column-- {
		_, size := utf8.DecodeRuneInString(text[start:])
		start += size
	}
	return start
}

func (t *Texts) lineAndColumn(input Input, offset int) (line, column int) {
	text, starts := t.Of[input], t.lineStarts[input]
	offset = min(offset, len(text))
	if starts == nil {
		starts = []int32{0}
	}
	for last := int(starts[len(starts)-1]); last <= offset; {
		end, next := LineEnd(text, last)
		if next == end {
			break
		}
		starts, last = append(starts, int32(next)), next
	}
	t.lineStarts[input] = starts
	line = sort.Search(len(starts), func(i int) bool { return int(starts[i]) > offset })
	return line, 1 + utf8.RuneCountInString(text[starts[line-1]:offset])
}
