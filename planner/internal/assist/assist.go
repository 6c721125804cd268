// Package assist gives an editor its tokens, hover help and completions, from
// the same parser that plans the job.
package assist

import (
	"slices"
	"sort"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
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
	sort.SliceStable(marks, func(i, j int) bool { return marks[i].At.Start < marks[j].At.Start })
	tokens := []result.Token{}
	for _, mark := range marks[:min(len(marks), mostTokens)] {
		word := phrase.If(mark.Kind == "flag", mark.Word, strings.ToLower(mark.Word))
		token := result.Token{Position: texts.Locate(mark.At), Kind: mark.Kind}
		for _, within := range map[string][]string{"flag": {"bsub"}, "section": {""}, "option": {mark.Section, "/"}, "resource": {mark.Section, "*"}}[mark.Kind] {
			if entry, found := lookUp(within, word); found && token.Help == "" {
				token.Help, token.Link = entry.Help, entry.Link
			}
		}
		if token.Help == "" && mark.Kind == "resource" && c != nil && match.Has(c, word) {
			token.Help, token.Link = "A resource of your table.", "manual/select/#resources"
		}
		tokens = append(tokens, token)
	}
	return tokens
}

// Complete offers what may follow before, the text up to the cursor. start is
// where the word being completed begins. c may be nil.
func Complete(before string, c *cluster.Cluster, p *policy.Policy) (offers []result.Completion, start int) {
	const wordCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	line := before[strings.LastIndexAny(before, "\r\n")+1:]
	o := offerer{cluster: c, policy: p}
	head := strings.TrimRight(line, wordCharacters)
	loose := strings.TrimRight(line, wordCharacters+"-./")
	open := strings.LastIndexByte(line, '[')
	if open > strings.LastIndexByte(line, ']') {
		section := strings.ToLower(lastWord(line[:open], wordCharacters))
		if compared := strings.TrimRight(loose, "'\" "); strings.HasSuffix(compared, "=") && section != "rusage" {
			head, o.typed = loose, line[len(loose):]
			o.values(section, strings.ToLower(lastWord(strings.TrimRight(compared, "=! "), wordCharacters)))
		} else {
			o.typed = line[len(head):]
			o.inSection(section, head)
		}
	} else if flag := lastFlag(loose); strings.HasPrefix(line[len(loose):], "-") {
		head, o.typed = loose, line[len(loose):]
		o.glossary("bsub", "flag")
	} else if flag == "-R" || flag == "" {
		o.typed = line[len(head):]
		o.glossary("", "section")
	} else {
		head, o.typed = loose, line[len(loose):]
		o.ofOption(flag)
	}
	return o.offers, len(before) - len(line) + len(head)
}

func lastWord(text, characters string) string {
	text = strings.TrimRight(text, " ")
	return text[len(strings.TrimRight(text, characters)):]
}

// lastFlag is the option whose value the text ends in, "" in a bare request, or "none".
func lastFlag(text string) string {
	fields := strings.Fields(text)
	for i, field := range slices.Backward(fields) {
		if len(field) > 1 && field[0] == '-' {
			name, value := field, strings.Join(fields[i+1:], " ")
			if quote := strings.IndexAny(field, `'"`); quote > 0 {
				name, value = field[:quote], field[quote:]+value
			}
			if value == "" || (strings.ContainsAny(value[:1], `'"`) && strings.Count(value, value[:1])%2 == 1) {
				return name
			}
			return "none"
		}
	}
	return phrase.If(strings.Contains(text, "sub") || strings.Contains(text, "#"), "none", "")
}

type offerer struct {
	cluster *cluster.Cluster
	policy  *policy.Policy
	typed   string
	offers  []result.Completion
}

func (o *offerer) add(kind, help string, texts ...string) {
	for _, text := range texts {
		if len(o.offers) < mostCompletions && text != "" && len(text) >= len(o.typed) && strings.EqualFold(text[:len(o.typed)], o.typed) &&
			!slices.ContainsFunc(o.offers, func(c result.Completion) bool { return c.Text == text }) {
			o.offers = append(o.offers, result.Completion{Text: text, Kind: kind, Help: help})
		}
	}
}

func (o *offerer) glossary(within, kind string) {
	for _, entry := range Glossary {
		if entry.Within == within {
			o.add(kind, entry.Help, phrase.If(entry.Insert != "", entry.Insert, entry.Word))
		}
	}
}

func (o *offerer) inSection(section, head string) {
	if section == "rusage" && strings.HasSuffix(head, "/") {
		o.glossary("/", "option")
		return
	}
	if strings.HasSuffix(head, "=") || strings.HasSuffix(head, ">") || strings.HasSuffix(head, "<") {
		return
	}
	if slices.Contains([]string{"select", "order", "rusage", "same"}, section) {
		o.resources(section)
	}
	o.glossary(section, "option")
}

// resources offers the built-in names and the table's own, as far as the section takes them.
func (o *offerer) resources(section string) {
	add := func(help string, names ...string) {
		for _, name := range names {
			canonical := cluster.Canonical(name)
			reservable := canonical != "slots" && !strings.HasPrefix(name, "max") && !cluster.IsStatic(name) && !cluster.IsText(name) && !cluster.IsLoad(name)
			if section != "rusage" {
				o.add("resource", help, name)
			} else if reservable {
				o.add("resource", help, name+"=")
			}
		}
	}
	for _, entry := range Glossary {
		if entry.Within == "*" {
			add(entry.Help, entry.Word)
		}
	}
	c := o.cluster
	if c == nil {
		return
	}
	add("A number in your table.", c.ResourceNames()...)
	for _, pool := range c.Pools {
		add("A shared pool in your table.", pool.Name)
	}
	if section == "select" || section == "same" {
		add("A column of your table.", slices.DeleteFunc(cluster.SortedKeys(c.Attributes), func(name string) bool { return name == cluster.Booleans })...)
		add("A Boolean resource in your table.", c.BooleanNames()...)
	}
}

func (o *offerer) values(section, name string) {
	c := o.cluster
	switch {
	case section == "cu" && name == "pref":
		o.add("string", "", "config", "maxavail", "minavail", "bestfit")
	case section == "select" && name == "type":
		o.add("string", "", "any", "local")
	}
	switch {
	case c == nil:
	case section == "cu" && name == "type":
		o.add("string", "A column of your table.", cluster.SortedKeys(c.Attributes)...)
	case section == "select" && name == "hname":
		o.add("string", "A host of your table.", c.Names...)
	case section == "select" && c.Attributes[name] != nil:
		o.add("string", "A value in your table.", c.Attributes[name].Values...)
	}
}

func (o *offerer) ofOption(flag string) {
	switch {
	case flag == "-q":
		o.add("string", "A queue of the policy.", o.policy.QueueNames()...)
	case flag == "-P":
		o.add("string", "A project of the policy.", o.policy.ProjectPaths()...)
	case flag == "-app":
		o.add("string", "An application of the policy.", o.policy.ApplicationNames()...)
	case flag == "-m" && o.cluster != nil:
		o.add("string", "A host group.", cluster.SortedKeys(o.cluster.Groups)...)
		o.add("string", "A host of your table.", o.cluster.Names...)
	}
}
