package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Rewrite is the whole job text with the changes made. A line or a script is
// edited in place, with its typographic damage repaired; any other form becomes
// a bsub line. ok is false when the syntax has no way to write a change.
func (s *Submission) Rewrite(changes []job.Change) (text string, ok bool) {
	for _, change := range changes {
		if (s.FromQsub && !slices.Contains(qsubMattering, change.Option)) || (!s.FromQsub && change.Option == reserving) {
			return "", false
		}
	}
	if s.Form == Bare || s.Form == Listing {
		return s.CommandLine(changes), true
	}
	var edits []source.Edit
	if s.Form == Line && !s.named {
		edits = append(edits, source.Edit{At: s.insert, Text: "bsub "})
	}
	for _, change := range changes {
		edits = append(edits, s.edits(change)...)
	}
	return source.Apply(s.text, append(edits, s.repairs...)), true
}

// edits puts a change in place of the option's last use, and removes the others.
func (s *Submission) edits(change job.Change) (edits []source.Edit) {
	placed := change.Value == ""
	for _, o := range slices.Backward(s.options) {
		switch {
		case o.name != change.Option:
		case s.FromQsub:
			edits, placed = append(edits, source.Edit{At: o.at, Text: qsubValue(change)}), true
		case !placed:
			edits, placed = append(edits, source.Edit{At: o.at, Text: s.written(change)}), true
		case o.line.Input != source.Nowhere:
			_, o.line.End = source.LineEnd(s.text, o.line.End)
			edits = append(edits, source.Edit{At: o.line})
		default:
			if o.at.Start > s.insert.End && s.text[o.at.Start-1] == ' ' {
				o.at.Start--
			}
			edits = append(edits, source.Edit{At: o.at})
		}
	}
	switch {
	case placed:
		return edits
	case s.Form == Script:
		line := phrase.If(s.FromQsub, "#$ ", "#BSUB ") + s.written(change) + "\n"
		if before := s.text[:s.insert.Start]; before != "" && !strings.ContainsAny(before[len(before)-1:], "\r\n") {
			line = "\n" + line
		}
		return append(edits, source.Edit{At: s.insert, Text: line})
	case s.named:
		return append(edits, source.Edit{At: s.insert, Text: " " + s.written(change)})
	}
	return append(edits, source.Edit{At: s.insert, Text: s.written(change) + " "})
}

func (s *Submission) written(change job.Change) string {
	switch {
	case s.FromQsub:
		flag := map[string]string{"-n": "-pe smp ", "-W": "-l h_rt=", reserving: "-R ", "-q": "-q ", "-P": "-P "}[change.Option]
		return flag + qsubValue(change)
	case change.Option == "-x":
		return "-x"
	case s.Form == Script && Quote(change.Value) != change.Value && !strings.ContainsAny(change.Value, "\"\\"):
		return change.Option + ` "` + change.Value + `"`
	}
	return change.Option + " " + Quote(change.Value)
}

func qsubValue(change job.Change) string {
	switch change.Option {
	case "-n":
		return strings.ReplaceAll(change.Value, ",", "-")
	case "-W":
		return change.Value + ":00"
	}
	return Quote(change.Value)
}

// CommandLine is the submission as one line that holds only the options
// that matter, with the changes made.
func (s *Submission) CommandLine(changes []job.Change) string {
	line, names, plain := []string{"bsub"}, append(slices.Clone(Mattering), "-x"), Submission{Job: job.Job{FromQsub: s.FromQsub}}
	if s.FromQsub {
		line, names = []string{"qsub"}, qsubMattering
	}
	for _, name := range names {
		values := s.values(name)
		if i := slices.IndexFunc(changes, func(c job.Change) bool { return c.Option == name }); i >= 0 {
			values = []string{changes[i].Value}
		}
		for _, value := range values {
			if value != "" {
				line = append(line, plain.written(job.Change{Option: name, Value: value}))
			}
		}
	}
	if s.Form == Listing && s.Command.Value != "" && !strings.ContainsAny(s.Command.Value, "#;") && !slices.ContainsFunc(changes, func(c job.Change) bool { return c == NoCommand }) {
		line = append(line, Quote(s.Command.Value))
	}
	return strings.Join(line, " ")
}

// NoCommand is a change that leaves the command out of a CommandLine.
var NoCommand = job.Change{Option: "command"}

func (s *Submission) values(name string) (values []string) {
	if s.FromQsub && name == "-W" && s.RunLimit > 0 {
		return []string{job.Minutes(s.RunLimit + 59)}
	}
	for _, o := range s.options {
		if o.name == name {
			values = append(values, strings.Join(strings.Fields(o.value.Value), " "))
		}
	}
	return values
}

// Mended is the job text with the replacement of every error made, and whether there was one.
func (s *Submission) Mended() (string, bool) {
	var edits []source.Edit
	for _, remark := range s.Report.Errors() {
		if remark.Replacement != nil && remark.At.Input == source.Job {
			edits = append(edits, source.Edit{At: remark.At, Text: *remark.Replacement})
		}
	}
	return source.Apply(s.text, edits), edits != nil
}
