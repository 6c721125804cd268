package tables

import (
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
)

// notation is how a table writes numbers.
type notation struct {
	// decimalComma settles 1,234 and 1.234. sure is set when other cells show it.
	decimalComma, sure bool
}

// reading is what a cell turned out to hold.
type reading uint8

const (
	aNumber reading = iota
	// aGuess is 1,234 or 1.234, where the table does not show which sign is the decimal one.
	aGuess
	nothing
	negative
	aWord
)

// isUnknown reports the ways that people and programs write "no value".
func isUnknown(text string) bool {
	if len(text) > 7 {
		return false
	}
	switch strings.ToLower(text) {
	case "", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "null", "nan", "unknown":
		return true
	}
	return false
}

// small reads the plain digits that nearly every cell holds.
func small(text string) (int, bool) {
	n := 0
	for i := range len(text) {
		if !isDigit(text[i]) || i > 14 {
			return 0, false
		}
		n = n*10 + int(text[i]-'0')
	}
	return n, text != ""
}

// read gives a cell's amount, and whether it had a size suffix. whole says that
// the column counts things, so that 1,024 cannot be a fraction.
func (n notation) read(text string, unit amount.Amount, whole bool) (value amount.Amount, sized bool, kind reading) {
	if digits, ok := small(text); ok {
		return amount.Scaled(float64(digits), unit), false, aNumber
	}
	if isUnknown(text) {
		return amount.Unknown(), false, nothing
	}
	// lsload stars a value that is past its threshold.
	text, minus := strings.CutPrefix(strings.Replace(strings.Trim(text, "*+`'"), "−", "-", 1), "-")
	end := strings.LastIndexAny(text, "0123456789") + 1
	switch suffix := strings.TrimLeft(text[end:], " \u00A0\u202F"); suffix {
	case "", ".":
	case "%":
		unit = amount.One / 100
	default:
		if unit, sized = amount.Unit(suffix); !sized {
			return amount.Unknown(), false, aWord
		}
	}
	digits, guessed := n.plain(text[:end], whole)
	number, err := strconv.ParseFloat(digits, 64)
	switch {
	case err != nil || number > 1e30 || strings.ContainsAny(digits, "xXpP_") || digits[0] == '-':
		return amount.Unknown(), false, aWord
	case minus && number > 0:
		kind = negative
	case guessed:
		kind = aGuess
	}
	return amount.Scaled(number, unit), sized, kind
}

// plain rewrites a number with a decimal point and no separators of thousands.
// It gives "" for digits that are grouped wrongly.
func (n notation) plain(text string, whole bool) (digits string, guessed bool) {
	if !strings.ContainsAny(text, ", '’\u00A0\u202F\u2009") && strings.Count(text, ".") < 2 && !isAmbiguous(text) {
		return text, false
	}
	point := strings.LastIndexAny(text, ".,")
	switch {
	case isAmbiguous(text):
		if whole || n.decimalComma != (text[point] == ',') {
			point = -1
		}
		guessed = !whole && !n.sure
	case point >= 0 && strings.Count(text, text[point:point+1]) > 1:
		point = -1
	}
	integer, fraction := text, ""
	if point >= 0 {
		integer, fraction = text[:point], "."+text[point+1:]
	}
	groups := strings.FieldsFunc(integer, func(r rune) bool { return strings.ContainsRune(".,'’ \u00A0\u202F\u2009", r) })
	for i, group := range groups {
		if len(groups) > 1 && (len(group) > 3 || (i > 0 && len(group) != 3)) {
			return "", false
		}
	}
	return strings.Join(groups, "") + fraction, guessed
}

// isAmbiguous reports digits that one sign splits as it would split thousands.
func isAmbiguous(text string) bool {
	n := len(text)
	if n < 5 || n > 7 || text[0] == '0' || (text[n-4] != ',' && text[n-4] != '.') {
		return false
	}
	_, before := small(text[:n-4])
	_, after := small(text[n-3:])
	return before && after
}

// decimalSign is the sign that a number shows to be the decimal one, or 0.
func decimalSign(text string) byte {
	text = strings.TrimRight(text, "KMGTBikmgtb% ")
	point := strings.LastIndexAny(text, ".,")
	if point < 0 || isAmbiguous(text) {
		return 0
	}
	if digits, _ := (notation{}).plain(text, false); digits == "" || strings.Trim(digits, "0123456789.") != "" {
		return 0
	}
	if strings.Count(text, text[point:point+1]) > 1 {
		return ',' + '.' - text[point]
	}
	return text[point]
}
