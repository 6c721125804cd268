package assist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/result"
)

// What a name such as r15s is made of, and what a value such as lab/md or node-01 is.
const (
	nameCharacters  = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	valueCharacters = nameCharacters + "-./"
)

// Cursor is the text around an editor's cursor.
type Cursor struct {
	// Before is the options up to the cursor, or with Bare the line of a request that stands alone.
	Before, After string
	Bare          bool
}

// Complete offers what may stand in place of the word at a cursor. It tells how many bytes of that word
// lie before the cursor, and after it. c may be nil.
func Complete(at Cursor, c *cluster.Cluster, p *policy.Policy) (offers []result.Completion, before, after int) {
	list := completions{cluster: c, policy: p}
	line := at.Before
	switch open := strings.LastIndexByte(line, '['); {
	case open > strings.LastIndexByte(line, ']'):
		list.insideBrackets(line, lastName(line[:open]))
	case at.Bare:
		list.bareRequest(line)
	default:
		list.outsideBrackets(line)
	}
	rest := strings.TrimLeft(at.After, nameCharacters)
	for i, offer := range list.offers {
		// In span[host=1], the = is there already.
		if strings.HasPrefix(rest, "=") || strings.HasPrefix(rest, "[") {
			list.offers[i].Text = strings.TrimSuffix(offer.Text, rest[:1])
		}
	}
	return list.offers, len(list.typed), len(at.After) - len(rest)
}

// completions collects the offers that start with what was typed.
type completions struct {
	cluster *cluster.Cluster
	policy  *policy.Policy
	typed   string
	offers  []result.Completion
}

func (l *completions) insideBrackets(line, section string) {
	beforeValue, value := cutTail(line, valueCharacters)
	beforeValue = strings.TrimRight(beforeValue, "'\" ")
	if strings.HasSuffix(beforeValue, "=") && section != "rusage" {
		l.typed = value
		compared := lastName(strings.TrimRight(beforeValue, "=! "))
		l.values(section, compared)
		return
	}
	beforeName, name := cutTail(line, nameCharacters)
	l.typed = name
	l.names(section, beforeName)
}

// bareRequest offers a section only where one can start, as the text may turn out to be no request at all.
func (l *completions) bareRequest(line string) {
	head, name := cutTail(line, nameCharacters)
	l.typed = name
	if head = strings.TrimSpace(head); head == "" || strings.ContainsAny(head[len(head)-1:], "]{") {
		l.glossary("", "section")
	}
}

func (l *completions) outsideBrackets(line string) {
	beforeValue, value := cutTail(line, valueCharacters)
	l.typed = value
	if strings.HasPrefix(value, "-") {
		l.glossary("bsub", "flag")
		return
	}
	flag := openOption(beforeValue)
	if flag == "-R" {
		_, l.typed = cutTail(line, nameCharacters)
		l.glossary("", "section")
		return
	}
	l.optionValues(flag)
}

// cutTail splits text before its closing run of the given characters.
func cutTail(text, characters string) (head, tail string) {
	head = strings.TrimRight(text, characters)
	return head, text[len(head):]
}

// lastName is the name that text ends in, in lower case.
func lastName(text string) string {
	_, name := cutTail(strings.TrimRight(text, " "), nameCharacters)
	return strings.ToLower(name)
}

// openOption is the option whose value the text ends in, or "". It is -q for
// `bsub -q ` and -m for `bsub -m 'a `.
func openOption(text string) string {
	fields := strings.Fields(text)
	for i, field := range slices.Backward(fields) {
		if len(field) < 2 || field[0] != '-' {
			continue
		}
		name := field
		if quote := strings.IndexAny(field, `'"`); quote > 0 {
			name = field[:quote]
		}
		value := field[len(name):] + strings.Join(fields[i+1:], " ")
		if value == "" || inOpenQuote(value) {
			return name
		}
		return ""
	}
	return ""
}

func inOpenQuote(value string) bool {
	first := value[:1]
	return strings.ContainsAny(first, `'"`) && strings.Count(value, first)%2 == 1
}

func (l *completions) add(kind, help string, texts ...string) {
	for _, text := range texts {
		if len(l.offers) >= mostCompletions {
			return
		}
		if l.continuesTyped(text) && !l.has(text) {
			l.offers = append(l.offers, result.Completion{Text: text, Kind: kind, Help: help})
		}
	}
}

func (l *completions) continuesTyped(text string) bool {
	return text != "" && len(text) >= len(l.typed) && strings.EqualFold(text[:len(l.typed)], l.typed)
}

func (l *completions) has(text string) bool {
	return slices.ContainsFunc(l.offers, func(offer result.Completion) bool { return offer.Text == text })
}

func (l *completions) glossary(within, kind string) {
	for _, entry := range Glossary {
		if entry.Within == within {
			l.add(kind, entry.Help, cmp.Or(entry.Insert, entry.Word))
		}
	}
}

// names offers a section's options and resources. before is the line up to the name.
func (l *completions) names(section, before string) {
	if section == "rusage" && strings.HasSuffix(before, "/") {
		l.glossary("/", "option")
		return
	}
	if strings.HasSuffix(before, "=") || strings.HasSuffix(before, ">") || strings.HasSuffix(before, "<") {
		return // a number follows
	}
	switch section {
	case "select", "order", "rusage", "same":
		l.resources(section)
	}
	l.glossary(section, "option")
}

// resources offers the built-in names and the table's own, as far as the section takes them.
func (l *completions) resources(section string) {
	add := func(help string, names ...string) {
		for _, name := range names {
			if section != "rusage" {
				l.add("resource", help, name)
			} else if worthReserving(name) {
				l.add("resource", help, name+"=")
			}
		}
	}
	for _, entry := range Glossary {
		if entry.Within == "*" {
			add(entry.Help, entry.Word)
		}
	}
	c := l.cluster
	if c == nil {
		return
	}
	add("A number in your table.", c.ResourceNames()...)
	for _, pool := range c.Pools {
		add("A shared pool in your table.", pool.Name)
	}
	if section != "select" && section != "same" {
		return
	}
	for _, name := range cluster.SortedKeys(c.Attributes) {
		if name != cluster.Booleans {
			add("A column of your table.", name)
		}
	}
	add("A Boolean resource in your table.", c.BooleanNames()...)
}

func worthReserving(name string) bool {
	if cluster.Canonical(name) == "slots" || strings.HasPrefix(name, "max") {
		return false
	}
	return !cluster.IsStatic(name) && !cluster.IsText(name) && !cluster.IsLoad(name)
}

// values offers what may follow name= or name== in a section.
func (l *completions) values(section, name string) {
	switch {
	case section == "cu" && name == "pref":
		l.add("string", "", resreq.Preferences...)
	case section == "select" && name == "type":
		l.add("string", "", "any", "local")
	}
	c := l.cluster
	if c == nil {
		return
	}
	switch {
	case section == "cu" && name == "type":
		l.add("string", "A column of your table.", cluster.SortedKeys(c.Attributes)...)
	case section == "select" && name == "hname":
		l.add("string", "A host of your table.", c.Names...)
	case section == "select" && c.Attributes[name] != nil:
		l.add("string", "A value in your table.", c.Attributes[name].Values...)
	}
}

func (l *completions) optionValues(flag string) {
	switch {
	case flag == "-q":
		l.add("string", "A queue of the policy.", l.policy.QueueNames()...)
	case flag == "-P":
		l.add("string", "A project of the policy.", l.policy.ProjectPaths()...)
	case flag == "-app":
		l.add("string", "An application of the policy.", l.policy.ApplicationNames()...)
	case flag == "-m" && l.cluster != nil:
		l.add("string", "A host group.", cluster.SortedKeys(l.cluster.Groups)...)
		l.add("string", "A host of your table.", l.cluster.Names...)
	}
}
