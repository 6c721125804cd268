package policy

import (
	"slices"
	"strings"
)

// members is a list of names with its groups opened. A nil one holds everyone.
type members struct {
	all          bool
	named, never map[string]bool
	// unsure is set when some name is, or may be, a group whose members are not known.
	unsure bool
}

// Answer is yes, no, or not known.
type Answer uint8

// The answers.
const (
	No Answer = iota
	Maybe
	Yes
)

// resolve opens a list such as "all ~ops/". groups is nil for a kind of name that has none.
func resolve(names []string, groups map[string][]string) *members {
	if names == nil {
		return nil
	}
	m := &members{named: map[string]bool{}, never: map[string]bool{}}
	type word struct {
		text     string
		excluded bool
	}
	seen := map[word]bool{}
	var add func(w word)
	add = func(w word) {
		if seen[w] {
			return
		}
		seen[w] = true
		text, negated := strings.CutPrefix(w.text, "~")
		excluded := w.excluded != negated
		name, markedAsGroup := strings.CutSuffix(text, "/")
		within, isGroup := groups[name]
		switch {
		case isGroup:
			for _, member := range within {
				add(word{member, excluded})
			}
		case markedAsGroup:
			m.unsure = true
		case excluded:
			m.never[name] = true
		case name == "all":
			m.all = true
		default:
			m.named[name] = true
		}
	}
	for _, name := range names {
		add(word{text: name})
	}
	// A list of exceptions alone leaves everyone else in.
	m.all = m.all || !slices.ContainsFunc(names, func(name string) bool { return !strings.HasPrefix(name, "~") })
	return m
}

func (m *members) names(name string) bool { return m.named[name] }

func (m *members) everyone() bool { return m == nil || (m.all && len(m.never) == 0 && !m.unsure) }

// has answers for one name, which is "" when it is not known.
func (m *members) has(name string) Answer {
	switch {
	case m.everyone():
		return Yes
	case name == "":
		return Maybe
	case m.never[name]:
		return No
	case m.named[name] || (name[0] == '/' && slices.ContainsFunc(withParents(name), m.names)):
		return Yes
	case m.unsure:
		return Maybe
	case m.all:
		return Yes
	}
	return No
}
