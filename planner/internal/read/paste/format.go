// Package paste is the one splitter. It cuts any pasted text into blocks, has each block read by the format that knows it,
// and gathers what they say in a Site. It knows no format itself: package read has the list.
package paste

import (
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Format is one kind of block that can be pasted.
type Format struct {
	Name string
	// Command prints it, and is empty for what people write. The name of its program marks a line as a prompt.
	Command string
	// Captured puts Command in the line that prints all that the planner can use.
	Captured bool
	// Fallback is what a capture runs where a cluster does not know Command. Unchecked names the rules that are missing without either.
	Fallback, Unchecked string
	// OtherPrograms mark a line as a prompt too.
	OtherPrograms []string
	// Gives tells the manual's reader what is learnt from it.
	Gives string
	// In lists the texts in which the format is looked for.
	In []source.Input
	// IsRules is set for all but hosts, jobs and the policy, which have limits of their own. Rules are bounded by their length.
	IsRules bool

	Header Header
	// FirstWords are the words, in lower case, that its header commonly starts with. Between the rows of another block,
	// only a line that starts with one is given to Detect, which keeps the reading of rows fast.
	FirstWords []string
	// Detect reports whether a block starts at the line just taken. It takes no further line.
	Detect func(r *Reader, first scan.Line) bool
	// Read takes the rest of the block, and adds what it says to r.Site. Without it, the line only ends the block above.
	Read func(r *Reader, first scan.Line)
	// Write writes its part of a Site so that Read gives it back. It is nil if another format writes the same facts.
	Write func(w *Writer)
	// WrittenTo is the text that Write writes to.
	WrittenTo source.Input
}

// Header says how surely the first line of a block shows its format. The surer formats are tried first.
type Header uint8

// The kinds of header.
const (
	// FixedHeader is one that a program prints.
	FixedHeader Header = iota
	// FreeHeader is one that a person chooses.
	FreeHeader
	// NoHeader is for bare rows. They are looked for only outside other blocks, and never end one.
	NoHeader
)

// AnyText is for a format that is read wherever it stands.
var AnyText = []source.Input{source.Job, source.Hosts, source.Policy, source.Workload}

// HostText is for a format that is too bare to be told from other text anywhere else.
var HostText = []source.Input{source.Hosts}
