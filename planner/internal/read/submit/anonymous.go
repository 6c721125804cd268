package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/renamer"
)

// Anonymous is the submission as one bsub line or one record, without its command or its name.
func (s *Submission) Anonymous(n *renamer.Renamer) string {
	text := s.anonymousLine(n)
	if s.Form == Listing {
		// A record that is cut before its request has that in its script.
		fromScript := s.Listing.HasRequest && !s.Record.HasRequest
		w := &paste.Writer{Rename: n}
		lsfout.WriteJob(w, s.Record, phrase.If(fromScript, "#BSUB"+strings.TrimPrefix(text, "bsub"), "job"))
		text = w.String()
	} else if s.Record != nil {
		text += "\nJob <" + job.ArrayID(s.ID) + "> is submitted to its queue."
	}
	if s.Refusal != "" {
		text += "\n" + n.Prose(s.Refusal)
	}
	var modified []option
	for _, m := range s.modifications {
		modified = withOptions(modified, m.options)
	}
	if modified != nil {
		text += "\n" + modifyingLine(s.ID, s.renamed(changesOf(modified), n))
	}
	return strings.TrimSpace(text)
}

func (s *Submission) anonymousLine(n *renamer.Renamer) string {
	var changes []job.Change
	for _, name := range Mattering {
		if values := s.values(name); values != nil {
			changes = append(changes, job.Change{Option: name, Value: values[len(values)-1]})
		}
	}
	line := s.CommandLine(append(s.renamed(changes, n), NoCommand))
	// The options and the text that were not read keep their caveats.
	for _, name := range phrase.Unique(s.NotEvaluated) {
		line += " " + n.Prose(name) + phrase.If(strings.Contains(name, " "), "=value", " value")
	}
	return line + phrase.If(s.NotRead != nil && s.Form != Listing, " < script", "")
}

func (s *Submission) renamed(changes []job.Change, n *renamer.Renamer) []job.Change {
	for i, change := range changes {
		if change.Value != "" {
			changes[i].Value = s.renamedValue(change, n)
		}
	}
	return changes
}

func (s *Submission) renamedValue(change job.Change, n *renamer.Renamer) string {
	switch change.Option {
	case "-m":
		return n.Hosts(strings.Fields(change.Value))
	case "-q", "-P", "-app":
		return n.Names(strings.Fields(change.Value))
	case "-R":
		return n.Request(s.Request)
	case "-w":
		return renamer.Dependency(change.Value)
	case "-U":
		return n.Reservation(change.Value)
	case "-J":
		// Of an array, the name gives the size.
		return phrase.If(s.Array == nil, "", "array"+strings.TrimPrefix(change.Value, s.Name))
	case "-W", "-We":
		// A host may follow.
		minutes, _, _ := strings.Cut(change.Value, "/")
		return minutes
	case "-n", "-nnodes", "-M", "-gpu":
		return change.Value
	case "-b":
		return n.Prose(change.Value)
	}
	return phrase.If(slices.Contains(Mattering, change.Option) || slices.Contains(switches, change.Option), change.Value, "value")
}
