package submit

import "strings"

// longestPlaceholder bounds the search for a placeholder's end.
const longestPlaceholder = 200

// findUnfilled finds a variable or template in an option's value that nobody
// filled in, such as $N, {cores} or <queue>. Without one, the stretch is empty.
func findUnfilled(o option) (start, end int) {
	text := o.value.Value
	depth := 0
	// Of a job's name, only the index list bears on the plan.
	from := 0
	if o.name == "-J" {
		from = len(text)
		if list := strings.LastIndexByte(text, '['); list >= 0 && !strings.HasSuffix(text, "}") {
			from = list
		}
	}
	for i := from; i < len(text); i++ {
		length := 0
		switch text[i] {
		case '[':
			depth++
		case ']':
			depth--
		case '$', '`':
			name := leading(text[i+1:], nameCharacters)
			length = max(placeholderLength(text[i:]), 1+name)
		case '{':
			length = templateLength(text, i, o.name == "-R" && depth <= 0)
		case '<':
			// After a name, as in a<b>c, it is an operator.
			if i == 0 || isOneOf(text[i-1], "=[,- ") {
				length = placeholderLength(text[i:])
			}
		}
		if length > 1 {
			return i, i + length
		}
	}
	return 0, 0
}

// templateLength is the length of a {template} at offset, or 0. Where a term of
// a request may stand, {ssd} is one only if no operator of terms is beside it.
func templateLength(text string, offset int, mayBeTerm bool) int {
	window := text[offset:min(len(text), offset+longestPlaceholder)]
	closing := strings.IndexByte(window, '}')
	if closing < 0 {
		return 0
	}
	name := strings.Trim(window[:closing], "{ ")
	if !madeOf(name, nameCharacters+".") {
		return 0
	}
	length := closing + leading(window[closing:], "}")
	before := strings.TrimRight(text[:offset], " {")
	after := strings.TrimLeft(text[offset+length:], " ")
	if mayBeTerm && (endsWithOneOf(before, "*+|") || startsWithOneOf(after, "+|@")) {
		return 0
	}
	return length
}

var placeholderMarks = []struct{ opening, closing string }{
	{"$((", "))"}, {"$(", ")"}, {"${", "}"}, {"{{", "}}"}, {"<", ">"},
}

// placeholderLength is the length of a $(…), ${…}, {{…}} or <name> at the start of text, or 0.
func placeholderLength(text string) int {
	if !startsWithOneOf(text, "${<") {
		return 0
	}
	text = text[:min(len(text), longestPlaceholder)]
	for _, marks := range placeholderMarks {
		rest, opened := strings.CutPrefix(text, marks.opening)
		inside, after, closed := strings.Cut(rest, marks.closing)
		if !opened || !closed {
			continue
		}
		if strings.ContainsAny(inside, "\r\n") || (marks.opening == "<" && !isIdentifier(inside)) {
			return 0
		}
		return len(text) - len(after)
	}
	return 0
}
