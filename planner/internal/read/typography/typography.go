// Package typography undoes what word processors and web pages do to a command.
package typography

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// Repair gives a text with plain characters in place of damaged ones, and lists each repair.
func Repair(text source.Text) (source.Text, []source.Edit) {
	return repairWhere(text, func(string, bool, string) bool { return true })
}

// repairWhere shows every character to a function, which tells whether a damaged one is repaired.
func repairWhere(
	text source.Text, wanted func(plain string, damaged bool, rest string) bool,
) (source.Text, []source.Edit) {
	if !strings.ContainsFunc(text.Value, func(r rune) bool { return r == '&' || r >= utf8.RuneSelf }) {
		return text, nil
	}
	var fixed source.Builder
	var repairs []source.Edit
	done := 0
	for i := 0; i < len(text.Value); {
		plain, size, damaged := characterAt(text.Value[i:])
		if wanted(plain, damaged, text.Value[i+size:]) && damaged {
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

// characterAt gives the character or entity that text starts with, in plain form.
func characterAt(text string) (plain string, size int, damaged bool) {
	if text[0] < utf8.RuneSelf && text[0] != '&' {
		return text[:1], 1, false
	}
	if plain, size, damaged = damageAt(text); damaged {
		return plain, size, true
	}
	return text[:size], size, false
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
	if strings.HasPrefix(strings.ToLower(number), "x") {
		number = number[1:]
		base = 16
	}
	code, _ := strconv.ParseUint(number, base, 16)
	return rune(code)
}
