package submit

import "strings"

const (
	blanks         = " \t"
	digits         = "0123456789"
	lowerCase      = "abcdefghijklmnopqrstuvwxyz"
	nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" + digits
)

func isBlank(c byte) bool   { return c == ' ' || c == '\t' }
func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }
func isLetter(c byte) bool  { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') }
func isDigit(c byte) bool   { return '0' <= c && c <= '9' }

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

func startsWithOneOf(text, set string) bool { return text != "" && isOneOf(text[0], set) }
func endsWithOneOf(text, set string) bool   { return text != "" && isOneOf(text[len(text)-1], set) }

// leading is how many characters of the set text starts with.
func leading(text, set string) int { return len(text) - len(strings.TrimLeft(text, set)) }

// madeOf reports whether text holds nothing but characters of the set. An empty text does.
func madeOf(text, set string) bool { return leading(text, set) == len(text) }

// isIdentifier takes hyphens too, as in job-name.
func isIdentifier(text string) bool {
	return text != "" && !startsWithOneOf(text, digits+"-") && madeOf(text, nameCharacters+"-")
}
