package planner

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/internal/tables"
)

// Anonymize replaces host and user names, so that an input can be shared. The
// job, the hosts and the workload are written anew from what was read, which
// drops prompts, commands and paths. Queue, project, group and resource names
// stay. ok is false, and nothing is replaced, if the input has an error: names
// in a text that was not understood cannot all be found.
func Anonymize(in Input) (anonymous Input, ok bool) {
	s := Load(in)
	_, submissions := submit.Read(in.Job, nil)
	n := renamer{cluster: s.cluster, names: map[string]string{}}
	for _, user := range append(s.policy.Users(), s.user) {
		n.assign(user, "user")
	}
	for _, running := range s.workload {
		n.assign(running.User, "user")
	}
	var lines []string
	for _, submission := range submissions {
		if submission.Report.Failed() || s.unreadable {
			return in, false
		}
		lines = append(lines, n.job(submission))
	}
	for _, name := range s.policy.HostNames() {
		n.hostList(name, s.policy.HostGroups)
	}
	anonymous = Input{Job: strings.Join(lines, "\n"), User: n.text(s.user), Settings: in.Settings}
	anonymous.Policy = n.text(s.texts.Of[source.Policy])
	if tables.HoldsQueues(anonymous.Policy) {
		anonymous.Policy = n.text(tables.RewriteQueues(s.texts.Of[source.Policy]))
	}
	if s.cluster != nil {
		anonymous.Hosts = tables.WriteHosts(s.cluster, s.paste.Groups, func(name string) string { return n.hostList(name, nil) })
		anonymous.Hosts += n.text(tables.WriteQueues(s.texts.Of[source.Hosts], s.paste.Queues))
	}
	if s.workload != nil {
		anonymous.Workload = tables.WriteWorkload(s.workload, s.cluster, n.text)
	}
	return anonymous, true
}

type renamer struct {
	cluster *cluster.Cluster
	// names holds the users, and the hosts that the table does not have.
	names map[string]string
}

func (n *renamer) assign(name, kind string) {
	if name != "" && n.names[name] == "" {
		n.names[name] = kind + strconv.Itoa(len(n.names)+1)
	}
}

func (n *renamer) known(name string) (string, bool) {
	if n.cluster != nil {
		if host, found := n.cluster.Find(name); found {
			return "host" + strconv.Itoa(host+1), true
		}
	}
	return n.names[name], n.names[name] != ""
}

// hostList renames a word of a list of hosts. A name that is neither a group nor
// in the table may still be a host's, and is replaced too.
func (n *renamer) hostList(word string, groups map[string][]string) string {
	if renamed, found := n.known(word); found {
		return renamed
	}
	name, _, _ := strings.Cut(strings.TrimLeft(word, "~"), "+")
	name = strings.TrimRight(name, "!/")
	isGroup := groups[name] != nil
	if n.cluster != nil && !isGroup {
		_, isGroup = n.cluster.Group(name)
	}
	if _, found := n.known(name); !found && !isGroup && name != "all" && name != "others" {
		for _, each := range cluster.Expand(name) {
			if _, found = n.known(each); !found {
				n.assign(each, "other")
			}
		}
	}
	return n.text(word)
}

func (n *renamer) job(s *submit.Submission) string {
	var hosts []string
	for _, word := range s.Hosts {
		hosts = append(hosts, n.hostList(word, nil))
	}
	request := s.Request.Map(func(sections resreq.Sections) resreq.Sections {
		if sections.Select != nil {
			for _, mention := range match.Mentions(sections.Select.Clauses, n.cluster) {
				if mention.Name == "hname" {
					n.hostList(mention.Value, nil)
				}
			}
		}
		return sections
	})
	changes := []job.Change{submit.NoCommand, {Option: "-m", Value: strings.Join(hosts, " ")}, {Option: "-R", Value: n.text(request.String())}, {Option: "-P", Value: n.text(s.Project)}}
	if s.Array == nil {
		changes = append(changes, job.Change{Option: "-J"})
	}
	return n.text(s.CommandLine(changes))
}

// text replaces every word that is a known name, or a range of known names.
func (n *renamer) text(text string) string {
	const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."
	var out strings.Builder
	for text != "" {
		length := len(text) - len(strings.TrimLeft(text, nameCharacters))
		if length == 0 {
			out.WriteByte(text[0])
			text = text[1:]
			continue
		}
		for strings.HasPrefix(text[length:], "[") && strings.HasPrefix(strings.TrimLeft(text[length+1:], "0123456789-,"), "]") {
			length = len(text) - len(strings.TrimLeft(strings.TrimLeft(text[length+1:], "0123456789-,")[1:], nameCharacters))
		}
		out.WriteString(n.word(text[:length], text[length:]))
		text = text[length:]
	}
	return out.String()
}

func (n *renamer) word(word, after string) string {
	if renamed, found := n.known(word); found && !strings.HasPrefix(after, "[") {
		return renamed
	}
	if trimmed := strings.TrimRight(word, "."); trimmed != word && trimmed != "" {
		return n.word(trimmed, "") + word[len(trimmed):]
	}
	var renamed []string
	for _, name := range cluster.Expand(word) {
		next, found := n.known(name)
		if !found {
			return word
		}
		renamed = append(renamed, next)
	}
	if renamed == nil {
		return word
	}
	return strings.Join(renamed, " ")
}
