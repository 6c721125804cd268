// Package renamer replaces the names in a text, each by the same new one wherever it stands.
//
// It knows no format. It keeps only the words that are known to tell nothing: numbers, LSF's own words, and the names
// of queues, projects, groups and resources. So a name that nobody recognised is replaced too.
package renamer

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
)

// Renamer is told an input's names first, and then renames its texts. A nil Renamer changes nothing.
type Renamer struct {
	// cluster may be nil. Its hosts are named by their place in it.
	cluster *cluster.Cluster
	// private has the kind of each name that must go, and public the names that may stay. All keys are in lower case.
	private map[string]kind
	public  map[string]bool
	// inner has the private names as they may stand inside others.
	inner map[string]bool
	// given has the new names, and counts how many there are of each kind.
	given  map[string]string
	counts map[kind]int
	// awaited has a new word for each name or pattern of jobs that a dependency tests.
	awaited map[string]string
}

// kind is the word that a new name starts with.
type kind string

const (
	tableHost kind = "host"
	otherHost kind = "other"
	user      kind = "user"
	cell      kind = "value"
	unknown   kind = "name"
)

// New starts a renamer. c may be nil.
func New(c *cluster.Cluster) *Renamer {
	n := &Renamer{cluster: c, private: map[string]kind{}, public: map[string]bool{}, inner: map[string]bool{}}
	n.given, n.counts = map[string]string{}, map[kind]int{}
	n.awaited = map[string]string{}
	if c != nil {
		n.learnCluster(c)
	}
	return n
}

const letters = `\pL\pN_`

var (
	// word may be n01.example.org, ana@corp or CORP\ana.
	word = regexp.MustCompile(`[` + letters + `]([` + letters + `.@\\-]*[` + letters + `])?`)
	// pattern may also stand for several hosts, as n[01-04] and gpu* do.
	pattern = regexp.MustCompile(word.String() + `([.-]?\[[\d,-]+\]([.-]?` + word.String() + `)?)*([.-]?\*)?`)
)

// Text renames a text. The words of a line keep their columns where there is room, as some tables are read by those.
func (n *Renamer) Text(text string) string {
	if n == nil {
		return text
	}
	return replaceAligned(text, n.pattern)
}

// Labels renames a text whose words may all stay, such as the header of a table, unless a private name is inside them.
func (n *Renamer) Labels(text string) string {
	if n == nil {
		return text
	}
	return replaceAligned(text, n.label)
}

func replaceAligned(text string, rename func(string) string) string {
	var out strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringIndex(text, -1) {
		gap := text[done:at[0]]
		if strings.HasSuffix(gap, "  ") && done > 0 && !strings.Contains(gap, "\n") {
			gap = strings.TrimRight(gap, " ")
			gap += strings.Repeat(" ", max(2, at[0]-out.Len()-len(gap)))
		}
		out.WriteString(gap)
		out.WriteString(rename(text[at[0]:at[1]]))
		done = at[1]
	}
	return out.String() + text[done:]
}

func (n *Renamer) pattern(text string) string {
	if hosts := n.hostsMatching(text); hosts != nil {
		return n.hostList(hosts)
	}
	return word.ReplaceAllStringFunc(text, n.word)
}

func (n *Renamer) word(text string) string {
	// JSON may spell a letter as \u0153.
	if unescaped, err := strconv.Unquote(`"` + text + `"`); err == nil && strings.Contains(text, `\u`) {
		text = unescaped
	}
	lower := strings.ToLower(text)
	kind, isPrivate := n.private[lower]
	switch {
	case isInteger(text) || cluster.IsNumber(cluster.Canonical(lower)):
		return text
	case isPrivate && (!isOwnWord(lower) || text != strings.ToUpper(text)):
		return n.newName(kind, lower)
	case n.public[lower] || text == strings.ToUpper(text) && !strings.ContainsAny(text, "0123456789"):
		return n.label(text)
	case isOwnWord(lower) || isQuantity(text):
		return text
	}
	return n.newName(unknown, lower)
}

func (n *Renamer) label(text string) string {
	lower := strings.ToLower(text)
	if kind, isPrivate := n.private[lower]; isPrivate && !isOwnWord(lower) {
		return n.newName(kind, lower)
	}
	// LSF's headings are in capitals, and a short name such as tim stands in many.
	mayHoldName := n.public[lower] || text != strings.ToUpper(text)
	if mayHoldName && !isOwnWord(lower) && n.holdsPrivate(lower) {
		return n.newName(unknown, lower)
	}
	return text
}

// holdsPrivate looks for a host's or a user's name inside a word.
// One of fewer than three letters would be found everywhere.
func (n *Renamer) holdsPrivate(text string) bool {
	const shortest, longest = 3, 64
	text = withUnderscores(text)
	for start := range len(text) {
		for end := start + shortest; end <= min(len(text), start+longest); end++ {
			if n.inner[text[start:end]] {
				return true
			}
		}
	}
	return false
}

// withUnderscores spells a name as it stands in a resource's, which can have no dash and no dot.
var withUnderscores = strings.NewReplacer("-", "_", ".", "_").Replace

// newName gives a name such as user3, the same one each time.
func (n *Renamer) newName(kind kind, lower string) string {
	if n.given[lower] == "" {
		n.counts[kind]++
		n.given[lower] = string(kind) + strconv.Itoa(n.counts[kind])
	}
	return n.given[lower]
}

// hostsMatching lists the hosts of a range or of a name that ends in *.
// It gives nil for any other text, such as job[3].
func (n *Renamer) hostsMatching(text string) (hosts []string) {
	if start, isWildcard := strings.CutSuffix(text, "*"); isWildcard && n.cluster != nil && !isInteger(start) {
		for _, name := range n.cluster.Names {
			if strings.HasPrefix(name, start) {
				hosts = append(hosts, name)
			}
		}
	} else if strings.Contains(text, "[") {
		hosts = cluster.Expand(text)
	}
	if hosts == nil || !n.isHost(hosts[0]) {
		return nil
	}
	return hosts
}

func (n *Renamer) isHost(name string) bool {
	kind := n.private[strings.ToLower(name)]
	return kind == tableHost || kind == otherHost
}

// hostList writes hosts whose new names follow each other as a range, so that a cell of a table stays one word.
func (n *Renamer) hostList(hosts []string) string {
	type run struct {
		kind        string
		first, last int
	}
	var runs []run
	for _, host := range hosts {
		name := n.newName(otherHost, strings.ToLower(host))
		kind := strings.TrimRight(name, "0123456789")
		number, _ := strconv.Atoi(name[len(kind):])
		if last := len(runs) - 1; last >= 0 && runs[last].kind == kind && runs[last].last+1 == number {
			runs[last].last = number
		} else {
			runs = append(runs, run{kind, number, number})
		}
	}
	var words []string
	for _, r := range runs {
		indices := strconv.Itoa(r.first)
		if r.last > r.first {
			indices = "[" + indices + "-" + strconv.Itoa(r.last) + "]"
		}
		words = append(words, r.kind+indices)
	}
	return strings.Join(words, " ")
}
