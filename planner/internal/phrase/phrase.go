// Package phrase holds the small pieces that sentences are built from.
package phrase

import (
	"slices"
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
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Some lists limit items, and counts the rest: "a, b and 3 more". A single item
// over the limit is named, as "and 1 more" would be no shorter.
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

// Nearest is the known word that a typo most likely meant, or "". A longer typo
// may be further off: one edit up to 2 letters, two up to 5, and three beyond.
func Nearest(typo string, known []string) string {
	const longestTypo = 64
	if len(typo) > longestTypo {
		return ""
	}
	best := ""
	tooFar := 2 + min(len(typo)/3, 2)
	for _, word := range known {
		lengthGap := max(len(word)-len(typo), len(typo)-len(word))
		if lengthGap >= tooFar {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(typo), strings.ToLower(word))
		if distance < tooFar && distance < len(word) {
			best = word
			tooFar = distance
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
	const mostRuns = 12
	var runs []string
	for len(parts) > 0 && len(runs) < mostRuns {
		length := 1
		for length < len(parts) && parts[length] == parts[0] {
			length++
		}
		runs = append(runs, repeated(parts[0], length))
		parts = parts[length:]
	}
	if len(parts) > 0 {
		runs = append(runs, "…")
	}
	return "[" + strings.Join(runs, ",") + "]"
}

// repeated is 4,4,4 or 4×6.
func repeated(part, times int) string {
	const mostSpelledOut = 5
	text := strconv.Itoa(part)
	if times > mostSpelledOut {
		return text + "×" + strconv.Itoa(times)
	}
	return text + strings.Repeat(","+text, times-1)
}

// Unique drops repeats, keeping the order.
func Unique[T comparable](items []T) []T {
	seen := make(map[T]bool, len(items))
	var kept []T
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			kept = append(kept, item)
		}
	}
	return kept
}

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
