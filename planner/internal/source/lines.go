package source

import (
	"cmp"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/spanplan/spanplan/planner/result"
)

// Lines splits t at its line ends, which it drops.
func (t Text) Lines() []Text {
	var lines []Text
	for start := 0; start <= len(t.Value); {
		end, next := LineEnd(t.Value, start)
		lines = append(lines, t.Slice(start, end))
		start = max(next, end+1)
	}
	return lines
}

// LineEnd finds the end of the line that begins at start, and the start of the
// next. LF, CRLF and a lone CR all end a line.
func LineEnd(text string, start int) (end, next int) {
	// Windows of bounded size keep a text of lone CRs from being searched for
	// an LF once for every line.
	const window = 256
	for ; start < len(text); start += window {
		chunk := text[start:min(start+window, len(text))]
		lf := strings.IndexByte(chunk, '\n')
		if lf >= 0 {
			chunk = chunk[:lf]
		}
		cr := strings.IndexByte(chunk, '\r')
		if cr >= 0 {
			if strings.HasPrefix(text[start+cr:], "\r\n") {
				return start + cr, start + cr + 2
			}
			return start + cr, start + cr + 1
		}
		if lf >= 0 {
			return start + lf, start + lf + 1
		}
	}
	return len(text), len(text)
}

// Offset is the byte at a line and column of a text. Past an end, it is that end.
func Offset(text string, line, column int) int {
	offset := 0
	for ; line > 1 && offset < len(text); line-- {
		_, offset = LineEnd(text, offset)
	}
	end, _ := LineEnd(text, offset)
	for ; column > 1 && offset < end; column-- {
		_, size := utf8.DecodeRuneInString(text[offset:])
		offset += size
	}
	return offset
}

// Texts turns ranges into lines and columns. A copy shares the work on the lines of each text that it keeps.
type Texts struct {
	Of    [Inputs]string
	lines [Inputs]*lineIndex
}

// lineIndex lists where a text's lines start. It grows only as far as a range has reached.
type lineIndex struct {
	mutex  sync.Mutex
	starts []int32
}

// Set gives an input its text.
func (t *Texts) Set(input Input, text string) {
	if t.lines[input] == nil || t.Of[input] != text {
		t.Of[input], t.lines[input] = text, &lineIndex{}
	}
}

// Locate is the position of a range.
func (t *Texts) Locate(at Range) result.Position {
	position := result.Position{Input: at.Input.String()}
	if at.Input != Nowhere && at.Input != Settings {
		position.Line, position.Column = t.lineAndColumn(at.Input, at.Start)
		position.EndLine, position.EndColumn = t.lineAndColumn(at.Input, at.End)
	}
	return position
}

func (t *Texts) lineAndColumn(input Input, offset int) (line, column int) {
	text := t.Of[input]
	offset = min(offset, len(text))
	starts := t.lineStartsThrough(input, offset)
	line = sort.Search(len(starts), func(i int) bool { return int(starts[i]) > offset })
	before := text[starts[line-1]:offset]
	return line, 1 + utf8.RuneCountInString(before)
}

// lineStartsThrough lists where an input's lines start, at least as far as offset.
func (t *Texts) lineStartsThrough(input Input, offset int) []int32 {
	index := cmp.Or(t.lines[input], &lineIndex{})
	index.mutex.Lock()
	defer index.mutex.Unlock()
	starts := index.starts
	if starts == nil {
		starts = []int32{0}
	}
	last := int(starts[len(starts)-1])
	for last <= offset {
		end, next := LineEnd(t.Of[input], last)
		if next == end {
			break // the text ends without a line end
		}
		starts = append(starts, int32(next))
		last = next
	}
	index.starts = starts
	return starts
}
