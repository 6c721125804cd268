package paste

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Bounds on one text. Each table is joined to all hosts, and a job may be tried in each queue.
const (
	maxTables = 200
	MaxQueues = 1000
)

// Text is one pasted text, cut and read. It does not change, and may be merged into any number of sites.
type Text struct {
	Input source.Input
	Value string
	// Sections has those with anything under their prompt.
	Sections []*Section
	// Says and Report are what belongs to no block.
	Says   Contents
	Report source.Report
	// Output lists the stretches of a job text that are output, and so no part of a submission.
	Output []source.Range

	// unended is the first line of a capture whose last has not come.
	unended source.Range
}

// Section is a prompt, and all that stands under it. The first of a text may have no prompt.
type Section struct {
	Prompt  Prompt
	At      source.Range
	Blocks  []*Block
	Failure *Failure
	// Missed lists the commands that the failure is about.
	Missed []Missed
}

// Block is a run of lines with one owner.
type Block struct {
	// Format is nil for a block that was passed over.
	Format *Format
	// First is its first line, and Whole all its lines.
	First, Whole source.Range
	// Summary tells a person what it held. Of a block that was passed over, it is the first line.
	Summary string
	// FromLSF is set on the output of a command, and on a configuration file.
	FromLSF bool
	// Telling is the first line of a block that was passed over which holds LSF's words, or points at nothing.
	Telling source.Range

	// Says is what it tells of the cluster, and Report has its own faults. Says is nil if it was passed over.
	Says   *Contents
	Report source.Report
	// kept lists the lines that planning needs.
	kept []keptLines
}

// IsRead reports whether a format took the block.
func (b *Block) IsRead() bool { return b.Format != nil }

func (s *Section) isPassedOver() bool {
	return s.Blocks != nil && !slices.ContainsFunc(s.Blocks, (*Block).IsRead)
}

// Blocks lists every block of the text, read or passed over.
func (t *Text) Blocks() (blocks []*Block) {
	for _, section := range t.Sections {
		blocks = append(blocks, section.Blocks...)
	}
	return blocks
}

// Failure is the first of any command in the text, or nil.
func (t *Text) Failure() *Failure {
	for _, section := range t.Sections {
		if section.Missed != nil {
			return &section.Missed[0].Failure
		}
	}
	return nil
}

// Read cuts a text into blocks, and reads each.
func (s *Splitter) Read(input source.Input, value string, bounds source.Bounds) *Text {
	c := s.newCutter(input, value, bounds)
	if c.checkText() {
		c.cut()
		c.closeCapture()
	}
	s.readBlocks(c)
	return c.text
}

// ReadOutput reads exactly what one command printed. Nothing in it can pass for a prompt, or for another's output.
func (s *Splitter) ReadOutput(command, output string) *Text {
	c := s.newCutter(source.Hosts.InCluster(), output, source.Bounds{})
	c.IsOutput = true
	c.begin(s.promptOf(command), source.Range{})
	c.currentSection()
	c.cut()
	if !strings.HasSuffix(output, "\n") && !strings.HasSuffix(output, "}") {
		c.section.Failure = &Failure{Why: CutShort}
	} else if c.section.Failure == nil && !slices.ContainsFunc(c.section.Blocks, (*Block).IsRead) {
		c.section.Failure = &Failure{Why: NotUnderstood}
	}
	s.readBlocks(c)
	if c.Report.Failed() {
		return s.Failed(command, Failure{Why: "its output is past a limit of spanplan's"})
	}
	return c.text
}

// Failed stands for a command that printed nothing of use.
func (s *Splitter) Failed(command string, failure Failure) *Text {
	section := &Section{Prompt: s.promptOf(command), Failure: &failure}
	section.Missed = s.missed(section)
	return &Text{Sections: []*Section{section}}
}

func (s *Splitter) newCutter(input source.Input, value string, bounds source.Bounds) *Cutter {
	text := &Text{Input: input, Value: value}
	c := &Cutter{Lines: scan.New(input, value, &text.Report), splitter: s, text: text}
	c.Bounds = bounds
	return c
}

func (c *Cutter) checkText() (readable bool) {
	at := source.Range{Input: c.Input}
	if HoldsTables(c.Input) && strings.ContainsRune(c.Raw[:min(len(c.Raw), 4096)], 0) {
		c.Report.Invalid(at, remarks.Binary,
			"This is not text. Save a spreadsheet as CSV, and unpack an archive first.")
		return false
	}
	most := c.Bounds.Lines(c.Input)
	if (HoldsTables(c.Input) || c.Bounds.Little) && max(strings.Count(c.Raw, "\n"), strings.Count(c.Raw, "\r")) > most {
		c.Report.Invalid(at, remarks.Limit, "The text has more than the limit of %s lines.", phrase.Number(most))
		return false
	}
	return true
}

func (t *Text) noteOutput(at source.Range) {
	last := len(t.Output) - 1
	switch {
	case t.Input != source.Job:
	case last >= 0 && t.Output[last].End == at.Start:
		t.Output[last].End = at.End
	default:
		t.Output = append(t.Output, at)
	}
}

// readBlocks reads what was cut, up to any limit. A text past one has no blocks.
func (s *Splitter) readBlocks(c *Cutter) {
	text := c.text
	CheckSizeOfRules(text.Blocks(), c.Bounds, &text.Report)
	used := &usage{bounds: c.Bounds, report: &text.Report}
	for _, section := range text.Sections {
		for _, block := range section.Blocks {
			if block.IsRead() && !text.Report.Failed() {
				readBlock(c, section, block, used)
				used.add(block)
			}
		}
		section.Missed = append(section.Missed, s.missed(section)...)
	}
	if text.Report.Failed() {
		text.Sections = nil
	}
}

// usage is how much of its limits a text has used so far.
type usage struct {
	bounds                      source.Bounds
	report                      *source.Report
	tables, cells, queues, jobs int
}

// CheckSizeOfRules refuses rules past their limit: those of a text before they are read, and those of all together.
func CheckSizeOfRules(blocks []*Block, bounds source.Bounds, report *source.Report) {
	size := 0
	for _, block := range blocks {
		if block.IsRead() && block.Format.IsRules {
			size += block.Whole.End - block.Whole.Start
		}
		if most := bounds.RuleText(); size > most {
			report.Invalid(block.First, remarks.Limit,
				"The groups, queues, users and limits are larger than the limit of %s.", source.SizeText(most))
			return
		}
	}
}

func (u *usage) add(block *Block) {
	if block.Says == nil {
		return
	}
	u.tables += block.Says.Hosts.Len()
	u.cells = block.Says.Hosts.Cells
	u.queues += len(block.Says.Queues)
	u.jobs += len(block.Says.Jobs)
	switch {
	case u.queues > MaxQueues:
		u.report.Invalid(block.First, remarks.Limit,
			"The text has more than the limit of %s queues.", phrase.Number(MaxQueues))
	case u.tables > maxTables:
		u.report.Invalid(block.First, remarks.Limit,
			"The text has more than the limit of %d tables. Run each command once, for all hosts.", maxTables)
	}
}
