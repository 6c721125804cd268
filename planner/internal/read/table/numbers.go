package table

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// Kind is what a cell turned out to hold.
type Kind uint8

// The kinds.
const (
	Number Kind = iota
	// Guess is 1,234 or 1.234, in a table that does not show which sign is the decimal one.
	Guess
	// Missing is an empty cell, a dash or the like.
	Missing
	Negative
	Word
)

// Value is a cell read as an amount.
type Value struct {
	Kind Kind
	// Amount is unknown for Missing and Word, and has no sign.
	Amount amount.Amount
	// IsSize is set when the cell has a suffix such as G.
	IsSize bool
}

// Notation is how a table writes numbers.
type Notation struct {
	// DecimalComma settles 1,234 and 1.234. Sure is set when the table shows it.
	DecimalComma, Sure bool
}

// spacesInNumbers set thousands apart, as a comma or a point may.
const spacesInNumbers = " '’\u00A0\u202F\u2009"

// IsMissing reports the ways that people and programs write "no value".
func IsMissing(text string) bool {
	if len(text) > len("unknown") {
		return false
	}
	switch strings.ToLower(text) {
	case "", "-", "--", "–", "—", "?", "n/a", "na", "null", "nan", "unknown":
		return true
	}
	return false
}

// Digits reads a text of at most 15 plain digits, which is what nearly every cell holds.
func Digits(text string) (n int, ok bool) {
	if text == "" || len(text) > 15 {
		return 0, false
	}
	for i := range len(text) {
		if !scan.IsDigit(text[i]) {
			return 0, false
		}
		n = n*10 + int(text[i]-'0')
	}
	return n, true
}

// KindOf is what a cell holds, before the notation of its table is known.
func KindOf(text string) Kind { return Notation{}.Read(text, amount.One).Kind }

// Read reads a cell. unit is what a bare number means.
func (n Notation) Read(text string, unit amount.Amount) Value { return n.read(text, unit, false) }

// ReadCount is Read for a column that counts things, in which 1,024 cannot be a fraction.
func (n Notation) ReadCount(text string, unit amount.Amount) Value { return n.read(text, unit, true) }

func (n Notation) read(text string, unit amount.Amount, counts bool) Value {
	if whole, ok := Digits(text); ok {
		return Value{Amount: amount.Scaled(float64(whole), unit)}
	}
	if IsMissing(text) {
		return Value{Kind: Missing, Amount: amount.Unknown()}
	}
	word := Value{Kind: Word, Amount: amount.Unknown()}

	text = strings.Trim(text, "*+`'") // lsload stars a value that is past its threshold
	text = strings.Replace(text, "−", "-", 1)
	text, minus := strings.CutPrefix(text, "-")
	end := strings.LastIndexAny(text, "0123456789") + 1
	digits := text[:end]

	var value Value
	switch suffix := strings.TrimLeft(text[end:], " \u00A0\u202F"); suffix {
	case "", ".":
	case "%":
		unit = amount.One / 100
	default:
		unit, value.IsSize = amount.Unit(suffix)
		if !value.IsSize {
			return word
		}
	}
	number, ok := parseDecimal(n.withPoint(digits, counts))
	switch {
	case !ok:
		return word
	case minus && number > 0:
		value.Kind = Negative
	case !counts && !n.Sure && isAmbiguous(digits):
		value.Kind = Guess
	}
	value.Amount = amount.Scaled(number, unit)
	return value
}

// parseDecimal is ParseFloat without what only Go would call a number, and without a sign.
func parseDecimal(digits string) (number float64, ok bool) {
	number, err := strconv.ParseFloat(digits, 64)
	return number, err == nil && number <= 1e30 && !strings.ContainsAny(digits, "xXpP_") && digits[0] != '-'
}

// withPoint rewrites a number with a decimal point and no separators of thousands: 1.234,5 becomes 1234.5.
// It gives "" for digits that are grouped wrongly.
func (n Notation) withPoint(text string, counts bool) string {
	if !strings.ContainsAny(text, ","+spacesInNumbers) && strings.Count(text, ".") < 2 && !isAmbiguous(text) {
		return text
	}
	integer, fraction := text, ""
	if sign := n.decimalSignAt(text, counts); sign >= 0 {
		integer, fraction = text[:sign], "."+text[sign+1:]
	}
	groups := strings.FieldsFunc(integer, func(r rune) bool { return strings.ContainsRune(".,"+spacesInNumbers, r) })
	for i, group := range groups {
		if len(groups) > 1 && (len(group) > 3 || (i > 0 && len(group) < 3)) {
			return ""
		}
	}
	return strings.Join(groups, "") + fraction
}

// decimalSignAt finds the decimal sign, or gives -1. It is the last point or comma, unless that sets thousands apart.
func (n Notation) decimalSignAt(text string, counts bool) int {
	last := strings.LastIndexAny(text, ".,")
	switch {
	case last < 0 || isRepeated(text, last):
		return -1
	case isAmbiguous(text) && (counts || n.DecimalComma != (text[last] == ',')):
		return -1
	}
	return last
}

func isRepeated(text string, i int) bool { return strings.Count(text, text[i:i+1]) > 1 }

// isAmbiguous reports digits that one sign splits as it would split thousands: 16.384, but not 0.384 or 16.38.
func isAmbiguous(text string) bool {
	sign := len(text) - 4
	if sign < 1 || sign > 3 || text[0] == '0' || (text[sign] != ',' && text[sign] != '.') {
		return false
	}
	_, before := Digits(text[:sign])
	_, after := Digits(text[sign+1:])
	return before && after
}

// Signs gathers which decimal signs the numbers of a table show.
type Signs struct{ point, comma bool }

// Note takes a number as evidence: 1,5 and 1.000.000 both show a decimal comma, and 1,234 shows nothing.
func (s *Signs) Note(text string) {
	text = strings.TrimRight(text, "KMGTBikmgtb% ")
	last := strings.LastIndexAny(text, ".,")
	if last < 0 || isAmbiguous(text) {
		return
	}
	digits := Notation{}.withPoint(text, false)
	if digits == "" || strings.Trim(digits, "0123456789.") != "" {
		return
	}
	isComma := text[last] == ','
	if isRepeated(text, last) {
		isComma = !isComma
	}
	s.comma = s.comma || isComma
	s.point = s.point || !isComma
}

// Notation is what the numbers show, or else what the delimiter suggests.
func (s *Signs) Notation(delimiter byte) Notation {
	if s.point != s.comma {
		return Notation{DecimalComma: s.comma, Sure: true}
	}
	// Spreadsheets use semicolons where the comma is the decimal sign. Tabs say nothing.
	return Notation{DecimalComma: delimiter == ';', Sure: delimiter != ';' && delimiter != '\t'}
}
