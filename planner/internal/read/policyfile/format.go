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
	Detect:     detectDocument,
	Read:       noteDocument,
}

var topKeyNames = slices.Sorted(maps.Keys(New(source.Bounds{}, nil).topKeys()))

var yamlKey = regexp.MustCompile(`^[a-z_"']+:`)

func detectDocument(c *paste.Cutter, first scan.Line) paste.Claims {
	key, _, found := strings.Cut(first.Text, ":")
	// A script may write YAML of its own, from a here-document.
	if !found || !slices.Contains(topKeyNames, key) || (c.Input == source.Job && strings.Contains(c.Text, "<<")) {
		return nil
	}
	return func(line scan.Line) paste.Claim {
		switch {
		case line.Text == "" || strings.IndexByte(" \t-]}", line.Text[0]) >= 0 || yamlKey.MatchString(line.Text):
			return paste.Own
		case strings.HasPrefix(line.Text, "#"):
			return paste.Possible
		}
		return paste.Next
	}
}

func noteDocument(r *paste.Reader, first scan.Line) {
	r.Site.Documents = []source.Range{{Input: r.Input, Start: first.Start, End: len(r.Text)}}
	r.Describe(false, "a policy in YAML")
}
