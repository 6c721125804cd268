package source

import (
	"strings"
	"unicode/utf8"

	"github.com/spanplan/spanplan/planner/internal/remarks"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns the bytes of a file into UTF-8 without a byte order mark.
// What is not UTF-8 is UTF-16 if it has that mark, and otherwise Windows-1252.
func Decode(raw string) string {
	raw = strings.TrimPrefix(raw, "\uFEFF")
	if utf8.ValidString(raw) {
		return raw // no copy of what may be 64 MiB
	}
	// These decoders replace what they cannot read, and so give no error.
	text, _, _ := transform.String(unicode.BOMOverride(charmap.Windows1252.NewDecoder()), raw)
	return text
}

// Limits on the size of each input, in bytes.
const (
	MaxJob    = 1 << 20
	MaxPolicy = 1 << 20
	MaxTable  = 64 << 20
	// MaxCluster is for a cluster file, which never travels through HTTP.
	MaxCluster = 512 << 20
)

// Accept decodes one input, or reports why it cannot and gives "".
func Accept(input Input, raw string, limit int, report *Report) string {
	at := Range{Input: input}
	if len(raw) > limit {
		report.Invalid(at, remarks.Limit, "The %s text is larger than the limit of %s.", input, SizeText(limit))
		return ""
	}
	text := Decode(raw)
	if everyOtherByteIsZero(text) {
		report.Invalid(at, remarks.Encoding,
			"The %s text looks like UTF-16 without a byte order mark. Save it as UTF-8.", input)
		return ""
	}
	return text
}

// everyOtherByteIsZero reports a text that starts as Latin letters do in UTF-16, in either byte order.
func everyOtherByteIsZero(text string) bool {
	if len(text) < 4 {
		return false
	}
	littleEndian := text[0] != 0 && text[1] == 0 && text[3] == 0
	bigEndian := text[0] == 0 && text[1] != 0 && text[2] == 0
	return littleEndian || bigEndian
}
