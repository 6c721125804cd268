package planner

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// renamer gives each host and user a name that tells nothing, and the same one wherever it stands.
type renamer struct {
	// cluster may be nil. Its hosts are named by their place in it.
	cluster *cluster.Cluster
	policy  *policy.Policy
	// names holds the users, and the hosts that the table does not have.
	names map[string]string
}

// assign gives a name a new one such as user3, unless it has one.
func (n *renamer) assign(name, kind string) {
	if name != "" && n.names[name] == "" {
		n.names[name] = kind + strconv.Itoa(len(n.names)+1)
	}
}

func (n *renamer) lookUp(name string) (renamed string, found bool) {
	if n.cluster != nil {
		if host, found := n.cluster.Find(name); found {
			return "host" + strconv.Itoa(host+1), true
		}
	}
	renamed, found = n.names[name]
	return renamed, found
}

func (n *renamer) knows(name string) bool {
	_, found := n.lookUp(name)
	return found
}

func (n *renamer) renaming() read.Renaming {
	return read.Renaming{Host: n.host, User: n.user, Text: n.text, Request: n.request, Reservation: n.reservation, Dependency: n.dependency}
}

// user renames a word of a list of people, such as ~ana. A group keeps its name.
func (n *renamer) user(word string) string {
	name := strings.TrimPrefix(word, "~")
	if !n.policy.IsUser(name) {
		return word
	}
	n.assign(name, "user")
	return word[:len(word)-len(name)] + n.names[name]
}

func (n *renamer) reservation(id string) string {
	n.assign(id, "rsv")
	return n.names[id]
}

var plainDependency = regexp.MustCompile(`^([\d\s()\[\]&|!]|done|ended|exit|started)*$`)

// dependency keeps an expression over ids. Any other has names in it, and is not evaluated whatever they are.
func (n *renamer) dependency(expression string) string {
	return phrase.If(plainDependency.MatchString(expression), expression, "done(name)")
}

func (n *renamer) request(request resreq.Request) string {
	request.Map(func(sections resreq.Sections) resreq.Sections {
		nameSelectedHosts(sections.Select, n)
		return sections
	})
	return n.text(request.String())
}

func (n *renamer) hosts(words []string) (renamed []string) {
	for _, word := range words {
		renamed = append(renamed, n.host(word))
	}
	return renamed
}

// host renames a word of a list of hosts, such as ~n01 or n02+1.
// A name that is neither a group nor in the table may still be a host's, and is replaced too.
func (n *renamer) host(word string) string {
	if renamed, found := n.lookUp(word); found {
		return renamed
	}
	name := bareHostName(word)
	if !n.knows(name) && !n.isGroup(name) {
		for _, each := range cluster.Expand(name) {
			if !n.knows(each) {
				n.assign(each, "other")
			}
		}
	}
	return n.text(word)
}

// bareHostName drops the marks of exclusion, preference, first host and group.
func bareHostName(word string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(word, "~"), "+")
	return strings.TrimRight(name, "!/")
}

func (n *renamer) isGroup(name string) bool {
	if name == "" || name == "all" || name == "others" {
		return true
	}
	if n.cluster == nil {
		return n.policy.HostGroups[name] != nil
	}
	_, found := n.cluster.Group(name)
	return found
}

// text replaces every word that is a known name, or a range of known names.
func (n *renamer) text(text string) string {
	var out strings.Builder
	for text != "" {
		rest := afterName(text)
		if len(rest) == len(text) {
			out.WriteByte(text[0])
			text = text[1:]
			continue
		}
		word := text[:len(text)-len(rest)]
		out.WriteString(n.word(word, rest))
		text = rest
	}
	return out.String()
}

// afterName skips the name at the start of a text, with any ranges in it, as in r[1-2]n[01-16].
func afterName(text string) string {
	const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."
	rest := strings.TrimLeft(text, nameCharacters)
	for len(rest) < len(text) && strings.HasPrefix(rest, "[") {
		afterRange, closed := strings.CutPrefix(strings.TrimLeft(rest[1:], "0123456789-,"), "]")
		if !closed {
			break
		}
		rest = strings.TrimLeft(afterRange, nameCharacters)
	}
	return rest
}

// word renames one word. Before a bracket it is a section's name: a host called span leaves span[hosts=1] as it is.
func (n *renamer) word(word, after string) string {
	if renamed, found := n.lookUp(word); found && !strings.HasPrefix(after, "[") {
		return renamed
	}
	// A name may end a sentence.
	if name := strings.TrimRight(word, "."); name != word && name != "" {
		return n.word(name, "") + word[len(name):]
	}
	var all []string
	for _, name := range cluster.Expand(word) {
		renamed, found := n.lookUp(name)
		if !found {
			return word
		}
		all = append(all, renamed)
	}
	if all == nil {
		return word
	}
	return strings.Join(all, " ")
}
