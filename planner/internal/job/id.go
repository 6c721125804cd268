package job

import (
	"cmp"
	"regexp"
	"strings"
)

// IsID reports whether a text is the id of a job, as 70 is, or of an array's element, as 993[3] is.
func IsID(text string) bool {
	number, index, isElement := strings.Cut(text, "[")
	index, closed := strings.CutSuffix(index, "]")
	return isNumber(number) && (!isElement || (closed && isNumber(index)))
}

// ArrayID is the id of the array that an element belongs to. Any other id is its own.
func ArrayID(id string) string {
	number, _, _ := strings.Cut(id, "[")
	return number
}

func isNumber(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

var plainName = regexp.MustCompile(`^[A-Za-z0-9._-]{1,64}(\[\d+\])?$`)

// PlainName is a job's name if it is plain, and else "". A job without -J is named by its command, arguments and all.
func PlainName(name string) string {
	if plainName.MatchString(name) {
		return name
	}
	return ""
}

// Index is the [3] of an element's id, or "".
func Index(id string) string { return id[len(ArrayID(id)):] }

// CompareIDs orders jobs as they were submitted: by their numbers, and then the typed ones, such as #2.
// The elements of an array are equal, and a job without an id comes last.
func CompareIDs(a, b string) int {
	kind := func(id string) int {
		switch {
		case id == "":
			return 2
		case id[0] == '#':
			return 1
		}
		return 0
	}
	a, b = ArrayID(a), ArrayID(b)
	return cmp.Or(kind(a)-kind(b), len(a)-len(b), strings.Compare(a, b))
}
