package policyfile

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// document is a YAML text. It ties nodes to their places in it, and reports faults there.
type document struct {
	text string
	// origin is where the text stands.
	origin     source.Range
	lineStarts []int
	bounds     source.Bounds
	report     *source.Report
	// last is the position looked up last.
	// Columns count characters, and one line may be long, so a search goes on from there.
	last position
}

type position struct{ line, column, offset int }

// parse gives the root node, or nil.
func (d *document) parse() *yaml.Node {
	text := d.text
	most := d.bounds.PolicyText()
	if len(text) > most {
		d.report.Invalid(d.origin.Before(), remarks.Limit,
			"The policy is larger than the limit of %s.", source.SizeText(most))
		return nil
	}
	for start := 0; start < len(text); {
		d.lineStarts = append(d.lineStarts, start)
		_, start = source.LineEnd(text, start)
	}
	if offset, found := findTooDeep(text); found {
		at := d.place(offset, offset+1)
		d.report.Invalid(at, remarks.Limit, "The policy is nested deeper than the limit of %d levels.", maxDepth)
		return nil
	}
	if d.checkSpaces() {
		return nil
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	first := d.nextDocument(decoder)
	if first == nil {
		return nil
	}
	second := d.nextDocument(decoder)
	if second != nil && second.Content[0].Tag != nullTag {
		d.invalid(second.Content[0], "The policy is one YAML document, and a second starts here.")
	}
	root := first.Content[0]
	if expandedSize(first, map[*yaml.Node]int{}, 0) > expansion*most {
		d.report.Invalid(d.at(root), remarks.Limit,
			"With its aliases expanded, the policy is larger than the limit of %s, or it nests without end.",
			source.SizeText(expansion*most))
		return nil
	}
	return root
}

// nextDocument gives a node with one child, or nil at the end and after an error.
func (d *document) nextDocument(decoder *yaml.Decoder) *yaml.Node {
	var node yaml.Node
	err := decoder.Decode(&node)
	if err != nil && !errors.Is(err, io.EOF) && !d.checkTabs() {
		d.syntaxError(err)
	}
	if err != nil || len(node.Content) == 0 {
		return nil
	}
	return &node
}

// syntaxError takes the line from the library's message, "yaml: line 3: …", which is the only place that has it.
func (d *document) syntaxError(err error) {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	line := 1
	if rest, located := strings.CutPrefix(message, "line "); located {
		var number string
		number, message, _ = strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
	}
	start := d.offset(line, 1)
	end, _ := source.LineEnd(d.text, start)
	at := d.place(start, end)
	d.report.Invalid(at, remarks.BadYAML, "The policy is not valid YAML at or just after this line: %s.", message)
}

func (d *document) offset(line, column int) int {
	if len(d.lineStarts) == 0 {
		return 0
	}
	if d.last.line != line || d.last.column > column {
		index := min(max(line, 1), len(d.lineStarts)) - 1
		d.last = position{line: line, column: 1, offset: d.lineStarts[index]}
	}
	for d.last.column < column && d.last.offset < len(d.text) {
		_, size := utf8.DecodeRuneInString(d.text[d.last.offset:])
		d.last.offset += size
		d.last.column++
	}
	return d.last.offset
}

// textOf is a scalar, tied to its characters if it stands in the text unchanged, bare or after a quote.
// One that is folded or has escapes is tied to where it starts.
func (d *document) textOf(n *yaml.Node) source.Text {
	start := d.offset(n.Line, n.Column)
	second := min(start+1, len(d.text))
	for _, offset := range []int{start, second} {
		if n.Value != "" && strings.HasPrefix(d.text[offset:], n.Value) {
			return source.Verbatim(d.origin.Input, d.origin.Start+offset, n.Value)
		}
	}
	return source.Replacing(d.place(start, second), n.Value)
}

func (d *document) at(n *yaml.Node) source.Range { return d.textOf(n).Whole() }

func (d *document) invalid(n *yaml.Node, format string, args ...any) *source.Remark {
	return d.report.Invalid(d.at(n), remarks.Policy, format, args...)
}

func (d *document) place(start, end int) source.Range {
	return source.Range{Input: d.origin.Input, Start: d.origin.Start + start, End: d.origin.Start + end}
}
