// Package renamer gives each host and user a name that tells nothing, and the same one wherever it stands.
// Other names, such as those of queues and resources, stay unless a host's or a user's is inside them.
package renamer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// Renamer learns names as it meets them. Only once it has met all of an input's can it find them inside others.
type Renamer struct {
	// cluster may be nil. Its hosts are named by their place in it.
	cluster *cluster.Cluster
	policy  *policy.Policy
	// given holds every new name but those of the table's hosts.
	given  map[original]string
	counts map[string]int
	// private holds, in lower case, the users and the hosts that the table lacks.
	private map[string]bool
}

// original is a name, with the word that its new one starts with.
type original struct{ kind, name string }

// New starts a renamer. c may be nil.
func New(c *cluster.Cluster, p *policy.Policy) *Renamer {
	return &Renamer{cluster: c, policy: p, given: map[original]string{}, counts: map[string]int{}, private: map[string]bool{}}
}

// numbered gives a name a new one such as user3, unless it has one.
func (n *Renamer) numbered(kind, name string) string {
	key := original{kind, name}
	if name != "" && n.given[key] == "" {
		n.counts[kind]++
		n.given[key] = kind + strconv.Itoa(n.counts[kind])
	}
	return n.given[key]
}

// User renames a word of a list of people, such as ~ana or chem/.
func (n *Renamer) User(word string) string {
	name := strings.TrimPrefix(word, "~")
	marks := word[:len(word)-len(name)]
	if !n.policy.IsUser(name) {
		return marks + n.Name(name)
	}
	// Elsewhere, CORP\ana and ana@corp may stand as ana.
	bare, _, _ := strings.Cut(name[strings.LastIndexByte(name, '\\')+1:], "@")
	n.private[strings.ToLower(bare)] = true
	return marks + n.numbered("user", name)
}

// Host renames a word of a list of hosts, such as ~n01, n02+1 or n[01-04]. A range becomes several words.
// A name that is neither a group nor in the table may still be a host's, and is replaced too.
func (n *Renamer) Host(word string) string {
	if renamed, found := n.inTable(word); found {
		return renamed
	}
	name, _, _ := strings.Cut(strings.TrimLeft(word, "~"), "+")
	name = strings.TrimRight(name, "!/")
	if name == "" || name == "all" || name == "others" {
		return word
	}
	before, after, _ := strings.Cut(word, name)
	var words []string
	for _, renamed := range n.hostsNamed(name) {
		words = append(words, before+renamed+after)
	}
	return strings.Join(words, " ")
}

func (n *Renamer) hostsNamed(name string) (renamed []string) {
	if host, found := n.inTable(name); found {
		return []string{host}
	}
	if n.isGroup(name) {
		return []string{n.Name(name)}
	}
	names := cluster.Expand(name)
	if len(names) == 0 {
		names = []string{name}
	}
	for _, each := range names {
		host, found := n.inTable(each)
		if !found {
			short, _, _ := strings.Cut(strings.ToLower(each), ".")
			n.private[short] = true
			host = n.numbered("other", strings.ToLower(each))
		}
		renamed = append(renamed, host)
	}
	return renamed
}

func (n *Renamer) inTable(name string) (renamed string, found bool) {
	if n.cluster == nil {
		return "", false
	}
	host, found := n.cluster.Find(name)
	return "host" + strconv.Itoa(host+1), found
}

func (n *Renamer) isGroup(name string) bool {
	if n.cluster == nil {
		return n.policy.HostGroups[name] != nil
	}
	_, found := n.cluster.Group(name)
	return found
}

// Name takes that of a queue, a project, a group, a limit or a resource. In lab/ana_md, only ana_md is replaced.
func (n *Renamer) Name(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		bare := strings.TrimLeft(part, "~!")
		if lower := strings.ToLower(bare); !isBuiltIn(lower) && n.holdsPrivate(lower) {
			parts[i] = part[:len(part)-len(bare)] + n.numbered("name", lower)
		}
	}
	return strings.Join(parts, "/")
}

var keywords = strings.Fields("all any local default others jobs cu gmodel resources mode j_exclusive")

func isBuiltIn(name string) bool {
	name = cluster.Canonical(name)
	return cluster.IsNumber(name) || cluster.IsText(name) || slices.Contains(keywords, name)
}

// holdsPrivate looks for a host's or a user's name inside a text. One of fewer than three letters would be found everywhere.
func (n *Renamer) holdsPrivate(text string) bool {
	const shortest, longest = 3, 64
	for start := range len(text) {
		for end := start + shortest; end <= min(len(text), start+longest); end++ {
			if _, isHost := n.inTable(text[start:end]); isHost || n.private[text[start:end]] {
				return true
			}
		}
	}
	return false
}

// Names is Name for each of some words.
func (n *Renamer) Names(words []string) string { return joined(words, n.Name) }

// Hosts is Host for each of some words.
func (n *Renamer) Hosts(words []string) string { return joined(words, n.Host) }

// Users is User for each of some words.
func (n *Renamer) Users(words []string) string { return joined(words, n.User) }

func joined(words []string, rename func(string) string) string {
	renamed := make([]string, len(words))
	for i, word := range words {
		renamed[i] = rename(word)
	}
	return strings.Join(renamed, " ")
}
