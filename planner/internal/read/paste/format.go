// Package paste is the one splitter. It cuts a pasted text into blocks, and only then has each block read, alone, by
// the format that owns it. The result is a Text, which does not change; Merge makes one Site of several.
//
// It knows no format itself: package read has the list.
package paste

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Format is one kind of block that can be pasted.
type Format struct {
	Name string
	// Command prints it, and is empty for what people write.
	Command string
	// Programs are those that print it besides Command's. Under a prompt, only the formats of its programs are tried.
	Programs []string
	// Flags tell its command from others of the same program.
	Flags []string
	// Shows names what is not known if its command fails. It is empty where a job that needs it finds the gap itself.
	Shows string
	// Gives tells the manual's reader what is learnt from it.
	Gives string
	// In lists the texts in which the format is looked for.
	In []source.Input
	// IsRules is set for all but hosts, jobs and the policy, which have limits of their own.
	IsRules bool

	Header Header
	// FirstWords are the words, in lower case, that its header starts with. Where most lines are no header, only one
	// that starts so is given to Detect.
	FirstWords []string
	// ClosesFile is a line after which all above it in its file is known to be the format's, or "".
	ClosesFile string
	// Detect gives nil unless a block starts at the line just taken. It takes no further line.
	Detect func(c *Cutter, first scan.Line) Claims
	// Read reads a block from its first line, which has been taken. Without it, that line only ends the block above.
	Read func(r *Reader, first scan.Line)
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

// Claims tells of each line of a block in turn, the first included, whether it is the block's.
// It may take further lines from the Cutter, which then belong to the block whatever they look like.
type Claims func(line scan.Line) Claim

// Claim is how a line stands to the block above it.
type Claim uint8

// The claims.
const (
	// Own is a line that nothing else can be, such as a row.
	Own Claim = iota
	// Possible is the block's, unless it is a prompt or a header that a program prints.
	Possible
	// Foreign is not of the format. It stays in the block only as chatter between lines that are.
	Foreign
	// Next starts something else, so the block ends above it.
	Next
)

// OneLine is the Claims of a block that has only its first line.
func OneLine(first scan.Line) Claims {
	return func(line scan.Line) Claim {
		if line == first {
			return Own
		}
		return Next
	}
}

// AnyText is for a format that is read wherever it stands.
var AnyText = []source.Input{source.Job, source.Hosts, source.Policy, source.Workload}

// HostText is for a format that is too bare to be told from other text anywhere else.
var HostText = []source.Input{source.Hosts}

func (f *Format) isPrintedBy(program string) bool {
	return program == programOf(f.Command) || slices.Contains(f.Programs, program)
}

// Splitter is a list of formats, indexed.
type Splitter struct {
	// formats has the surer headers first.
	formats     []*Format
	byFirstWord map[string][]*Format
	programs    map[string]bool
}

// NewSplitter indexes some formats. Of two with the same kind of header that would both take a line, the earlier does.
func NewSplitter(formats ...*Format) *Splitter {
	s := &Splitter{formats: slices.Clone(formats), byFirstWord: map[string][]*Format{}, programs: map[string]bool{}}
	slices.SortStableFunc(s.formats, func(a, b *Format) int { return cmp.Compare(a.Header, b.Header) })
	for _, format := range s.formats {
		for _, word := range format.FirstWords {
			s.byFirstWord[firstWord(word)] = append(s.byFirstWord[firstWord(word)], format)
		}
		for _, program := range format.Programs {
			s.programs[program] = true
		}
		if format.Command != "" {
			s.programs[programOf(format.Command)] = true
		}
	}
	return s
}

// formatOf is the format that a command prints, or nil: the one that its flags ask for, or else its program's first.
func (s *Splitter) formatOf(command Command) (usual *Format) {
	for _, format := range s.formats {
		switch {
		case format.Command == "" || !format.isPrintedBy(command.Program()):
		case slices.ContainsFunc(format.Flags, command.Has):
			return format
		case usual == nil:
			usual = format
		}
	}
	return usual
}

// firstWord is a line's first word in lower case, cut where it grows longer than any that a header starts with.
func firstWord(text string) string {
	const longest = 12
	text = strings.TrimLeft(text, " \t|\"")
	word := text[:min(len(text), longest)]
	if strings.HasPrefix(word, "TERM_") {
		// LSF has many reasons for ending a job, and adds more.
		return "term_"
	}
	if end := strings.IndexAny(word, " \t,;|\"=:^"); end >= 0 {
		word = word[:end]
	}
	return strings.ToLower(word)
}
