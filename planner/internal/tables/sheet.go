package tables

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// origin is the command that printed a table. A later one outranks an earlier one.
type origin uint8

const (
	fromLshosts origin = iota
	fromLsload
	fromGPUs
	fromBhosts
	fromBhostsLong
	fromPerson
)

func (o origin) String() string {
	return [...]string{"lshosts", "lsload", "bhosts -gpu", "bhosts", "bhosts -l", "a plain table"}[o]
}

// maxCells bounds hosts × columns, which ranges could make large from a small text.
const maxCells = 32_000_000

// sheet is one table of hosts as it is being read, by column.
type sheet struct {
	*lines
	origin   origin
	header   line
	columns  []column
	notation notation
	// strict makes a value that LSF would never print an error.
	strict bool
	// filtered is set when the command line shows that it lists only some hosts.
	filtered bool
	// room is the most rows that the limits on hosts and on cells leave it.
	room, maxHosts int

	names  []string
	starts []int32
	// numbers and texts are parallel to columns. All parts of NJOBS add up in parts.
	numbers [][]amount.Amount
	texts   []*cluster.Attribute
	parts   []amount.Amount
}

func (r *reader) newSheet(from origin, header line, columns []column, rows int) *sheet {
	s := &sheet{lines: &r.lines, maxHosts: r.maxHosts, room: min(r.maxHosts, (maxCells-r.cells)/len(columns)), origin: from, header: header, strict: from == fromPerson, notation: notation{sure: true}}
	rows = min(rows, s.room)
	s.names, s.starts = make([]string, 0, rows), make([]int32, 0, rows)
	seen := map[column]bool{}
	for _, c := range columns {
		key := column{role: c.role, name: c.name}
		if seen[key] && c.role != ignored && s.strict {
			r.report.Invalid(r.at(c.cell), "repeated-column", "The column %s says the same as one before it. Keep one.", phrase.Quote(c.text))
		}
		seen[key] = true
		s.addColumn(c)
	}
	return s
}

func (s *sheet) addColumn(c column) {
	var numbers []amount.Amount
	var texts *cluster.Attribute
	switch c.role {
	case free, installed, inUse:
		numbers = make([]amount.Amount, 0, cap(s.names))
	case status, text, server:
		texts = cluster.NewAttribute(0)
		texts.Codes = make([]int32, 0, cap(s.names))
	case running:
		s.parts = make([]amount.Amount, 0, cap(s.names))
	}
	s.columns, s.numbers, s.texts = append(s.columns, c), append(s.numbers, numbers), append(s.texts, texts)
}

// add appends one row, which has a cell for each column. A range makes it several hosts.
func (s *sheet) add(cells []cell) {
	var name cell
	var parts amount.Amount
	for i := range s.columns {
		switch c := &s.columns[i]; c.role {
		case hostName:
			name = cells[i]
		case free, installed, inUse:
			s.numbers[i] = append(s.numbers[i], s.number(c, cells[i]))
		case running:
			parts += s.number(c, cells[i]).Or(0)
		case status, text, server:
			s.texts[i].Codes = append(s.texts[i].Codes, s.code(c, s.texts[i], cells[i].text))
		}
	}
	if s.parts != nil {
		s.parts = append(s.parts, parts)
	}
	s.names, s.starts = append(s.names, name.text), append(s.starts, int32(name.start))
	room := s.room - len(s.names) + 1
	switch {
	case room < 1:
		s.tooMany(name)
	case name.text == "":
		s.report.Invalid(s.at(name), "no-name", "This row has no host name.")
	case len(name.text) > cluster.MaxName:
		s.report.Invalid(s.at(name), "limit", "This host name is longer than the limit of %d characters.", cluster.MaxName)
	case s.strict && strings.Contains(name.text, "["):
		s.expand(name, room)
	}
}

func (s *sheet) tooMany(name cell) {
	if s.room < s.maxHosts {
		s.report.Invalid(s.at(name), "limit", "The table has more than the limit of %s cells.", phrase.Number(maxCells))
	} else {
		s.report.Invalid(s.at(name), "limit", "The table has more than the limit of %s hosts.", phrase.Number(s.maxHosts))
	}
	s.offset = len(s.text)
}

// expand repeats the last row for each host of its range.
func (s *sheet) expand(pattern cell, room int) {
	if size, err := cluster.RangeSize(pattern.text); size > room {
		s.tooMany(pattern)
		return
	} else if err != nil {
		s.report.Invalid(s.at(pattern), "bad-range", "%s is not a range of hosts: %v.", phrase.Quote(pattern.text), err)
		return
	}
	s.names = append(s.names[:len(s.names)-1], cluster.Expand(pattern.text)...)
	s.starts, s.parts = repeatLast(s.starts, len(s.names)), repeatLast(s.parts, len(s.names))
	for i := range s.columns {
		if s.numbers[i] = repeatLast(s.numbers[i], len(s.names)); s.texts[i] != nil {
			s.texts[i].Codes = repeatLast(s.texts[i].Codes, len(s.names))
		}
	}
}

func repeatLast[T any](values []T, length int) []T {
	for len(values) > 0 && len(values) < length {
		values = append(values, values[len(values)-1])
	}
	return values
}

func (s *sheet) number(c *column, value cell) amount.Amount {
	if n, ok := small(value.text); ok && c.unit == amount.One {
		return amount.Of(n)
	}
	counts := c.name == "slots" || c.name == "gpus" || c.role == running
	number, sized, kind := s.notation.read(value.text, c.unit, counts)
	c.sized = c.sized || sized
	switch {
	case kind == aWord:
		s.report.Invalid(s.at(value), "not-a-number", "%s is not a number, but the column %s holds numbers. Write - for a value that is unknown.", phrase.Quote(value.text), phrase.Quote(c.text))
	case kind == negative && s.strict:
		s.report.Invalid(s.at(value), "negative", "%s in the column %s is negative. An amount is 0 or more.", phrase.Quote(value.text), phrase.Quote(c.text))
	case kind == negative:
		return 0 // LSF prints what is left of an overbooked resource this way
	case counts && kind == aNumber && (sized || number != amount.Of(number.Whole())) && number.Whole() < amount.MaxTasks && c.name != "gpus":
		s.report.Invalid(s.at(value), "not-a-number", "%s in the column %s is not a whole number of slots.", phrase.Quote(value.text), phrase.Quote(c.text))
	case kind == aGuess:
		s.report.Warn(s.at(value), "ambiguous-number", "%s is read as %s. If that is wrong, write it without a separator of thousands.",
			phrase.Quote(value.text), strings.ReplaceAll((number*amount.One/c.unit).String(), ",", ""))
		s.notation.sure = true
	}
	return number
}

func (s *sheet) code(c *column, attribute *cluster.Attribute, value string) int32 {
	switch {
	case c.name == cluster.Booleans:
		if isUnknown(value) {
			value = ""
		}
		return attribute.Code(strings.Join(strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" ,;()\r\n", r) }), " "))
	case c.role == status && (len(value) > 3 || value == "ok"):
	case isUnknown(value) || value == "UNKNOWN_" || value == "UNKNOWN_AUTO_DETECT":
		return 0
	}
	return attribute.Code(value)
}

// typeColumns settles the site's own columns and the notation, from a look at
// every row. Most values being numbers makes a column one of numbers.
func typeColumns(columns []column, delimiter byte, rows func(visit func([]cell))) notation {
	numeric := make([]int, len(columns))
	var points, commas int
	rows(func(cells []cell) {
		for i, c := range columns {
			if c.role != undecided && c.role != free && c.role != installed {
				continue
			}
			if _, isPlain := small(strings.TrimRight(cells[i].text, "KMGT")); isPlain {
				numeric[i]++
				continue
			}
			switch _, _, kind := (notation{}).read(cells[i].text, amount.One, false); kind {
			case nothing:
			case aWord:
				numeric[i]--
			default:
				numeric[i]++
				switch decimalSign(cells[i].text) {
				case '.':
					points++
				case ',':
					commas++
				}
			}
		}
	})
	for i := range columns {
		switch c := &columns[i]; {
		case c.role == undecided && numeric[i] >= 0:
			c.role = free
		case c.role == undecided, numeric[i] < 0 && c.role == installed && !cluster.IsNumber(c.name):
			c.role = text
			c.name, _, _ = normalised(c.text)
		}
	}
	if (points > 0) != (commas > 0) {
		return notation{decimalComma: commas > 0, sure: true}
	}
	// Spreadsheets use semicolons where the comma is the decimal sign. Tabs say nothing.
	return notation{decimalComma: delimiter == ';', sure: delimiter != ';' && delimiter != '\t'}
}

// has reports whether the sheet has a column.
func (s *sheet) has(r role, name string) bool {
	return slices.ContainsFunc(s.columns, func(c column) bool { return c.role == r && c.name == name })
}
