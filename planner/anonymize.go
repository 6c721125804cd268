package planner

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/read/renamer"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/internal/whatif"
)

// Anonymize replaces host and user names, so that an input can be shared. All
// is written anew from what was read, which drops prompts, commands, paths and
// comments. Queue, project, group and resource names stay, unless a host's or a
// user's name is inside them. ok is false, and nothing is replaced, if the input
// has an error: names in a text that was not understood cannot all be found.
func Anonymize(in Input) (anonymous Input, ok bool) {
	changed := Load(in).WithJobText(in.Job)
	s := changed
	if s.site.Changes != nil {
		s = s.unchanged()
	}
	submissions := s.jobs(nil).All()
	if chosen := s.jobs(nil).Chosen(); chosen.Record != nil {
		submissions = []*submit.Submission{chosen}
	} else if strings.TrimSpace(in.Job+in.JobID) == "" && s.listed.All != nil {
		// A triage needs no job text.
		submissions = nil
	}
	failed := func(submission *submit.Submission) bool { return submission.Report.Failed() }
	if changed.unreadable || slices.ContainsFunc(submissions, failed) {
		return in, false
	}
	n := renamer.New(s.site.Cluster, s.site.Policy)
	// The first writing meets every name, so that the second finds each inside others too.
	changes := whatif.Read(changed.own.changes, &source.Report{})
	s.written(submissions, changes, n)
	return s.written(submissions, changes, n), true
}

func (s *Snapshot) written(submissions []*submit.Submission, changes []whatif.Change, n *renamer.Renamer) Input {
	in := Input{User: n.User(s.user), JobID: n.JobID(s.jobID)}
	for _, choice := range s.chosen {
		if in.Settings == nil {
			in.Settings = map[string]string{}
		}
		in.Settings[choice.Name] = n.Setting(choice.Name, choice.Value)
	}
	w := &read.Writer{Site: s.settled, Listed: s.listed.All, Workload: s.site.Workload, Texts: &s.texts, Rename: n}
	var lines []string
	for _, submission := range submissions {
		lines = append(lines, submission.Anonymous(n))
		if submission.Form == submit.Listing {
			w.Listed = slices.DeleteFunc(slices.Clone(w.Listed), func(listed *read.Job) bool { return listed == submission.Record })
		}
	}
	in.Job = strings.Join(lines, "\n")
	for _, change := range changes {
		in.Changes += n.Change(change) + "\n"
	}
	in.Hosts = read.Write(w, source.Hosts)
	in.Workload = read.Write(w, source.Workload)
	in.Policy = strings.TrimSpace(read.Write(w, source.Policy))
	if s.site.Cluster == nil {
		// A host text must have hosts.
		in.Hosts, in.Workload = "", in.Hosts+in.Workload
	}
	return in
}
