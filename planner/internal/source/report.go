package source

import (
	"fmt"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/result"
)

// Remark is a diagnostic before its range is turned into lines and columns.
type Remark struct {
	Severity result.Severity
	remarks.Kind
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
func (r *Report) Invalid(at Range, kind remarks.Kind, format string, args ...any) *Remark {
	r.Unreadable = true
	return r.add(result.Error, at, kind, format, args)
}

// Reject records that the scheduler would refuse the job.
func (r *Report) Reject(at Range, kind remarks.Kind, format string, args ...any) *Remark {
	r.Refused = true
	return r.add(result.Error, at, kind, format, args)
}

// Warn records a likely mistake.
func (r *Report) Warn(at Range, kind remarks.Kind, format string, args ...any) *Remark {
	return r.add(result.Warning, at, kind, format, args)
}

// Note records an assumption, or something that was passed over.
func (r *Report) Note(at Range, kind remarks.Kind, format string, args ...any) *Remark {
	return r.add(result.Note, at, kind, format, args)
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
	r.Unreadable = r.Unreadable || other.Unreadable
	r.Refused = r.Refused || other.Refused
	r.dropped += other.dropped
	for _, remark := range other.Remarks {
		r.Keep(remark)
	}
}

func (r *Report) add(severity result.Severity, at Range, kind remarks.Kind, format string, args []any) *Remark {
	if r.counts[severity] >= mostRemarks {
		r.dropped++
		return &Remark{}
	}
	remark := &Remark{Severity: severity, Kind: kind, At: at, Message: fmt.Sprintf(format, args...)}
	r.Keep(remark)
	return remark
}

// Keep takes over one remark, unless it is a repeat.
func (r *Report) Keep(remark *Remark) {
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
				list = append(list, remark.diagnostic(texts))
			}
		}
	}
	if r.dropped > 0 || r.Flooded() {
		const message = "Further remarks are left out. Mend these first."
		list = append(list, Unplaced(result.Note, remarks.More, message))
	}
	return list
}

// Unplaced is a diagnostic that points at no text.
func Unplaced(severity result.Severity, kind remarks.Kind, message string) result.Diagnostic {
	return (&Remark{Severity: severity, Kind: kind, Message: message}).diagnostic(&Texts{})
}

func (r *Remark) diagnostic(texts *Texts) result.Diagnostic {
	return result.Diagnostic{
		Severity:    r.Severity,
		Code:        r.Code,
		Reader:      r.Reader,
		Reply:       r.Reply,
		Position:    texts.Locate(r.At),
		Message:     r.Message,
		Replacement: r.Replacement,
	}
}
