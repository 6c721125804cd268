package lsfout

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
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
	Gives:      "Groups of hosts.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"group_name"},
	Detect:     listOf(func(line scan.Line) bool { return headingsAfter("GROUP_NAME", line).has("HOSTS") }),
	Read: func(r *paste.Reader, header scan.Line) {
		groups := readGroups(r, header, "HOSTS", nil)
		r.Site.Groups = append(r.Site.Groups, groups...)
		if r.IsWhole("bmgroup") {
			r.Site.All |= paste.AllHostGroups
		}
		r.Describe(true, "bmgroup, with "+phrase.Count(len(groups), "group"))
	},
}

// BmgroupUnits is the compute units. One of the finest type holds hosts, and any other holds units.
//
//	NAME  TYPE       HOSTS
//	enc1  enclosure  n01 n02
var BmgroupUnits = &paste.Format{
	Name:       "bmgroup -cu",
	Command:    "bmgroup -cu",
	Gives:      "Compute units, for cu[…].",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"name"},
	Flags:      []string{"-cu"},
	Detect: listOf(func(line scan.Line) bool {
		h := headingsAfter("NAME", line)
		return len(h) > 2 && h[1].Text == "TYPE" && h.has("HOSTS")
	}),
	Read: readUnits,
}

// Bugroup is the groups of users, laid out as those of hosts are.
var Bugroup = &paste.Format{
	Name:       "bugroup",
	Command:    "bugroup -w",
	Gives:      "Groups of users.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"group_name", "no", "user"},
	Detect:     detectUserGroups,
	Read:       readUserGroups,
}

// readGroups reads rows of a name and a list, which starts under a heading. eachRow may be nil.
func readGroups(
	r *paste.Reader, header scan.Line, heading string, eachRow func(words []scan.Cell),
) (groups []paste.NamedGroup) {
	list := headings(header.Words()).index(heading)
	addMembers := func(words []scan.Cell) {
		for _, word := range words {
			if groups == nil || word.Text[0] == '(' {
				break // the group's administrators
			}
			last := &groups[len(groups)-1]
			// Among users, only the / tells a group that the paste does not list from a user.
			member := word.Text
			if heading != "USERS" {
				member = strings.TrimSuffix(member, "/")
			}
			if member != "-" {
				last.Members = append(last.Members, member)
			}
		}
	}
	addRow := func(words []scan.Cell) bool {
		if len(words) <= list {
			return false
		}
		groups = append(groups, paste.NamedGroup{Name: words[0].Text, Members: []string{}, At: r.At(words[0])})
		addMembers(words[list:])
		if eachRow != nil {
			eachRow(words)
		}
		return true
	}
	eachListRow(r, header, addRow, addMembers)
	return groups
}

func readUnits(r *paste.Reader, header scan.Line) {
	var types []string
	groups := readGroups(r, header, "HOSTS", func(words []scan.Cell) {
		types = append(types, strings.TrimSuffix(words[1].Text, "!"))
	})
	for i, group := range groups {
		r.Site.Units = append(r.Site.Units, paste.Unit{NamedGroup: group, Type: types[i]})
	}
	r.Describe(true, "bmgroup -cu, with "+phrase.Count(len(groups), "compute unit"))
}

const noUserGroups = "No user group"

// saysNoUserGroups needs the prompt for the words in which bmgroup says that it has none too.
func saysNoUserGroups(prompt paste.Prompt, line scan.Line) bool {
	return paste.SaysNone(line.Text) && (strings.Contains(line.Text, noUserGroups) || prompt.RanOnly("bugroup"))
}

var detectUserGroupRows = listOf(func(line scan.Line) bool { return headingsAfter("GROUP_NAME", line).has("USERS") })

func detectUserGroups(c *paste.Cutter, line scan.Line) paste.Claims {
	if saysNoUserGroups(c.Prompt, line) {
		return paste.OneLine(line)
	}
	if startsGroupRecord(line) && c.Peek().FirstWord() == "USERS:" {
		return claimGroupRecord
	}
	return detectUserGroupRows(c, line)
}

func startsGroupRecord(line scan.Line) bool { return line.FirstWord() == "GROUP_NAME:" }

func claimGroupRecord(line scan.Line) paste.Claim {
	label, _, _ := strings.Cut(strings.TrimSpace(line.Text), ":")
	switch {
	case slices.Contains([]string{"GROUP_NAME", "USERS", "SHARES", "GROUP_ADMIN", "GROUP ADMIN"}, label):
		return paste.Own
	case line.IsIndented():
		return paste.Possible
	}
	return paste.Foreign
}

// readGroupRecords reads bugroup -l, whose lists may run on into indented lines:
//
//	GROUP_NAME:  chem
//	USERS:       bo cy
//	SHARES:      [bo, 3] [cy, 1]
func readGroupRecords(r *paste.Reader, first scan.Line) (groups []paste.NamedGroup) {
	field := ""
	r.Back(first)
	for !r.Done() {
		line := r.Next()
		label, value, hasLabel := strings.Cut(strings.TrimSpace(line.Text), ":")
		switch {
		case hasLabel:
			field = label
		case line.IsIndented():
			value = label
		default:
			field = ""
		}
		switch last := len(groups) - 1; field {
		case "GROUP_NAME":
			name := strings.TrimSpace(value)
			groups = append(groups, paste.NamedGroup{Name: name, Members: []string{}, At: r.Whole(line)})
		case "USERS":
			groups[last].Members = append(groups[last].Members, strings.Fields(value)...)
		case "SHARES":
			groups[last].Shares = append(groups[last].Shares, policyvalue.Accounts(value)...)
		default:
			continue
		}
		r.Keep(line)
	}
	return groups
}

func readUserGroups(r *paste.Reader, header scan.Line) {
	var groups []paste.NamedGroup
	r.Keep(header)
	if startsGroupRecord(header) {
		groups = readGroupRecords(r, header)
	} else if !saysNoUserGroups(r.Prompt, header) {
		groups = readGroups(r, header, "USERS", nil)
	}
	r.Site.UserGroups = groups
	// Without a prompt, nothing shows that some were left out.
	if r.IsWhole("bugroup") || !r.Prompt.Ran("bugroup") {
		r.Site.All |= paste.AllUserGroups
	}
	r.Describe(true, "bugroup, with "+phrase.Count(len(groups), "group"))
}
