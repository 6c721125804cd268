// Package whatif changes a snapshot once it is read: it closes, opens and adds hosts, and sets limits.
package whatif

import (
	"regexp"
	"slices"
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
	// From and For are the start and the length of a close. Either may be empty.
	From, For source.Text
	At        source.Range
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
		if change, ok := changeOf(words, line, report); ok {
			changes = append(changes, change)
		}
	}
	return changes
}

var examples = map[Verb]string{
	Close: "close n[01-04] rack7", Open: "open n09", Add: "add x[01-08] like n01", Limit: "limit short 24",
}

func changeOf(words []source.Text, line source.Text, report *source.Report) (change Change, ok bool) {
	at := line.Whole()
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
	case change.Verb == Close && !change.cutTimes(line):
		report.Invalid(at, remarks.Change, "This change is not whole. Write it as in: %s", timedExample)
		return change, false
	}
	return change, true
}

const timedExample = "close rack7 from 2026-03-04 08:00 for 8h"

var timeKeyword = regexp.MustCompile(`(?i)\s(from|for)(\s|$)`)

// cutTimes moves what follows from and for out of the names. It gives false if a part is missing, or stands twice.
func (c *Change) cutTimes(line source.Text) bool {
	keywords := timeKeyword.FindAllStringSubmatchIndex(line.Value, -1)
	end := len(line.Value)
	for _, at := range slices.Backward(keywords) {
		part := &c.For
		if strings.EqualFold(line.Value[at[2]:at[3]], "from") {
			part = &c.From
		}
		value := line.Slice(at[3], end).Trim()
		if part.Value != "" || value.Value == "" {
			return false
		}
		*part, end = value, at[0]
	}
	c.Names = c.Names[:len(word.FindAllString(line.Value[:end], -1))-1]
	return len(c.Names) > 0
}

// Words gives the names as plain texts.
func (c Change) Words() (words []string) {
	for _, name := range c.Names {
		words = append(words, name.Value)
	}
	return words
}
