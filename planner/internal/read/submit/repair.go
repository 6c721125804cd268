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
		if c := text.Value[i]; c < utf8.RuneSelf && c != '&' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text.Value[i:])
		plain, damaged := typographic(r)
		if r == '&' {
			plain, size, damaged = entity(text.Value[i:])
		}
		if damaged {
			fixed.Add(text.Slice(done, i))
			if plain != "" {
				fixed.Put(plain, text.Range(i, i+size))
			}
			repairs, done = append(repairs, source.Edit{At: text.Range(i, i+size), Text: plain}), i+size
		}
		i += size
	}
	if repairs == nil {
		return text, nil
	}
	fixed.Add(text.From(done))
	return fixed.Text(), repairs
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

// entity reads the HTML entity that text starts with, even one escaped twice.
func entity(text string) (plain string, size int, ok bool) {
	for size = 1; plain == "" || plain == "&"; {
		name, _, closed := strings.Cut(text[size:min(len(text), size+10)], ";")
		r := entities[name]
		if digits, numeric := strings.CutPrefix(name, "#"); numeric {
			base := 10
			if hex, isHex := strings.CutPrefix(strings.ToLower(digits), "x"); isHex {
				digits, base = hex, 16
			}
			code, _ := strconv.ParseUint(digits, base, 16)
			r = rune(code)
		}
		if !closed || r < ' ' {
			break
		}
		if plain, ok = typographic(r); !ok {
			plain = string(r)
		}
		if size, ok = size+len(name)+1, true; plain == "" {
			break
		}
	}
	return plain, size, ok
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
		kind := map[string]string{`"`: "typographic quotes", "'": "typographic quotes", "-": "typographic dashes", " ": "no-break spaces", "": "invisible characters"}[each.Text]
		if r.text[each.At.Start] == '&' {
			kind = "HTML entities"
		}
		kinds = append(kinds, kind)
		edits = append(edits, source.Edit{At: source.Range{Start: each.At.Start - at.Start, End: each.At.End - at.Start}, Text: each.Text})
	}
	s.Report.Warn(at, "repaired", "This text has %s. They are read as plain characters here, but the scheduler would not do so.", phrase.List(phrase.Unique(kinds), "and")).
		Replace(source.Apply(r.text[at.Start:at.End], edits))
}
