package planner

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/read/renamer"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Reduced is the user's input, with the text of WithJobText, cut down to what planning needs: it gives the same
// answers, and has no job's arguments, no path, no environment and no line that was passed over. It lacks the loader's
// cluster. A block that has an error is left out, and a note that is an error stands in its place.
func (s *Snapshot) Reduced() Input { return s.reduced(s.own, nil) }

// ReducedCluster is Reduced for the loader's cluster.
func (s *Snapshot) ReducedCluster() Input { return s.reduced(s.cluster, nil) }

// Anonymize is an input reduced, with its host and user names replaced. Queue, project, group and resource names stay,
// unless a host's or a user's name is inside them. ok is false, and nothing is replaced, if the input has an error.
func Anonymize(in Input) (anonymous Input, ok bool) {
	s := Load(in).WithJobText(in.Job)
	failed := func(submission *submit.Submission) bool { return submission.Report.Failed() }
	// A triage needs no job text.
	needsJob := strings.TrimSpace(in.Job+in.JobID) != "" || s.listed.All == nil
	if s.unreadable || (needsJob && failed(s.jobs(nil).Chosen())) {
		return in, false
	}
	rename := read.NewRenamer(s.pasted, s.policy, s.listed)
	s.jobs(nil).TellNames(rename)
	rename.Users(s.user)
	if s.site.Cluster != nil {
		// A what-if may have added some.
		rename.Hosts(s.site.Cluster.Names...)
	}
	for _, text := range s.own.texts {
		rename.Mentioned(text.Value)
	}
	return s.reduced(s.own, rename), true
}

func (s *Snapshot) reduced(g *given, rename *renamer.Renamer) Input {
	writer := read.NewReducer(g.texts)
	writer.Rename = rename
	for _, fault := range slices.Concat(s.remarks.Errors(), g.decoding.Errors()) {
		writer.Faults = append(writer.Faults, fault.At)
	}
	own := asUsers
	if g == s.cluster {
		own = source.Input.InCluster
	}
	in := Input{User: rename.Text(g.user), Now: g.now, Changes: reducedChanges(g.changes.Value, rename)}
	in.Hosts = writer.Text(g.text(own(source.Hosts)), nil)
	in.Policy = writer.Text(g.text(own(source.Policy)), nil)
	in.Workload = writer.Text(g.text(own(source.Workload)), nil)
	if g == s.own {
		jobs := s.jobs(nil)
		in.Job = strings.TrimSuffix(writer.Text(g.text(source.Job), jobs.Reduced(rename)), "\n")
		in.JobID = jobs.ID()
	}
	if !job.IsID(strings.TrimPrefix(in.JobID, "#")) {
		in.JobID = rename.Text(in.JobID)
	}
	in.Settings = reducedSettings(g, rename)
	return in
}

func reducedChanges(text string, rename *renamer.Renamer) string {
	var changes []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
			changes = append(changes, rename.Text(line))
		}
	}
	return strings.Join(changes, "\n")
}

func reducedSettings(g *given, rename *renamer.Renamer) map[string]string {
	if g.chosen == nil {
		return nil
	}
	chosen := map[string]string{}
	for _, choice := range g.chosen {
		chosen[choice.Name] = choice.Value
		if choice.Name == "local-type" || choice.Name == "default-order" {
			chosen[choice.Name] = rename.Text(choice.Value)
		}
	}
	return chosen
}
