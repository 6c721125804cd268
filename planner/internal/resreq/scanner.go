package resreq

import (
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenName
	tokenNumber // digits, with any letters that follow them
	tokenString // with its quotes; the closing one may be missing
	tokenSymbol
)

type token struct {
	kind       tokenKind
	text       string
	start, end int
}

// scan reads the token at or after offset. It keeps no state, so the parser
// can look ahead, or read a stretch again as a plain word.
func scan(text string, offset int) token {
	start := skipWhile(text, offset, isBlank)
	if start == len(text) {
		return token{tokenEnd, "", start, start}
	}
	kind, end := tokenSymbol, start+1
	switch c := text[start]; {
	case isLetter(c):
		kind, end = tokenName, skipWhile(text, start, isNamePart)
	case isDigit(c) || (c == '.' && end < len(text) && isDigit(text[end])):
		kind, end = tokenNumber, skipWhile(text, start, func(c byte) bool { return isNamePart(c) || c == '.' })
	case c == '\'' || c == '"':
		kind, end = tokenString, skipWhile(text, end, func(next byte) bool { return next != c && next != ']' && next != '\n' })
		if end < len(text) && text[end] == c {
			end++
		}
	case end < len(text) && isPair(text[start:end+1]):
		end++
	default:
		_, size := utf8.DecodeRuneInString(text[start:])
		end = start + size
	}
	return token{kind, text[start:end], start, end}
}

// scanWord reads a value that may hold hyphens and dots, such as a host name.
func scanWord(text string, offset int) token {
	start := skipWhile(text, offset, isBlank)
	end := skipWhile(text, start, func(c byte) bool { return isNamePart(c) || c == '-' || c == '.' })
	return token{tokenName, text[start:end], start, end}
}

func skipWhile(text string, offset int, holds func(byte) bool) int {
	for offset < len(text) && holds(text[offset]) {
		offset++
	}
	return offset
}

func isPair(two string) bool {
	switch two {
	case "&&", "||", "==", "!=", ">=", "<=", "=>", "=<":
		return true
	}
	return false
}

func isBlank(c byte) bool    { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }
func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isLetter(c byte) bool   { return c == '_' || ('a' <= c|0x20 && c|0x20 <= 'z') }
func isNamePart(c byte) bool { return isLetter(c) || isDigit(c) }

func isName(text string) bool {
	return text != "" && isLetter(text[0]) && skipWhile(text, 0, isNamePart) == len(text)
}

// unquoted gives the inside of a string token, and whether it was closed.
func (t token) unquoted() (string, bool) { return strings.CutSuffix(t.text[1:], t.text[:1]) }
