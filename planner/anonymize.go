package planner

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Anonymize replaces host and user names, so that an input can be shared. All
// is written anew from what was read, which drops prompts, commands and paths.
// Queue, project, group and resource names stay. ok is false, and nothing is
// replaced, if the input has an error: names in a text that was not understood
// cannot all be found.
func Anonymize(in Input) (anonymous Input, ok bool) {
	s := Load(in).withJobText(in.Job)
	submissions := s.jobs(nil).All()
	if chosen := s.jobs(nil).Chosen(); chosen.Record != nil {
		submissions = []*submit.Submission{chosen}
	}
	failed := func(submission *submit.Submission) bool { return submission.Report.Failed() }
	if s.unreadable || slices.ContainsFunc(submissions, failed) {
		return in, false
	}
	n := s.newRenamer()
	w := &read.Writer{Site: s.pasted, Listed: s.listed.All, Workload: s.site.Workload, Rename: n.renaming()}
	var lines []string
	for _, submission := range submissions {
		lines = append(lines, anonymousJob(submission, n))
		if submission.Form == submit.Listing {
			w.Listed = slices.DeleteFunc(slices.Clone(w.Listed), func(listed *read.Job) bool { return listed == submission.Record })
		}
	}
	anonymous = Input{Job: strings.Join(lines, "\n"), User: n.user(s.user), JobID: s.jobID, Settings: in.Settings}
	anonymous.Hosts = read.Write(w, source.Hosts)
	anonymous.Workload = read.Write(w, source.Workload)
	if s.site.Cluster == nil {
		// A host text must have hosts.
		anonymous.Hosts, anonymous.Workload = "", anonymous.Hosts+anonymous.Workload
	}
	for _, at := range s.pasted.Documents {
		anonymous.Policy += n.text(s.texts.Of[at.Input][at.Start:at.End]) + "\n"
	}
	anonymous.Policy = strings.TrimSpace(anonymous.Policy + read.Write(w, source.Policy))
	return anonymous, true
}

// newRenamer numbers the new names in the order in which they are met: users, then hosts that the table lacks.
func (s *Snapshot) newRenamer() *renamer {
	p := s.site.Policy
	n := &renamer{cluster: s.site.Cluster, policy: p, names: map[string]string{}}
	for _, user := range append(p.Users(), s.user) {
		n.user(user)
	}
	for _, listed := range s.listed.All {
		n.user(listed.User)
	}
	for _, word := range p.HostNames() {
		n.host(word)
	}
	return n
}

// anonymousJob is a submission as one bsub line or one record, without its command or its name.
func anonymousJob(s *submit.Submission, n *renamer) string {
	value := func(change job.Change) string {
		switch {
		case change.Value == "":
		case change.Option == "-m":
			return strings.Join(n.hosts(strings.Fields(change.Value)), " ")
		case change.Option == "-R":
			return n.request(s.Request)
		case change.Option == "-w":
			return n.dependency(change.Value)
		case change.Option == "-U":
			return n.reservation(change.Value)
		case change.Option == "-J":
			// Of an array, the name gives the size.
			return phrase.If(s.Array == nil, "", "array"+strings.TrimPrefix(change.Value, s.Name))
		}
		return n.text(change.Value)
	}
	text := s.Restated(value)
	if s.Form == submit.Listing {
		// A record that is cut before its request has that in its script.
		fromScript := s.Listing.HasRequest && !s.Record.HasRequest
		text = read.WriteJob(s.Record, phrase.If(fromScript, "#BSUB"+strings.TrimPrefix(text, "bsub"), "job"), n.renaming())
	} else if s.Record != nil {
		text += "\nJob <" + job.ArrayID(s.ID) + "> is submitted to its queue."
	}
	if s.Refusal != "" {
		text += "\n" + n.text(s.Refusal)
	}
	return strings.TrimSpace(text + "\n" + s.Modifications(value))
}

// nameSelectedHosts gives new names to the hosts of select[hname==…], which the table may lack.
func nameSelectedHosts(section *resreq.Select, n *renamer) {
	if section == nil {
		return
	}
	for _, mention := range match.Mentions(section.Clauses, n.cluster) {
		if mention.Name == "hname" {
			n.host(mention.Value)
		}
	}
}
