package planner

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Anonymize replaces host and user names, so that an input can be shared. The
// job, the hosts and the workload are written anew from what was read, which
// drops prompts, commands and paths. Queue, project, group and resource names
// stay. ok is false, and nothing is replaced, if the input has an error: names
// in a text that was not understood cannot all be found.
func Anonymize(in Input) (anonymous Input, ok bool) {
	s := Load(in)
	_, submissions := submit.Read(in.Job, nil)
	failed := func(submission *submit.Submission) bool { return submission.Report.Failed() }
	if s.unreadable || slices.ContainsFunc(submissions, failed) {
		return in, false
	}

	// New names are numbered in the order in which they are met: users, then hosts that the table lacks.
	n := &renamer{cluster: s.cluster, names: map[string]string{}}
	for _, user := range append(s.policy.Users(), s.user) {
		n.assign(user, "user")
	}
	for _, running := range s.workload {
		n.assign(running.User, "user")
	}
	var lines []string
	for _, submission := range submissions {
		lines = append(lines, anonymousJob(submission, n))
	}
	for _, word := range s.policy.HostNames() {
		if s.policy.HostGroups[bareHostName(word)] == nil {
			n.host(word)
		}
	}

	anonymous = Input{Job: strings.Join(lines, "\n"), User: n.text(s.user), Settings: in.Settings}
	anonymous.Policy = n.text(s.barePolicy())
	rename := read.Renaming{Host: n.host, Text: n.text}
	anonymous.Hosts = read.Write(s.pasted, source.Hosts, s.texts.Of[source.Hosts], rename)
	anonymous.Workload = read.Write(s.pasted, source.Workload, s.texts.Of[source.Workload], rename)
	return anonymous, true
}

// barePolicy is the policy text, less the prompts and chatter around pasted output.
func (s *Snapshot) barePolicy() string {
	text := s.texts.Of[source.Policy]
	if !read.IsPastedPolicy(text) {
		return text
	}
	same := func(name string) string { return name }
	return read.Write(s.pasted, source.Policy, text, read.Renaming{Host: same, Text: same})
}

// anonymousJob is a submission as one bsub line, without its command or its name.
func anonymousJob(s *submit.Submission, n *renamer) string {
	var hosts []string
	for _, word := range s.Hosts {
		hosts = append(hosts, n.host(word))
	}
	request := s.Request.Map(func(sections resreq.Sections) resreq.Sections {
		nameSelectedHosts(sections.Select, n)
		return sections
	})
	changes := []job.Change{
		submit.NoCommand,
		{Option: "-m", Value: strings.Join(hosts, " ")},
		{Option: "-R", Value: n.text(request.String())},
		{Option: "-P", Value: n.text(s.Project)},
	}
	if s.Array == nil {
		changes = append(changes, job.Change{Option: "-J"}) // of an array, the name gives the size
	}
	return n.text(s.CommandLine(changes))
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
