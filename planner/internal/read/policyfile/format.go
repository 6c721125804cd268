package policyfile

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Document finds a policy among other blocks. It only notes the place: File reads it, once all texts are split.
var Document = &paste.Format{
	Name:       "a policy",
	Gives:      "Queues, projects, shares and limits that you write yourself, in YAML.",
	In:         paste.AnyText,
	FirstWords: topKeyNames,
	Detect:     startsDocument,
	Read:       noteDocument,
	Write:      writeDocuments,
	WrittenTo:  source.Policy,
}

var topKeyNames = slices.Sorted(maps.Keys(New(source.Bounds{}, nil).topKeys()))

func startsDocument(r *paste.Reader, line scan.Line) bool {
	key, _, found := strings.Cut(line.Text, ":")
	// A script may write YAML of its own, from a here-document.
	return found && slices.Contains(topKeyNames, key) && (r.Input != source.Job || !strings.Contains(r.Text, "<<"))
}

var yamlKey = regexp.MustCompile(`^[a-z_"']+:`)

func noteDocument(r *paste.Reader, first scan.Line) {
	for !r.Done() {
		line := r.Next()
		continues := line.Text == "" || strings.IndexByte(" \t-]}", line.Text[0]) >= 0 || yamlKey.MatchString(line.Text)
		isComment := strings.HasPrefix(line.Text, "#") && !r.StartsBlock(line)
		if !continues && !isComment {
			r.Back(line)
			break
		}
	}
	r.Site.Documents = append(r.Site.Documents, source.Range{Input: r.Input, Start: first.Start, End: r.Offset})
	r.Describe(first, false, "a policy in YAML")
}
