package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Revision is a job text with some changes made.
type Revision struct {
	Pasted
	// Command makes the changes to a waiting job. Change is that, or else the lines that changed.
	Command, Change string
}

// Rewrite makes the changes. A line or a script is edited in place, a bare request becomes a bsub line, and a job that
// the cluster lists gets a bmod line. ok is false when the syntax has no way to write a change.
func (s *Submission) Rewrite(changes []job.Change) (revision Revision, ok bool) {
	for _, change := range changes {
		if !s.canWrite(change.Option) {
			return revision, false
		}
	}
	switch {
	case s.IsOnlyReply:
		return revision, false
	case s.Listing != nil && (s.ID != "" || s.reasons == nil):
		return s.modified(s.inOwnWords(changes)), true
	case s.Form == Bare:
		return s.revised([]source.Edit{{At: s.Whole, Text: s.CommandLine(s.inOwnWords(changes))}}), true
	}
	var edits []source.Edit
	if s.Form == Line && !s.named {
		edits = append(edits, source.Edit{At: s.insert, Text: "bsub "})
	}
	for _, change := range changes {
		edits = append(edits, s.edits(change)...)
	}
	endsOuterQuotes := func(edit source.Edit) bool { return s.outerQuote != 0 && !fitsIn(s.outerQuote, edit.Text) }
	if slices.ContainsFunc(edits, endsOuterQuotes) {
		return revision, false
	}
	return s.revised(append(edits, s.repairs...)), true
}

func (s *Submission) revised(edits []source.Edit) Revision {
	return Revision{Change: s.changedLines(edits), Pasted: s.pasted.edited(slices.Concat(edits, s.withoutReplies()))}
}

// edited is the text after some edits, none of which is in its output.
func (p Pasted) edited(edits []source.Edit) Pasted {
	p.Text = source.Apply(p.Text, edits)
	p.Output = slices.Clone(p.Output)
	for i, at := range p.Output {
		shift := source.Shift(edits, at.Start)
		p.Output[i].Start += shift
		p.Output[i].End += shift
	}
	return p
}

// changedLines shows the edits with as little else of the paste as makes sense: one command, or the lines of a script.
func (s *Submission) changedLines(edits []source.Edit) string {
	text := s.pasted.Text
	if s.Form != Script {
		return source.ApplyWithin(text, s.commandAt.Or(s.Whole), edits)
	}
	var starts []int
	for _, edit := range edits {
		starts = append(starts, strings.LastIndexAny(text[:edit.At.Start], "\r\n")+1)
	}
	slices.Sort(starts)
	var lines []string
	for _, start := range slices.Compact(starts) {
		end, next := source.LineEnd(text, start)
		before := text[start:end]
		after := source.ApplyWithin(text, source.Range{Start: start, End: next}, edits)
		if strings.TrimSpace(after) == "" {
			lines = append(lines, "Remove the line "+strings.TrimSpace(before))
		}
		for line := range strings.Lines(after) {
			if line = strings.TrimRight(line, "\r\n"); line != before && line != "" {
				lines = append(lines, withoutPrompt(line))
			}
		}
	}
	return strings.Join(lines, "\n")
}

func withoutPrompt(line string) string {
	if program, end := findProgram(line); program != "" {
		return line[end-len(program):]
	}
	return strings.TrimSpace(line)
}

func (s *Submission) canWrite(name string) bool {
	// An option that came from a variable shares its place with whatever else that holds.
	fromVariable := func(o option) bool {
		return o.name == name && !s.FromQsub && s.Listing == nil && s.Form != Bare && s.pasted.Text[o.at.Start] == '$'
	}
	switch {
	case slices.ContainsFunc(s.options, fromVariable):
		return false
	case s.FromQsub:
		return slices.Contains(qsubMattering, name)
	}
	return name != reserving
}

// insertion adds an option that the submission does not have.
func (s *Submission) insertion(change job.Change) source.Edit {
	text := s.written(change)
	switch {
	case s.Form == Script:
		lineEnd := "\n"
		if strings.Contains(s.pasted.Text, "\r\n") {
			lineEnd = "\r\n"
		}
		text = s.directivePrefix() + text + lineEnd
		before := s.pasted.Text[:s.insert.Start]
		if before != "" && !endsWithOneOf(before, "\r\n") {
			text = "\n" + text
		}
	case s.named:
		text = " " + text
	default:
		text += " "
	}
	return source.Edit{At: s.insert, Text: text}
}

// written is an option and its value, as this submission would write them.
func (s *Submission) written(change job.Change) string {
	needsQuotes := phrase.ShellWord(change.Value) != change.Value
	prefersDouble := (s.Form == Script && !s.FromQsub) || s.outerQuote == '\''
	if prefersDouble && needsQuotes && fitsIn('"', change.Value) && !slices.Contains(switches, change.Option) {
		return change.Option + ` "` + change.Value + `"`
	}
	return s.writtenInShell(change)
}

// qsubFlags is what stands before a value in qsub, by the option's bsub name.
var qsubFlags = map[string]string{"-n": "-pe smp ", "-W": "-l h_rt=", reserving: "-R ", "-q": "-q ", "-P": "-P "}

func (s *Submission) writtenInShell(change job.Change) string {
	switch {
	case s.FromQsub && change.Option == "-H":
		return "-h"
	case s.FromQsub:
		return qsubFlags[change.Option] + qsubValue(change)
	case slices.Contains(switches, change.Option):
		return change.Option
	}
	return change.Option + " " + phrase.ShellWord(change.Value)
}

func qsubValue(change job.Change) string {
	switch change.Option {
	case "-n":
		return strings.ReplaceAll(change.Value, ",", "-")
	case "-W":
		return change.Value + ":00"
	}
	return phrase.ShellWord(change.Value)
}

// CommandLine is the submission as one line that holds only the options
// that matter, with the changes made.
func (s *Submission) CommandLine(changes []job.Change) string {
	line := []string{"bsub"}
	names := slices.Concat(Mattering, switches)
	if s.FromQsub {
		line = []string{"qsub"}
		names = qsubMattering
	}
	for _, name := range names {
		values := s.values(name)
		changed := slices.IndexFunc(changes, func(c job.Change) bool { return c.Option == name })
		if changed >= 0 {
			values = []string{changes[changed].Value}
		}
		for _, value := range values {
			if value != "" {
				line = append(line, s.writtenInShell(job.Change{Option: name, Value: value}))
			}
		}
	}
	// For a script, bjobs shows its lines joined by semicolons, which is no command.
	command := s.Command.Value
	isCommand := s.Form == Listing && command != "" && !strings.ContainsAny(command, "#;")
	if isCommand && !slices.Contains(changes, NoCommand) {
		line = append(line, phrase.ShellWord(command))
	}
	return strings.Join(line, " ")
}

// NoCommand is a change that leaves the command out of a CommandLine.
var NoCommand = job.Change{Option: "command"}

// values lists each use of an option, on one line and in bsub's terms.
func (s *Submission) values(name string) (values []string) {
	if s.FromQsub && name == "-W" && s.RunLimit > 0 {
		return []string{job.Minutes(s.RunLimit + 59)} // rounded up
	}
	for _, o := range s.inForce(name) {
		values = append(values, strings.Join(strings.Fields(o.value.Value), " "))
	}
	return values
}

// directivePrefix is what stands before the options on a line of the job's script.
func (s *Submission) directivePrefix() string {
	if s.FromQsub {
		return "#$ "
	}
	return "#BSUB "
}
