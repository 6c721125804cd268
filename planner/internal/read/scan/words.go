package scan

import "strings"

// Line is one line of a text, without its end.
type Line struct {
	Text  string
	Start int
}

// Cell is one value of a line, without its quotes or padding.
type Cell struct {
	Text  string
	Start int
}

// End is the offset just past the cell.
func (c Cell) End() int { return c.Start + len(c.Text) }

// StartsWithDigit reports whether a cell looks like a number.
func (c Cell) StartsWithDigit() bool { return c.Text != "" && IsDigit(c.Text[0]) }

// IsDigit reports whether a byte is one of 0 to 9.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// Trim is the cell of a text that stands at start, less the blanks around it.
func Trim(text string, start int) Cell {
	if text != "" && text[0] > ' ' && text[len(text)-1] > ' ' {
		return Cell{text, start}
	}
	trimmed := strings.TrimLeft(text, " \t")
	return Cell{strings.TrimRight(trimmed, " \t"), start + len(text) - len(trimmed)}
}

// Texts lists what the cells hold.
func Texts(cells []Cell) []string {
	texts := make([]string, len(cells))
	for i, c := range cells {
		texts[i] = c.Text
	}
	return texts
}

// FirstWord is the first of Words, or "". It is cheap, however long the line.
func (l Line) FirstWord() string {
	word := strings.TrimLeft(l.Text, " \t")
	for i := range len(word) {
		if word[i] <= ' ' {
			return word[:i]
		}
	}
	return word
}

// Word is one of Words, counted from 0, or "". It makes no list, so it suits a test on every row.
func (l Line) Word(index int) string {
	for ; ; index-- {
		l.Text = strings.TrimLeft(l.Text, " \t")
		word := l.FirstWord()
		if index == 0 || word == "" {
			return word
		}
		l.Text = l.Text[len(word):]
	}
}

// IsIndented reports whether the line starts with a blank.
func (l Line) IsIndented() bool { return l.Text != "" && l.Text[0] <= ' ' }

// Words splits a line at blanks.
func (l Line) Words() []Cell { return l.AppendWords(nil) }

// AppendWords is Words for a loop over many rows, which can use one slice again and again.
func (l Line) AppendWords(cells []Cell) []Cell {
	text := l.Text
	for i := 0; i < len(text); i++ {
		for i < len(text) && text[i] <= ' ' {
			i++
		}
		start := i
		for i < len(text) && text[i] > ' ' {
			i++
		}
		if i > start {
			cells = append(cells, Cell{text[start:i], l.Start + start})
		}
	}
	return cells
}

// Phrases splits a line at tabs and at runs of two blanks or more, so that "free slots" is one cell.
func (l Line) Phrases() []Cell {
	var cells []Cell
	for _, word := range l.Words() {
		last := len(cells) - 1
		if last >= 0 && l.Text[cells[last].End()-l.Start:word.Start-l.Start] == " " {
			cells[last] = l.Joined(cells[last], word)
		} else {
			cells = append(cells, word)
		}
	}
	return cells
}

// Joined is the cell from the start of first to the end of last.
func (l Line) Joined(first, last Cell) Cell {
	return Cell{l.Text[first.Start-l.Start : last.End()-l.Start], first.Start}
}

// JoinedFrom makes one cell of all those from an index on.
func (l Line) JoinedFrom(cells []Cell, index int) []Cell {
	rest := l.Joined(cells[index], cells[len(cells)-1])
	return append(cells[:index], rest)
}

// Padded adds empty cells, placed at the end of the line, until there are width.
func (l Line) Padded(cells []Cell, width int) []Cell {
	for len(cells) < width {
		cells = append(cells, Cell{Start: l.Start + len(l.Text)})
	}
	return cells
}

// Indent is how far into the line a cell starts.
func (l Line) Indent(c Cell) int { return c.Start - l.Start }
