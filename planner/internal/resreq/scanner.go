package resreq

import (
	"slices"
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
	kind, length := classify(text[start:])
	return token{kind: kind, text: text[start : start+length], start: start, end: start + length}
}

// classify gives the kind and length of the token that text starts with.
func classify(text string) (kind tokenKind, length int) {
	switch {
	case text == "":
		return tokenEnd, 0
	case isLetter(text[0]):
		return tokenName, skipWhile(text, 0, isNamePart)
	case isDigit(text[0]) || (text[0] == '.' && len(text) > 1 && isDigit(text[1])):
		return tokenNumber, skipWhile(text, 0, func(c byte) bool { return isNamePart(c) || c == '.' })
	case text[0] == '\'' || text[0] == '"':
		return tokenString, stringLength(text)
	case len(text) > 1 && isPair(text[:2]):
		return tokenSymbol, 2
	}
	_, length = utf8.DecodeRuneInString(text)
	return tokenSymbol, length
}

// stringLength stops at a ] too, so that a missing quote does not swallow the next section.
func stringLength(text string) int {
	quote := text[0]
	end := skipWhile(text, 1, func(c byte) bool { return c != quote && c != ']' && c != '\n' })
	if end < len(text) && text[end] == quote {
		end++
	}
	return end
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
func isLetter(c byte) bool   { return c == '_' || ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') }
func isNamePart(c byte) bool { return isLetter(c) || isDigit(c) }

func isName(text string) bool {
	return text != "" && isLetter(text[0]) && skipWhile(text, 0, isNamePart) == len(text)
}

// unquoted gives the inside of a string token, and whether it was closed.
func (t token) unquoted() (string, bool) { return strings.CutSuffix(t.text[1:], t.text[:1]) }

// cut is the first bytes of t, as a token of their own.
func (t token) cut(length int) token {
	return token{t.kind, t.text[:length], t.start, t.start + length}
}

// is reports whether t is one of the symbols.
func (t token) is(symbols ...string) bool {
	return t.kind == tokenSymbol && slices.Contains(symbols, t.text)
}
