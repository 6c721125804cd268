package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file finds the fewest characters to change for an option.

func (s *Submission) edits(change job.Change) (edits []source.Edit) {
	uses := s.inForce(change.Option)
	switch {
	case change.Value == "":
		// A use that does not count now would count once the others are gone.
		for _, o := range s.options {
			if o.name == change.Option {
				edits = append(edits, s.removal(o))
			}
		}
		return edits
	case uses == nil:
		return []source.Edit{s.insertion(change)}
	case slices.Contains(switches, change.Option):
		return nil
	case s.FromQsub:
		return []source.Edit{{At: uses[0].at, Text: qsubValue(change)}}
	}
	for i, own := range valueEdits(uses, change) {
		edits = append(edits, s.editsOfValue(uses[i], own)...)
	}
	return edits
}

// valueEdits lists for each use of an option the edits of its value, whose ranges are offsets in that.
func valueEdits(uses []option, change job.Change) [][]source.Edit {
	var values []string
	for _, o := range uses {
		values = append(values, o.value.Value)
	}
	if change.Option == "-R" {
		newText := source.Verbatim(source.Job, 0, change.Value)
		wanted := resreq.Parse([]source.Text{newText}, resreq.FromJob, &source.Report{}, nil)
		// The same request again asks for it to be written as one string.
		edits, ok := resreq.Edits(values, wanted)
		if ok && (len(values) == 1 || len(slices.Concat(edits...)) > 0) {
			return edits
		}
	}
	edits := make([][]source.Edit, len(values))
	for i, value := range values {
		replacement := ""
		if i == 0 {
			replacement = change.Value
		}
		edits[i] = []source.Edit{{At: source.Range{End: len(value)}, Text: replacement}}
	}
	return edits
}

// inOwnWords gives a new request as the old one was written, for a form that is not edited in place.
func (s *Submission) inOwnWords(changes []job.Change) []job.Change {
	changes = slices.Clone(changes)
	for i, change := range changes {
		if uses := s.inForce("-R"); change.Option == "-R" && change.Value != "" && len(uses) == 1 {
			changes[i].Value = strings.TrimSpace(source.Apply(uses[0].value.Value, valueEdits(uses, change)[0]))
		}
	}
	return changes
}

// editsOfValue makes edits of a value in the text itself.
// Where its quoting does not allow that, the option is written anew.
func (s *Submission) editsOfValue(o option, own []source.Edit) (edits []source.Edit) {
	value := source.Apply(o.value.Value, own)
	if strings.TrimSpace(value) == "" {
		return []source.Edit{s.removal(o)}
	}
	for _, edit := range own {
		at := o.value.Range(edit.At.Start, edit.At.End)
		// Several characters of the value may stand for the same ones of the text, as those of a variable do.
		splitsStart := edit.At.Start > 0 && o.value.Range(0, edit.At.Start).End > at.Start
		splitsEnd := edit.At.End < len(o.value.Value) && o.value.From(edit.At.End).Whole().Start < at.End
		mixesQuotes := o.quote == 0 && strings.ContainsAny(s.pasted.Text[o.at.Start:o.at.End], `'"\`)
		if splitsStart || splitsEnd || mixesQuotes || o.value.Value == "" || !fitsIn(o.quote, edit.Text) {
			return []source.Edit{{At: o.at, Text: s.written(job.Change{Option: o.name, Value: value})}}
		}
		edits = append(edits, source.Edit{At: at, Text: edit.Text})
	}
	return edits
}

// fitsIn reports whether a text means itself inside a quote, or with 0 outside any.
func fitsIn(quote byte, text string) bool {
	switch quote {
	case '\'':
		return !strings.Contains(text, "'")
	case '"':
		// An interactive shell takes ! for its history, unless = follows.
		return !strings.ContainsAny(strings.ReplaceAll(text, "!=", ""), "\"$`\\!")
	}
	return text == "" || phrase.ShellWord(text) == text
}

// removal deletes an option with the blank before it.
// A directive that holds nothing else goes too, but not its comment.
func (s *Submission) removal(o option) source.Edit {
	text := s.pasted.Text
	if o.line.Input != source.Nowhere {
		if comment := strings.IndexByte(text[o.at.End:o.line.End], '#'); comment >= 0 {
			o.line.End = o.at.End + comment
		} else {
			_, o.line.End = source.LineEnd(text, o.line.End)
		}
		return source.Edit{At: o.line}
	}
	if o.at.Start > s.insert.End && text[o.at.Start-1] == ' ' {
		o.at.Start--
	}
	return source.Edit{At: o.at}
}
