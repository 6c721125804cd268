package source

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Decode turns the bytes of a file into UTF-8 without a byte order mark. It
// knows UTF-8, UTF-16 with or without the mark, and Windows-1252.
func Decode(raw string) string {
	switch {
	case strings.HasPrefix(raw, "\xff\xfe"):
		return fromUTF16(raw[2:], 0)
	case strings.HasPrefix(raw, "\xfe\xff"):
		return fromUTF16(raw[2:], 1)
	case len(raw) >= 4 && raw[0] != 0 && raw[1] == 0 && raw[3] == 0:
		return fromUTF16(raw, 0)
	case len(raw) >= 4 && raw[1] != 0 && raw[0] == 0 && raw[2] == 0:
		return fromUTF16(raw, 1)
	}
	raw = strings.TrimPrefix(raw, "\uFEFF")
	if utf8.ValidString(raw) {
		return raw
	}
	return fromWindows1252(raw)
}

// fromUTF16 takes the offset of the low byte within each pair.
func fromUTF16(raw string, low int) string {
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = uint16(raw[2*i+low]) | uint16(raw[2*i+1-low])<<8
	}
	return string(utf16.Decode(units))
}

// fromWindows1252 keeps what is valid UTF-8, as pastes often mix the two.
func fromWindows1252(raw string) string {
	from0x80 := []rune("€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ")
	var out strings.Builder
	for i := 0; i < len(raw); {
		r, size := utf8.DecodeRuneInString(raw[i:])
		if r == utf8.RuneError && size == 1 {
			if r = rune(raw[i]); r < 0xA0 {
				r = from0x80[r-0x80]
			}
		}
		out.WriteRune(r)
		i += size
	}
	return out.String()
}

// Limits on the size of each input, in bytes.
const (
	MaxJob    = 1 << 20
	MaxPolicy = 1 << 20
	MaxTable  = 64 << 20
)

// Accept decodes one input, or reports that it is past its limit and gives "".
func Accept(input Input, raw string, limit int, report *Report) string {
	if len(raw) > limit {
		report.Invalid(Range{Input: input}, "limit", "The %s text is larger than the limit of %d MiB.", input, limit>>20)
		return ""
	}
	return Decode(raw)
}
