package submit

import (
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// repair undoes what word processors and web pages do to a command, and lists each repair.
func repair(text source.Text) (source.Text, []source.Edit) {
	var fixed source.Builder
	var repairs []source.Edit
	done := 0
	for i := 0; i < len(text.Value); {
		c := text.Value[i]
		if c < utf8.RuneSelf && c != '&' {
			i++
			continue
		}
		plain, size, damaged := damageAt(text.Value[i:])
		if damaged {
			at := text.Range(i, i+size)
			fixed.Add(text.Slice(done, i))
			if plain != "" {
				fixed.Put(plain, at)
			}
			repairs = append(repairs, source.Edit{At: at, Text: plain})
			done = i + size
		}
		i += size
	}
	if repairs == nil {
		return text, nil
	}
	fixed.Add(text.From(done))
	return fixed.Text(), repairs
}

// damageAt judges the character or entity that text starts with.
func damageAt(text string) (plain string, size int, damaged bool) {
	if text[0] == '&' {
		return entity(text)
	}
	r, size := utf8.DecodeRuneInString(text)
	plain, damaged = typographic(r)
	return plain, size, damaged
}

func typographic(r rune) (plain string, damaged bool) {
	switch {
	case strings.ContainsRune("“”„‟″«»＂", r):
		return `"`, true
	case strings.ContainsRune("‘’‚‛′", r):
		return "'", true
	case strings.ContainsRune("‐‑‒–—―−", r):
		return "-", true
	case r == '\u00A0' || r == '\u202F' || r == '\u3000' || ('\u2000' <= r && r <= '\u200A'):
		return " ", true
	case r == '\u00AD' || r == '\uFEFF' || r == '\u2060' || ('\u200B' <= r && r <= '\u200F'):
		return "", true
	}
	return "", false
}

var entities = map[string]rune{
	"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\'', "nbsp": ' ', "ndash": '-', "mdash": '-', "minus": '-',
	"ldquo": '"', "rdquo": '"', "lsquo": '\'', "rsquo": '\'',
}

// entity reads the HTML entity that text starts with, even one escaped twice: &amp;gt; is >.
func entity(text string) (plain string, size int, ok bool) {
	const longestName = 9
	size = len("&")
	for {
		window := text[size:min(len(text), size+longestName+1)]
		name, _, closed := strings.Cut(window, ";")
		r := entityRune(name)
		if !closed || r < ' ' {
			return plain, size, ok
		}
		ok = true
		size += len(name) + 1
		plain = string(r)
		if repaired, damaged := typographic(r); damaged {
			plain = repaired
		}
		if plain != "&" {
			return plain, size, ok
		}
	}
}

// entityRune reads gt, #62 or #x3E. It gives 0 for an unknown name.
func entityRune(name string) rune {
	number, numeric := strings.CutPrefix(name, "#")
	if !numeric {
		return entities[name]
	}
	base := 10
	if startsWithOneOf(number, "xX") {
		number = number[1:]
		base = 16
	}
	code, _ := strconv.ParseUint(number, base, 16)
	return rune(code)
}

// damageNames names the damage by what repairs it.
var damageNames = map[string]string{
	`"`: "typographic quotes",
	"'": "typographic quotes",
	"-": "typographic dashes",
	" ": "no-break spaces",
	"":  "invisible characters",
}

func (r *reader) repairsIn(at source.Range) []source.Edit {
	first := sort.Search(len(r.repairs), func(i int) bool { return r.repairs[i].At.Start >= at.Start })
	last := sort.Search(len(r.repairs), func(i int) bool { return r.repairs[i].At.Start >= at.End })
	return r.repairs[first:last]
}

// warnOfRepairs gives one warning for a stretch, with all of it repaired as the replacement.
func (r *reader) warnOfRepairs(s *Submission, within source.Range) {
	repairs := r.repairsIn(within)
	if len(repairs) == 0 {
		return
	}
	s.repairs = append(s.repairs, repairs...)
	at := repairs[0].At.To(repairs[len(repairs)-1].At)
	var kinds []string
	var edits []source.Edit
	for _, each := range repairs {
		kind := damageNames[each.Text]
		if r.text[each.At.Start] == '&' {
			kind = "HTML entities"
		}
		kinds = append(kinds, kind)
		// The replacement is made within the stretch alone.
		each.At.Start -= at.Start
		each.At.End -= at.Start
		edits = append(edits, each)
	}
	damage := phrase.List(phrase.Unique(kinds), "and")
	remark := s.Report.Warn(at, "repaired",
		"This text has %s. They are read as plain characters here, but the scheduler would not do so.", damage)
	remark.Replace(source.Apply(r.text[at.Start:at.End], edits))
}
