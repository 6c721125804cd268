package submit

import (
	"regexp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// OptionsBefore is the options that a text ends in, for an editor whose cursor is there.
// found is false in a command, a comment, or any other line of a script.
func OptionsBefore(text string) (options string, found bool) {
	line := lastCommand(text)
	start, _ := directive(line)
	inShell := start < 0
	if inShell {
		_, start = findProgram(line)
	}
	if start < 0 {
		return "", false
	}
	s := Read(Pasted{}, nil).newSubmission(Line)
	words, end := s.split(source.Verbatim(source.Job, 0, line), start, inShell)
	for len(words) > 0 && isFlag(words[0].Value) {
		used := s.bsubOption(words)
		if words[used-1].fault != nil {
			// All that follows an open quote is part of its value.
			return line[start:], true
		}
		words = words[used:]
	}
	startsOption := len(words) == 1 && words[0].Value == "-"
	return line[start:], end == len(line) && (len(words) == 0 || startsOption)
}

var continuation = regexp.MustCompile(`\\[ \t]*\r?\n`)

// lastCommand is the last line, with those that it continues.
func lastCommand(text string) string {
	const longest = 16 << 10
	text = continuation.ReplaceAllString(text[max(0, len(text)-longest):], " ")
	return text[strings.LastIndexAny(text, "\r\n")+1:]
}
