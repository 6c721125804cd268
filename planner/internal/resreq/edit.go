package resreq

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// Edits lists the least changes to the values of some -R options that make them read as another request: one list
// for each value, with ranges that are offsets in it. ok is false if the requests differ in more than their sections.
func Edits(values []string, wanted Request) (edits [][]source.Edit, ok bool) {
	// Parentheses and odd separators can defeat the edit of one clause or entry. Then its section is written anew.
	for _, fine := range []bool{true, false} {
		e := editor{values: values, edits: make([][]source.Edit, len(values)), fine: fine}
		if e.request(wanted) && e.readsAs(wanted) {
			return e.edits, true
		}
	}
	return nil, false
}

type editor struct {
	values []string
	edits  [][]source.Edit
	fine   bool
}

// part is the sections that one value has for a term.
type part struct {
	value int
	Sections
	// end is where a further section goes.
	end int
}

func parseValues(values ...string) (request Request, ok bool) {
	var texts []source.Text
	for _, value := range values {
		texts = append(texts, source.Verbatim(source.Job, 0, value))
	}
	var report source.Report
	request = Parse(texts, FromJob, &report, nil)
	return request, !report.Failed()
}

func (e *editor) readsAs(wanted Request) bool {
	edited := make([]string, len(e.values))
	for i, value := range e.values {
		edited[i] = source.Apply(value, e.edits[i])
	}
	request, ok := parseValues(edited...)
	return ok && request.String() == wanted.String()
}

func (e *editor) request(wanted Request) (ok bool) {
	now, ok := parseValues(e.values...)
	if !ok || len(e.values) == 0 || len(now.Alternatives) != len(wanted.Alternatives) {
		return false
	}
	for i, alternative := range now.Alternatives {
		if len(alternative.Terms) != len(wanted.Alternatives[i].Terms) {
			return false
		}
		for k, term := range alternative.Terms {
			e.term(e.partsOf(term), term.Sections, wanted.Alternatives[i].Terms[k].Sections)
		}
	}
	return true
}

func (e *editor) partsOf(term Term) (parts []part) {
	if inBraces := term.At.End > 0; inBraces {
		return []part{{0, term.Sections, term.At.End - len("}")}}
	}
	for i, value := range e.values {
		own, _ := parseValues(value)
		sections, _ := own.AsSimple()
		parts = append(parts, part{i, sections, len(strings.TrimRight(value, " "))})
	}
	return parts
}

func (s Sections) named(name string) Printed {
	for _, section := range s.Each() {
		if strings.HasPrefix(section.Text, name+"[") {
			return section
		}
	}
	return Printed{}
}

func (e *editor) term(parts []part, now, wanted Sections) {
	for _, name := range SectionNames {
		text := wanted.named(name).Text
		had := now.named(name).Text
		switch {
		case text == had:
		case had == "":
			last := parts[len(parts)-1]
			spaced := text
			if last.Each() != nil {
				spaced = " " + text
			}
			e.replace(last.value, last.end, last.end, spaced)
		case e.fine && text != "" && name == "select":
			e.clauses(parts, wanted.Select.Clauses)
		case e.fine && text != "" && name == "rusage":
			e.items(parts, wanted.Usage.Branches[0])
		default:
			e.section(parts, name, text)
		}
	}
}

// replace leaves alone what the old and the new text start and end with alike, up to the edge of a word.
func (e *editor) replace(value, start, end int, text string) {
	old := e.values[value][start:end]
	for i := min(len(old), len(text)); i > 0; i-- {
		if old[:i] == text[:i] && strings.IndexByte("[=:", old[i-1]) >= 0 {
			start, old, text = start+i, old[i:], text[i:]
			break
		}
	}
	if strings.HasSuffix(old, "]") && strings.HasSuffix(text, "]") {
		end, text = end-1, text[:len(text)-1]
	}
	e.edits[value] = append(e.edits[value], source.Edit{At: source.Range{Start: start, End: end}, Text: text})
}

// remove deletes a section with the blanks before it, or at the start with those after it.
func (e *editor) remove(value int, at source.Range) {
	text := e.values[value]
	before := strings.TrimRight(text[:at.Start], " ")
	if before == "" || strings.HasSuffix(before, "{") {
		e.replace(value, at.Start, len(text)-len(strings.TrimLeft(text[at.End:], " ")), "")
		return
	}
	// The blanks before it may have gone with the section before.
	start := len(before)
	for _, edit := range e.edits[value] {
		if edit.At.Start < start && edit.At.End > start {
			start = edit.At.End
		}
	}
	e.replace(value, start, at.End, "")
}

// section puts a text in place of the first section of a name, and removes any other.
func (e *editor) section(parts []part, name, text string) {
	for _, p := range parts {
		switch at := p.named(name).At; {
		case at.End == 0:
		case text == "":
			e.remove(p.value, at)
		default:
			e.replace(p.value, at.Start, at.End, text)
			text = ""
		}
	}
}

// list removes the entries of a section that are not kept, each with one separator.
func (e *editor) list(value int, section source.Range, entries []source.Range, kept []bool) {
	firstKept := slices.Index(kept, true)
	if firstKept < 0 {
		e.remove(value, section)
		return
	}
	if firstKept > 0 {
		e.replace(value, entries[0].Start, entries[firstKept].Start, "")
	}
	for i := firstKept + 1; i < len(entries); i++ {
		if !kept[i] {
			e.replace(value, entries[i-1].End, entries[i].End, "")
		}
	}
}

// clauses removes those that are not wanted, and puts new ones first.
func (e *editor) clauses(parts []part, wanted []*Expr) {
	missing := map[string]bool{}
	for _, clause := range wanted {
		missing[clause.String()] = true
	}
	parts = slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return p.Select == nil })
	for _, p := range parts {
		var entries []source.Range
		var kept []bool
		for _, clause := range p.Select.Clauses {
			_, isWanted := missing[clause.String()]
			if isWanted {
				missing[clause.String()] = false
			}
			entries, kept = append(entries, clause.At), append(kept, isWanted)
		}
		e.list(p.value, p.Select.At, entries, kept)
	}
	first := parts[0].Select.Clauses[0].At.Start
	for _, clause := range wanted {
		if missing[clause.String()] {
			e.replace(parts[0].value, first, first, clause.String()+" && ")
		}
	}
}

// items changes and removes entries of rusage, and puts new ones last.
func (e *editor) items(parts []part, wanted []Item) {
	missing := slices.Clone(wanted)
	var last part
	for _, p := range parts {
		if p.Usage == nil {
			continue
		}
		last = p
		var entries []source.Range
		var kept []bool
		for _, item := range p.Usage.Branches[0] {
			i := Find(missing, item.Name)
			if i >= 0 && missing[i].String() != item.String() {
				e.replace(p.value, item.At.Start, item.At.End, missing[i].String())
			}
			if i >= 0 {
				missing = slices.Delete(missing, i, i+1)
			}
			entries, kept = append(entries, item.At), append(kept, i >= 0)
		}
		e.list(p.value, p.Usage.At, entries, kept)
	}
	end := last.Usage.At.End - len("]")
	for _, item := range missing {
		e.replace(last.value, end, end, ":"+item.String())
	}
}
