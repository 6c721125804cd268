package paste

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// maxStrayLines bounds the lines of a text of tables that are in no block, as each is tried as every kind of header.
const maxStrayLines = 20_000

// Cutter finds where the blocks of a text start and end. It reads none of them.
//
// Under a prompt that names a command, all is that command's. Elsewhere a format claims a block by its header, and
// keeps every line that can be its own. Only what is left is tried as a person's table, and the rest is passed over.
type Cutter struct {
	*scan.Lines
	// Prompt is the one above the line at hand.
	Prompt Prompt
	// IsOutput is set when the text is exactly what one command printed, so that no line of it is a prompt.
	IsOutput bool

	splitter *Splitter
	text     *Text
	// section is nil until something stands under the prompt.
	section            *Section
	promptAt           source.Range
	blocks, strayLines int
	// afterPrompt is set until a line with any text has followed a prompt.
	afterPrompt bool
	// passingOver is set while the last block of the section is one that was passed over, and may grow.
	passingOver bool
}

// HoldsTables reports whether the text is meant for tables. The job and the policy mostly hold other things, in
// which a header must be beyond doubt.
func HoldsTables(input source.Input) bool {
	return input.Role() == source.Hosts || input.Role() == source.Workload
}

// AtStart reports that no command and no block, read or passed over, has come before.
func (c *Cutter) AtStart() bool { return c.Prompt.Line == "" && c.blocks == 0 }

// IsPrompt reports whether a line is a prompt, or the command of a format.
func (c *Cutter) IsPrompt(line scan.Line) bool {
	_, isPrompt := c.splitter.typed(line.Text)
	return isPrompt && !c.IsOutput
}

// StartsBlock tries the line just taken as the header of every format. That is too slow for each row of a table.
func (c *Cutter) StartsBlock(line scan.Line) bool {
	format, _ := c.detect(c.splitter.formats, line, FixedHeader, FreeHeader)
	return format != nil
}

// PlainlyStartsBlock is StartsBlock for a line that may well be a row: it tries only one that starts as a header does.
func (c *Cutter) PlainlyStartsBlock(line scan.Line) bool {
	format, _ := c.detect(c.splitter.byFirstWord[firstWord(line.Text)], line, FixedHeader, FreeHeader)
	return format != nil
}

// detect finds the first of some formats, of some kinds of header, whose block starts at a line.
func (c *Cutter) detect(formats []*Format, line scan.Line, kinds ...Header) (*Format, Claims) {
	for _, format := range formats {
		mayStandHere := slices.Contains(kinds, format.Header) && slices.Contains(format.In, c.Input.Role())
		if !mayStandHere || !c.Prompt.allows(format) {
			continue
		}
		if claims := format.Detect(c, line); claims != nil {
			return format, claims
		}
	}
	return nil, nil
}

func (c *Cutter) cut() {
	closings := c.findClosings()
	for !c.Done() {
		line := c.Next()
		if c.takeFile(line, closings) {
			continue
		}
		if !c.takeNote(line) && !c.takeBlock(line, FixedHeader, FreeHeader) && !c.takePrompt(line) {
			c.takeOther(line)
		}
	}
}

// takeBlock takes the block that starts at a line, if one does.
func (c *Cutter) takeBlock(first scan.Line, kinds ...Header) (taken bool) {
	formats := c.splitter.formats
	// What bsub answers is prose, however many commas it has.
	if !HoldsTables(c.Input) && (!c.afterPrompt || c.Prompt.Ran("bsub")) {
		formats = c.splitter.byFirstWord[firstWord(first.Text)]
	}
	format, claims := c.detect(formats, first, kinds...)
	if format == nil || format.Read == nil {
		return false
	}
	c.takeClaimed(claims, first)
	whole := source.Range{Input: c.Input, Start: first.Start, End: c.Offset}
	c.add(&Block{Format: format, First: c.Whole(first), Whole: whole})
	c.text.noteOutput(whole)
	// A command that complained and then printed its list has only been slow.
	c.section.Failure = nil
	c.afterPrompt, c.passingOver = false, false
	return true
}

// takeClaimed goes to the end of the last line that a block claims.
func (c *Cutter) takeClaimed(claims Claims, first scan.Line) {
	claims(first)
	end := c.Offset
	for foreign := 0; !c.Done() && foreign <= maxStrayLines; {
		line := c.Next()
		claim := claims(line)
		if claim != Own {
			claim = c.settle(claim, line)
		}
		if claim == Next {
			break
		}
		if claim != Foreign {
			end = c.Offset
		} else if line.Text != "" {
			foreign++
		}
	}
	if !c.Report.Failed() {
		c.Offset = end
	}
}

// settle decides on a line that its block is not sure of.
func (c *Cutter) settle(claim Claim, line scan.Line) Claim {
	switch {
	case claim == Next || scan.IsRule(line.Text):
		return claim
	case scan.IsEllipsis(line.Text):
		return Own
	case (isNote(line.Text) && !c.IsOutput) || c.IsPrompt(line) || c.fixedHeaderAt(line) != nil:
		return Next
	case c.Prompt.Known && !line.IsIndented() && failureIn(line.Text) != "":
		return Foreign
	case claim == Possible:
		return claim
	case scan.IsHeader(line.Text) || c.PlainlyStartsBlock(line) || (HoldsTables(c.Input) && c.StartsBlock(line)):
		return Next
	}
	return Foreign
}

// fixedHeaderAt finds the format of a header that a program prints, whatever the prompt above it.
func (c *Cutter) fixedHeaderAt(line scan.Line) *Format {
	formats := c.splitter.byFirstWord[firstWord(line.Text)]
	if formats == nil {
		return nil
	}
	anywhere := *c
	anywhere.Prompt.Known = false
	format, _ := anywhere.detect(formats, line, FixedHeader)
	return format
}

func (c *Cutter) takePrompt(line scan.Line) (taken bool) {
	typed, isPrompt := c.splitter.typed(line.Text)
	if !isPrompt || c.IsOutput {
		return false
	}
	c.countStray(line)
	c.begin(c.splitter.promptOf(typed), c.Whole(line))
	return true
}

// begin starts what stands under a prompt.
func (c *Cutter) begin(prompt Prompt, at source.Range) {
	c.Prompt, c.promptAt, c.section = prompt, at, nil
	c.afterPrompt, c.passingOver = true, false
}

// takeOther takes a line that starts no block with a header: the first of some bare rows, or one that is passed over.
func (c *Cutter) takeOther(line scan.Line) {
	c.countStray(line)
	text := strings.TrimSpace(line.Text)
	c.afterPrompt = c.afterPrompt && text == ""
	switch {
	case scan.IsRule(text) || (scan.IsComment(text) && !strings.HasPrefix(text, "#BSUB")):
	case c.Input.Role() == source.Hosts && c.takeBlock(line, NoHeader):
	case scan.IsEllipsis(text):
		c.text.Says.Hosts.Partial = true
	case c.takeFailure(line):
	case c.Input != source.Job || (c.Prompt.Known && (c.passingOver || c.isMisplaced(line))):
		// In the job text, all other lines are for the reader of submissions.
		c.passOver(line)
	}
}

// isMisplaced reports the header of one command's output under the prompt of another.
func (c *Cutter) isMisplaced(line scan.Line) bool {
	format := c.fixedHeaderAt(line)
	return format != nil && format.Read != nil
}

// passOver records a line that no format took. Such lines are one block up to the next prompt or block.
func (c *Cutter) passOver(line scan.Line) {
	at := c.Whole(line)
	if !c.passingOver {
		c.add(&Block{First: at, Whole: at, Summary: strings.TrimSpace(line.Text)})
		c.passingOver = true
	}
	block := c.section.Blocks[len(c.section.Blocks)-1]
	block.Whole = block.Whole.To(at)
	if block.Telling.Input == source.Nowhere && (HasWordsOfLSF(line.Text) || c.isMisplaced(line)) {
		block.Telling = at
	}
}

func (c *Cutter) add(block *Block) {
	section := c.currentSection()
	section.Blocks = append(section.Blocks, block)
	c.blocks++
	if most := c.Bounds.Blocks(); c.blocks > most {
		c.Report.Invalid(block.First, remarks.Limit,
			"The text has more than the limit of %s blocks. Run each command once, for the whole cluster.",
			phrase.Number(most))
		c.SkipRest()
	}
}

func (c *Cutter) currentSection() *Section {
	if c.section == nil {
		c.section = &Section{Prompt: c.Prompt, At: c.promptAt}
		c.text.Sections = append(c.text.Sections, c.section)
	}
	return c.section
}

// countStray counts a line that is in no block, and ends the cutting past the limit.
func (c *Cutter) countStray(line scan.Line) {
	if line.Text != "" {
		c.strayLines++
	}
	if c.strayLines > maxStrayLines && HoldsTables(c.Input) {
		c.Report.Invalid(c.Whole(line), remarks.Limit,
			"More than the limit of %s lines are not part of any table. Paste only the output that lists hosts.",
			phrase.Number(maxStrayLines))
		c.SkipRest()
	}
}
