package lsfout

import (
	"maps"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// Bmgroup is the groups of hosts. A member that ends in / is a group itself.
//
//	GROUP_NAME  HOSTS
//	fast        n01 n02
//	compute     fast/ n03
var Bmgroup = &paste.Format{
	Name:       "bmgroup",
	Command:    "bmgroup -w",
	Captured:   true,
	In:         paste.ClusterTexts,
	PolicyMark: "GROUP_NAME",
	FirstWords: []string{"group_name"},
	Detect:     func(_ *paste.Reader, line scan.Line) bool { return headingsAfter("GROUP_NAME", line) != nil },
	Read:       readGroups,
	Write:      writeGroups,
}

func readGroups(r *paste.Reader, header scan.Line) {
	// A column CONDENSE may stand before the list.
	list := max(1, slices.Index(scan.Texts(header.Words()), "HOSTS"))
	var groups []paste.Group
	addMembers := func(words []scan.Cell) {
		if groups != nil {
			last := &groups[len(groups)-1]
			last.Members = appendMembers(last.Members, words)
		}
	}
	addRow := func(words []scan.Cell) {
		if len(words) > list {
			groups = append(groups, paste.Group{Name: words[0].Text, Members: []string{}, At: r.At(words[0])})
			addMembers(words[list:])
		}
	}
	eachListRow(r, header, addRow, addMembers)
	r.Site.Groups = append(r.Site.Groups, groups...)
	r.Describe(header, true, "bmgroup, with "+phrase.Count(len(groups), "group"))
}

func appendMembers(members []string, words []scan.Cell) []string {
	for _, word := range words {
		if word.Text[0] == '(' {
			break // the group's administrators
		}
		if word.Text != "-" {
			members = append(members, strings.TrimSuffix(word.Text, "/"))
		}
	}
	return members
}

func writeGroups(w *paste.Writer) {
	groups := w.Site.GroupsIn(w.Input)
	if len(groups) == 0 {
		return
	}
	w.WriteString("\nGROUP_NAME HOSTS\n")
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		w.WriteString(name)
		for _, member := range groups[name] {
			w.WriteString(" " + w.Rename.Host(member))
		}
		w.WriteString(" -\n") // so that a group without members still has a row of two words
	}
}
