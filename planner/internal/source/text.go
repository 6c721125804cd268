// Package source ties what was read to the characters it was read from, and
// collects the diagnostics that point at them.
package source

import (
	"sort"
	"strings"
)

// Input names one of the pasted texts.
type Input uint8

// The inputs. Nowhere is the zero value, so that a zero Range points at nothing.
const (
	Nowhere Input = iota
	Job
	Hosts
	Policy
	Workload
	Changes
	Settings
)

// ofCluster marks a text that is a part of the cluster file.
const ofCluster Input = 8

// Inputs is one more than the largest Input.
const Inputs = 2 * ofCluster

// InCluster is the text of the cluster file that has the same role.
func (i Input) InCluster() Input { return i | ofCluster }

// IsInCluster reports whether the text is a part of the cluster file.
func (i Input) IsInCluster() bool { return i&ofCluster != 0 }

// Role is what the text is for, whether the user or the cluster file gives it.
func (i Input) Role() Input { return i &^ ofCluster }

func (i Input) String() string {
	if i.IsInCluster() {
		return "cluster"
	}
	return [...]string{"", "job", "hosts", "policy", "workload", "changes", "settings"}[i]
}

// Range is a run of bytes in an input.
type Range struct {
	Input      Input
	Start, End int
}

// To is the range from the start of r to the end of other.
func (r Range) To(other Range) Range { return Range{r.Input, r.Start, max(r.Start, other.End)} }

// Before is the empty range at the start of r.
func (r Range) Before() Range { return Range{r.Input, r.Start, r.Start} }

// After is the empty range at the end of r.
func (r Range) After() Range { return Range{r.Input, r.End, r.End} }

// Or is r, or else fallback when r points at nothing.
func (r Range) Or(fallback Range) Range {
	if r.Input == Nowhere {
		return fallback
	}
	return r
}

// Text is a string that remembers where each of its bytes came from, through
// unquoting, unwrapping and repairs.
type Text struct {
	Value  string
	pieces []piece
	// skip is the number of bytes that Slice has dropped from the front.
	skip int
}

// A piece is a stretch of a Text, and where it came from. If the two are equally
// long, they match byte for byte. If not, as for the & that was read from &amp;,
// each byte of the piece stands for the whole origin.
type piece struct {
	offset, length int
	origin         Range
}

// Verbatim is a text that stands unchanged in an input, from start on.
func Verbatim(input Input, start int, value string) Text {
	return Replacing(Range{input, start, start + len(value)}, value)
}

// Replacing is a text that stands for the range at, whatever its own length.
func Replacing(at Range, value string) Text {
	return Text{Value: value, pieces: []piece{{length: len(value), origin: at}}}
}

// Slice is the bytes from start to end.
func (t Text) Slice(start, end int) Text {
	return Text{Value: t.Value[start:end], pieces: t.pieces, skip: t.skip + start}
}

// From is the bytes from start on.
func (t Text) From(start int) Text { return t.Slice(start, len(t.Value)) }

// Trim drops the blanks at both ends.
func (t Text) Trim() Text {
	const blanks = " \t\r\n"
	rest := strings.TrimLeft(t.Value, blanks)
	start := len(t.Value) - len(rest)
	length := len(strings.TrimRight(rest, blanks))
	return t.Slice(start, start+length)
}

// Whole is where all of t came from.
func (t Text) Whole() Range { return t.Range(0, len(t.Value)) }

// Range is where the bytes from start to end came from.
func (t Text) Range(start, end int) Range {
	switch {
	case len(t.pieces) == 0:
		return Range{}
	case end > start:
		return t.origin(start).To(t.origin(end - 1))
	case start > 0:
		return t.origin(start - 1).After()
	}
	return t.origin(0).Before()
}

// origin is where the byte at offset came from.
func (t Text) origin(offset int) Range {
	offset += t.skip
	p := t.pieces[t.pieceAt(offset)]
	if p.length != p.origin.End-p.origin.Start {
		return p.origin
	}
	start := min(p.origin.Start+offset-p.offset, p.origin.End)
	end := min(start+1, p.origin.End)
	return Range{p.origin.Input, start, end}
}

func (t Text) pieceAt(offset int) int {
	next := sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].offset > offset })
	return max(0, next-1)
}

// Builder assembles a Text.
type Builder struct {
	value  strings.Builder
	pieces []piece
}

// Put appends value, which stands for the range at.
func (b *Builder) Put(value string, at Range) {
	b.pieces = append(b.pieces, piece{b.value.Len(), len(value), at})
	b.value.WriteString(value)
}

// Add appends t, keeping its origins.
func (b *Builder) Add(t Text) {
	for start := 0; start < len(t.Value); {
		end := len(t.Value)
		if len(t.pieces) > 0 {
			p := t.pieces[t.pieceAt(start+t.skip)]
			end = min(end, p.offset+p.length-t.skip)
		}
		b.Put(t.Value[start:end], t.Range(start, end))
		start = end
	}
}

// Text is what was assembled.
func (b *Builder) Text() Text { return Text{Value: b.value.String(), pieces: b.pieces} }
