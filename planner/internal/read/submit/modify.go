package submit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// modification is a bmod or bswitch line.
type modification struct {
	id string
	// options with an empty value are removed, as by -Rn.
	options []option
	at      source.Range
}

var modifyingProgram = regexp.MustCompile(`^(?:.*[$#%>] )?\s*(bmod|bswitch) `)

// readModification takes a line that changes a job, or that answers one.
func (r *Jobs) readModification(line source.Text) (taken bool) {
	if r.readAnswerToModification(line.Trim()) {
		return true
	}
	if !strings.Contains(line.Value, "bmod ") && !strings.Contains(line.Value, "bswitch ") {
		return false
	}
	found := modifyingProgram.FindStringSubmatchIndex(line.Value)
	if found == nil {
		return false
	}
	scratch := r.newSubmission(Line)
	words, _ := scratch.split(line, found[3], true)
	if len(words) < 2 || !job.IsID(words[len(words)-1].Value) {
		return false
	}
	m := modification{id: words[len(words)-1].Value, at: line.Range(found[2], len(line.Value))}
	words = words[:len(words)-1]
	if line.Value[found[2]:found[3]] == "bswitch" {
		scratch.put("-q", words[0].Text)
	}
	for len(words) > 0 && isFlag(words[0].Value) {
		name, resets := strings.CutSuffix(words[0].Value, "n")
		if resets && (slices.Contains(Mattering, name) || slices.Contains(switches, name)) {
			scratch.put(name, source.Replacing(words[0].at, ""))
			words = words[1:]
		} else {
			words = words[scratch.takeOption(words):]
		}
	}
	m.options = scratch.options
	r.modifications = append(r.modifications, m)
	return true
}

var (
	modificationTaken = regexp.MustCompile(
		`^(Parameters of job <.*> are being changed|Job <.*> is (being )?switched to)`)
	// startsOwnLine is a prompt, a comment, or a command of LSF's.
	startsOwnLine = regexp.MustCompile(`^(#|[$%>]( |$)|\S*[@~].*[$#%>]( |$)|\S+\$( |$)|(b|ls)[a-z]+( |$)|` + "```)")
)

// readAnswerToModification takes the line under a bmod. The cluster refuses in many words, and agrees in few.
func (r *Jobs) readAnswerToModification(line source.Text) (taken bool) {
	last := len(r.modifications) - 1
	if last < 0 || line.Value == "" {
		return false
	}
	m := r.modifications[last]
	_, below := source.LineEnd(r.pasted.Text, m.at.End)
	endOfBelow, _ := source.LineEnd(r.pasted.Text, below)
	isBelow := line.Whole().Start <= endOfBelow
	switch {
	case modificationTaken.MatchString(line.Value):
		return true
	case !isBelow || startsOwnLine.MatchString(line.Value):
		return false
	}
	r.modifications = r.modifications[:last]
	r.general.Note(line.Whole(), remarks.NotModified,
		"The cluster answered the change with %s, so job %s is as it was.", phrase.Quote(line.Value), m.id)
	return true
}

// modify applies the lines that come after the job's last record. Its reasons were those of the job as it was before.
func (s *Submission) modify(all []modification) {
	for _, m := range all {
		if (m.id != s.ID && m.id != job.ArrayID(s.ID)) || m.at.Start < s.Record.LastInJobText.End {
			continue
		}
		s.options = withOptions(s.options, m.options)
		s.modifications = append(s.modifications, m)
		s.Listing.Reasons = m.outlasting(s.Listing.Reasons)
		s.Listing.IsModified = true
		if slices.ContainsFunc(m.options, func(o option) bool { return o.name == "-q" || o.name == "-app" }) {
			// What the old queue added is gone, and so is what the job had reserved.
			s.Listing.Combined = nil
			s.Listing.ReservedSlots = nil
		}
		if slices.ContainsFunc(m.options, func(o option) bool { return o.name == "-gpu" }) {
			s.forgetCombinedGPUs()
		}
		s.Report.Note(m.at, remarks.Modified, "This is the answer for job %s as this line would change it.", s.ID)
	}
	s.options = slices.DeleteFunc(s.options, func(o option) bool { return o.value.Value == "" })
}

// forgetCombinedGPUs takes out of the combined request the count that the cluster wrote there from -gpu.
func (s *Submission) forgetCombinedGPUs() {
	if s.Listing.Combined == nil || resreq.Find(s.Listing.Requested.Items(), "gpus") >= 0 {
		return
	}
	combined := s.Listing.Combined.Map(func(sections resreq.Sections) resreq.Sections {
		if sections.Usage == nil {
			return sections
		}
		usage := *sections.Usage
		usage.Branches = nil
		for _, branch := range sections.Usage.Branches {
			if i := resreq.Find(branch, "gpus"); i >= 0 {
				branch = slices.Delete(slices.Clone(branch), i, i+1)
			}
			if len(branch) > 0 {
				usage.Branches = append(usage.Branches, branch)
			}
		}
		sections.Usage = nil
		if usage.Branches != nil {
			sections.Usage = &usage
		}
		return sections
	})
	s.Listing.Combined = &combined
}

// outlasting keeps the one reason that is the only sign of its rule: bjobs prints no %limit of an array, and only -J
// changes that.
func (m modification) outlasting(reasons []job.ReasonLine) []job.ReasonLine {
	at := slices.IndexFunc(reasons, isOfArrayLimit)
	if at < 0 || slices.ContainsFunc(m.options, func(o option) bool { return o.name == "-J" }) {
		return nil
	}
	return []job.ReasonLine{reasons[at]}
}

func isOfArrayLimit(reason job.ReasonLine) bool {
	return strings.Contains(reason.Text, "running element limit")
}

// withOptions puts some options in place of all earlier ones of their names.
func withOptions(earlier, later []option) []option {
	replaced := func(o option) bool {
		return slices.ContainsFunc(later, func(l option) bool { return l.name == o.name })
	}
	return append(slices.DeleteFunc(slices.Clone(earlier), replaced), later...)
}

// modifyingLine is the command that makes some changes to a job.
func modifyingLine(id string, changes []job.Change) string {
	if len(changes) == 1 && changes[0].Option == "-q" && changes[0].Value != "" {
		return "bswitch " + phrase.ShellWord(changes[0].Value) + " " + phrase.ShellWord(id)
	}
	words := []string{"bmod"}
	for _, change := range changes {
		switch {
		case change.Value == "":
			words = append(words, change.Option+"n")
		case slices.Contains(switches, change.Option):
			words = append(words, change.Option)
		default:
			words = append(words, change.Option, phrase.ShellWord(change.Value))
		}
	}
	return strings.Join(append(words, phrase.ShellWord(id)), " ")
}

func changesOf(options []option) (changes []job.Change) {
	for _, o := range options {
		changes = append(changes, job.Change{Option: o.name, Value: o.value.Value})
	}
	return changes
}

// modified is the text with a line at its end that makes the changes.
// It takes the place of such a line that is already there.
func (s *Submission) modified(changes []job.Change) Revision {
	text := s.pasted.Text
	end := source.Range{Input: source.Job, Start: len(text), End: len(text)}
	added := modifyingLine(s.Listing.Asked, changes)
	if text != "" && !endsWithOneOf(text, "\r\n") {
		added = "\n" + added
	}
	edit := source.Edit{At: end, Text: added}
	if last := len(s.modifications) - 1; last >= 0 && strings.TrimSpace(text[s.modifications[last].at.End:]) == "" {
		kept := slices.DeleteFunc(changesOf(s.modifications[last].options), func(earlier job.Change) bool {
			return slices.ContainsFunc(changes, func(c job.Change) bool { return c.Option == earlier.Option })
		})
		edit = source.Edit{At: s.modifications[last].at, Text: modifyingLine(s.Listing.Asked, append(kept, changes...))}
	}
	revision := Revision{Pasted: s.pasted.edited([]source.Edit{edit}), Change: s.CommandLine(changes)}
	if s.HasEnded() {
		revision.Change = s.Again(changes)
	}
	// A job that has started can only be submitted again.
	if s.Waiting() {
		revision.Command = modifyingLine(s.Listing.Asked, changes)
		revision.Change = revision.Command
	}
	return revision
}
