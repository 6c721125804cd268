// Package whatif changes a snapshot once it is read: it closes, opens and adds hosts, and sets limits.
package whatif

import (
	"regexp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Verb is the first word of a change.
type Verb string

// The verbs.
const (
	Close Verb = "close"
	Open  Verb = "open"
	Add   Verb = "add"
	Limit Verb = "limit"
)

// Change is one line of the changes.
type Change struct {
	Verb Verb
	// Names are hosts, ranges or groups. Under Limit, they are the words of its name.
	Names []source.Text
	// Last is the host that added ones are like, or the amount of a limit.
	Last source.Text
	At   source.Range
}

// mostChanges bounds the work, as each change is a pass over the hosts.
const mostChanges = 200

var word = regexp.MustCompile(`\S+`)

// Read takes one change a line. A line that starts with # is a comment.
func Read(text source.Text, report *source.Report) (changes []Change) {
	for _, line := range text.Lines() {
		line = line.Trim()
		var words []source.Text
		for _, at := range word.FindAllStringIndex(line.Value, -1) {
			words = append(words, line.Slice(at[0], at[1]))
		}
		if words == nil || strings.HasPrefix(line.Value, "#") {
			continue
		}
		if len(changes) == mostChanges {
			report.Invalid(line.Whole(), remarks.Limit,
				"There are more than the limit of %d changes. One line may name many hosts.", mostChanges)
			break
		}
		if change, ok := changeOf(words, line.Whole(), report); ok {
			changes = append(changes, change)
		}
	}
	return changes
}

var examples = map[Verb]string{
	Close: "close n[01-04] rack7", Open: "open n09", Add: "add x[01-08] like n01", Limit: "limit short 24",
}

func changeOf(words []source.Text, at source.Range, report *source.Report) (change Change, ok bool) {
	change = Change{Verb: Verb(strings.ToLower(words[0].Value)), Names: words[1:], At: at}
	last := len(words) - 1
	switch {
	case examples[change.Verb] == "":
		remark := report.Invalid(words[0].Whole(), remarks.Change,
			"A change starts with close, open, add or limit, not %s.",
			phrase.Quote(words[0].Value))
		remark.Suggest(phrase.Nearest(words[0].Value, []string{"close", "open", "add", "limit"}))
		return change, false
	case change.Verb == Add && last > 2 && strings.EqualFold(words[last-1].Value, "like"):
		change.Names, change.Last = words[1:last-1], words[last]
	case change.Verb == Limit && last > 1:
		change.Names, change.Last = words[1:last], words[last]
	case change.Verb == Add || change.Verb == Limit || last == 0:
		report.Invalid(at, remarks.Change, "This change is not whole. Write it as in: %s", examples[change.Verb])
		return change, false
	}
	return change, true
}

// Words gives the names as plain texts.
func (c Change) Words() (words []string) {
	for _, name := range c.Names {
		words = append(words, name.Value)
	}
	return words
}
