// Package assist gives an editor its tokens, hover help and completions, from
// the same parser that plans the job.
package assist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Bounds that keep an editor quick on a huge paste.
const (
	mostTokens      = 2000
	mostCompletions = 200
)

// Tokens classifies the marks of the parser. c may be nil.
func Tokens(marks []resreq.Mark, c *cluster.Cluster, texts *source.Texts) []result.Token {
	slices.SortStableFunc(marks, func(a, b resreq.Mark) int { return cmp.Compare(a.At.Start, b.At.Start) })
	tokens := []result.Token{}
	for _, mark := range marks[:min(len(marks), mostTokens)] {
		entry := entryFor(mark, c)
		tokens = append(tokens, result.Token{
			Position: texts.Locate(mark.At), Kind: mark.Kind, Help: entry.Help, Link: entry.Link,
		})
	}
	return tokens
}

// entryFor is the help for a word, or the zero Entry.
func entryFor(mark resreq.Mark, c *cluster.Cluster) Entry {
	word := strings.ToLower(mark.Word)
	switch mark.Kind {
	case "flag":
		return lookUp(mark.Word, "bsub") // -m is not -M
	case "section":
		return lookUp(word, "")
	case "option":
		context := mark.Section
		if mark.Section == "rusage" {
			context = "/"
		}
		return lookUp(word, mark.Section, context)
	case "resource":
		entry := lookUp(word, mark.Section, "*")
		if entry.Help == "" && c != nil && match.Has(c, word) {
			return Entry{Help: "A resource of your table.", Link: "manual/select/#resources"}
		}
		return entry
	}
	return Entry{}
}
