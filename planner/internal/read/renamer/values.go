package renamer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/internal/whatif"
)

// This file renames within values that are more than a name.

// Value renames a cell of a text column. A site's own column may hold anything, so only the likeness of its cells is kept.
func (n *Renamer) Value(column, value string) string {
	switch {
	case column == "hname":
		return n.Host(value)
	case column == cluster.Booleans:
		return n.Names(strings.Fields(value))
	case column == "gmodel" || slices.Contains(truthWords, strings.ToLower(value)):
		return value
	case cluster.IsText(column) || n.isGroup(value):
		return n.Name(value)
	}
	return n.numbered("value", value)
}

var truthWords = strings.Fields("y n yes no true false")

// Status keeps the status of a host only if it is a word that LSF prints. Any other means closed.
func Status(status string) string {
	_, known := cluster.StateOf(status)
	const longest = len("closed_cu_excl")
	return phrase.If(status == "" || (known && len(status) <= longest), status, "closed")
}

// JobID keeps a number. In a table that a person made, the id may be a name.
func (n *Renamer) JobID(id string) string {
	if job.IsID(strings.TrimPrefix(id, "#")) {
		return id
	}
	return n.numbered("job", id)
}

// Reservation takes an id, which often starts with its user's name.
func (n *Renamer) Reservation(id string) string { return n.numbered("rsv", id) }

var plainDependency = regexp.MustCompile(`^([\d\s()\[\]&|!]|done|ended|exit|started)*$`)

// Dependency keeps an expression over ids. Any other has names in it, and is not evaluated whatever they are.
func Dependency(expression string) string {
	return phrase.If(plainDependency.MatchString(expression), expression, "done(name)")
}

// Request gives a request as text.
func (n *Renamer) Request(request resreq.Request) string {
	compared := map[*resreq.Expr]string{}
	for _, mention := range match.Mentions(request.Clauses(), n.cluster) {
		for _, operand := range mention.Expr.Operands {
			if mention.Value != "" && operand.Text == mention.Value {
				compared[operand] = n.Value(mention.Name, mention.Value)
			}
		}
	}
	return request.Renamed(resreq.Renaming{Name: n.Name, Compared: compared}).String()
}

// RequestText is Request for one that has yet to be read. One that cannot be read stays so.
func (n *Renamer) RequestText(written string) string {
	var faults source.Report
	request := resreq.Parse([]source.Text{source.Verbatim(source.Job, 0, written)}, resreq.FromJob, &faults, nil)
	if faults.Failed() {
		return "unreadable[]"
	}
	return n.Request(request)
}

// Change writes a change anew.
func (n *Renamer) Change(change whatif.Change) string {
	words := []string{string(change.Verb)}
	for _, word := range change.Words() {
		words = append(words, n.inChange(change.Verb, word))
	}
	switch change.Verb {
	case whatif.Add:
		words = append(words, "like", n.Host(change.Last.Value))
	case whatif.Limit:
		words = append(words, change.Last.Value)
	}
	return strings.Join(words, " ")
}

// inChange goes by the new names that were given, as a limit may be a user's, and hosts may be named by their rack.
func (n *Renamer) inChange(verb whatif.Verb, word string) string {
	if verb == whatif.Limit {
		return cmp.Or(n.given[original{"user", word}], n.Name(word))
	}
	if _, isHost := n.inTable(word); !isHost && n.given[original{"value", word}] != "" {
		return n.given[original{"value", word}]
	}
	return n.Host(word)
}

// Setting renames the value of a setting.
func (n *Renamer) Setting(name, value string) string {
	if name != "local-type" && name != "default-order" {
		return value
	}
	return resourceName.ReplaceAllStringFunc(value, n.Name)
}

var (
	resourceName = regexp.MustCompile(`\w[\w.-]*`)
	proseWord    = regexp.MustCompile(`[^\s,;:()<>"]+`)
)

// Prose takes a sentence that the cluster printed. Paths, addresses and words with a name inside are replaced.
func (n *Renamer) Prose(text string) string {
	return proseWord.ReplaceAllStringFunc(text, func(word string) string {
		if strings.ContainsAny(word, `/@\`) || n.holdsPrivate(strings.ToLower(word)) {
			return n.numbered("name", strings.ToLower(word))
		}
		return word
	})
}
