// Package phrase holds the small pieces that sentences are built from.
package phrase

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Thousands puts commas into a run of digits.
func Thousands(digits string) string {
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Number is n with commas.
func Number(n int) string { return Thousands(strconv.Itoa(n)) }

// Count is "1 slot" or "4 slots".
func Count(n int, noun string) string { return Number(n) + " " + Agree(n, noun, noun+"s") }

// Agree picks the word that goes with n.
func Agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// If picks one of two values, where a sentence turns on a fact.
func If[T any](holds bool, then, otherwise T) T {
	if holds {
		return then
	}
	return otherwise
}

// List is "a", "a and b" or "a, b and c", with the given conjunction.
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}

// Some lists at most limit items, and counts the rest.
func Some(items []string, limit int) string {
	if len(items) > limit+1 {
		return strings.Join(items[:limit], ", ") + " and " + Number(len(items)-limit) + " more"
	}
	return List(items, "and")
}

// Capital upper-cases a first letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Clip shortens pasted text for use in a sentence.
func Clip(text string) string {
	const limit = 80
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// Quote sets pasted text off from the sentence around it.
func Quote(text string) string { return `"` + Clip(text) + `"` }

// Duration is "2 h", "1 h 30 min" or "16 d 16 h". It is exact.
func Duration(seconds int64) string {
	var parts []string
	for _, unit := range []struct {
		seconds int64
		name    string
	}{{86400, "d"}, {3600, "h"}, {60, "min"}, {1, "s"}} {
		if n := seconds / unit.seconds; n > 0 && (unit.name != "d" || n > 2) {
			parts = append(parts, Number(int(n))+" "+unit.name)
			seconds -= n * unit.seconds
		}
	}
	if parts == nil {
		return "0 s"
	}
	return strings.Join(parts, " ")
}

// Nearest is the known word that a typo most likely meant, or "".
func Nearest(typo string, known []string) string {
	if len(typo) > 64 {
		return ""
	}
	best, bestDistance := "", 2+min(len(typo)/3, 2)
	for _, word := range known {
		if max(len(word)-len(typo), len(typo)-len(word)) >= bestDistance {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(typo), strings.ToLower(word))
		if distance < bestDistance && distance < len(word) {
			best, bestDistance = word, distance
		}
	}
	return best
}

// DidYouMean is a closing sentence that offers word, or "" without one.
func DidYouMean(word string) string {
	if word == "" {
		return ""
	}
	return " Did you mean " + word + "?"
}

// Shape is [4,4,2], with long runs folded: [16×256].
func Shape(parts []int) string {
	const mostItems = 12
	var items []string
	for start := 0; start < len(parts); {
		if len(items) >= mostItems {
			items = append(items, "…")
			break
		}
		end := start
		for end < len(parts) && parts[end] == parts[start] {
			end++
		}
		item := strconv.Itoa(parts[start])
		if end-start > 5 {
			item += "×" + strconv.Itoa(end-start)
		} else {
			item += strings.Repeat(","+item, end-start-1)
		}
		items, start = append(items, item), end
	}
	return "[" + strings.Join(items, ",") + "]"
}

// Unique drops repeats, keeping the order.
func Unique(items []string) []string {
	seen := make(map[string]bool, len(items))
	var kept []string
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			kept = append(kept, item)
		}
	}
	return kept
}

// ParseDuration reads 90m, 1h30m, 2.5d, 2:30 (hours:minutes) or 1:00:00, in seconds.
// A bare number other than 0 is refused: schedulers disagree on its unit.
func ParseDuration(text string) (seconds int64, ok bool) {
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if parts := strings.Split(text, ":"); len(parts) == 2 || len(parts) == 3 {
		text = parts[0] + "h" + parts[1] + "m" + strings.Join(parts[2:], "")
		if len(parts) == 3 {
			text += "s"
		}
	}
	units := map[string]float64{
		"s": 1, "sec": 1, "m": 60, "min": 60, "mins": 60, "minutes": 60, "h": 3600, "hr": 3600, "hour": 3600, "hours": 3600,
		"d": 86400, "day": 86400, "days": 86400, "w": 7 * 86400,
	}
	total := 0.0
	for ok = text != ""; ok && text != "" && text != "0"; {
		afterNumber := strings.TrimLeft(text, "0123456789.,")
		afterUnit := strings.TrimLeft(afterNumber, "abcdefghijklmnopqrstuvwxyz")
		number, err := strconv.ParseFloat(strings.Replace(text[:len(text)-len(afterNumber)], ",", ".", 1), 64)
		unit, known := units[afterNumber[:len(afterNumber)-len(afterUnit)]]
		total, text = total+number*unit, afterUnit
		ok = err == nil && known && total < 1e11
	}
	return int64(total + 0.5), ok
}
