package policyfile

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// maxExpanded bounds a document's size once its aliases are expanded.
const maxExpanded = 16 << 20

// deepest bounds nesting. A policy needs five levels.
const deepest = 100

// document walks YAML nodes, and reports each value that is not what its key needs.
type document struct {
	text       string
	lineStarts []int
	report     *source.Report
	// last remembers a position, as columns count characters and one line may be long.
	last struct{ line, column, offset int }
}

// parse gives the root node, or nil.
func (d *document) parse() *yaml.Node {
	for offset := 0; offset < len(d.text); _, offset = source.LineEnd(d.text, offset) {
		d.lineStarts = append(d.lineStarts, offset)
	}
	if at := tooDeep(d.text); at >= 0 {
		d.report.Invalid(source.Range{Input: source.Policy, Start: at, End: at + 1}, "limit", "The policy is nested deeper than the limit of %d levels.", deepest)
		return nil
	}
	var root, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(d.text))
	if err := decoder.Decode(&root); err != nil && err.Error() != "EOF" {
		d.syntaxError(err)
		return nil
	}
	if err := decoder.Decode(&second); err == nil && len(second.Content) > 0 && second.Content[0].Tag != "!!null" {
		d.invalid(second.Content[0], "The policy is one YAML document, and a second starts here.")
	} else if err != nil && err.Error() != "EOF" {
		d.syntaxError(err)
	}
	if len(root.Content) == 0 {
		return nil
	}
	if expandedSize(&root, map[*yaml.Node]int{}, 0) > maxExpanded {
		d.report.Invalid(d.at(root.Content[0]), "limit", "With its aliases expanded, the policy is larger than the limit of 16 MiB, or it nests without end.")
		return nil
	}
	return root.Content[0]
}

// tooDeep finds where brackets or indents nest past the limit, or gives -1. It
// runs first because the YAML parser recurses, and WebAssembly's stack is small.
func tooDeep(text string) int {
	depth, lineStart, indenting := 0, 0, true
	for i := range len(text) {
		switch c := text[i]; c {
		case '\n', '\r':
			lineStart, indenting = i+1, true
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(0, depth-1)
		case '#':
			indenting = false
		default:
			if c != ' ' && c != '-' && c != '?' {
				if indenting && i-lineStart > 4*deepest {
					return i
				}
				indenting = false
			}
		}
		if depth > deepest {
			return i
		}
	}
	return -1
}

func (d *document) syntaxError(err error) {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if rest, located := strings.CutPrefix(message, "line "); located {
		number, after, _ := strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
		message = after
	}
	start := d.offset(line, 1)
	end, _ := source.LineEnd(d.text, start)
	d.report.Invalid(source.Range{Input: source.Policy, Start: start, End: end}, "bad-yaml", "The policy is not valid YAML at or just after this line: %s.", message)
}

// expandedSize measures without expanding: each anchor is measured once.
func expandedSize(n *yaml.Node, sizes map[*yaml.Node]int, depth int) int {
	if size, known := sizes[n]; known || depth > deepest {
		return max(size, (depth/(deepest+1))*(maxExpanded+1))
	}
	if n.Anchor != "" {
		sizes[n] = maxExpanded + 1 // stands if the node turns out to hold itself
	}
	size := 2 + len(n.Value)
	if n.Alias != nil {
		size = expandedSize(n.Alias, sizes, depth+1)
	}
	for _, child := range n.Content {
		size = min(size+expandedSize(child, sizes, depth+1), maxExpanded+1)
	}
	if n.Anchor != "" {
		sizes[n] = size
	}
	return size
}

func (d *document) offset(line, column int) int {
	if len(d.lineStarts) == 0 {
		return 0
	}
	at := &d.last
	if at.line != line || at.column > column {
		at.line, at.column, at.offset = line, 1, d.lineStarts[min(max(line, 1), len(d.lineStarts))-1]
	}
	for ; at.column < column && at.offset < len(d.text); at.column++ {
		_, size := utf8.DecodeRuneInString(d.text[at.offset:])
		at.offset += size
	}
	return at.offset
}

// textOf is a scalar, tied to its characters wherever it stands there unchanged.
func (d *document) textOf(n *yaml.Node) source.Text {
	start := d.offset(n.Line, n.Column)
	for skip := 0; skip < 2 && start+skip <= len(d.text) && n.Value != ""; skip++ {
		if strings.HasPrefix(d.text[start+skip:], n.Value) {
			return source.Verbatim(source.Policy, start+skip, n.Value)
		}
	}
	return source.Replacing(source.Range{Input: source.Policy, Start: start, End: min(start+1, len(d.text))}, n.Value)
}

func (d *document) at(n *yaml.Node) source.Range { return d.textOf(n).Whole() }

func (d *document) invalid(n *yaml.Node, format string, args ...any) *source.Remark {
	return d.report.Invalid(d.at(n), "policy", format, args...)
}

func resolved(n *yaml.Node) *yaml.Node {
	if n.Alias != nil {
		return n.Alias
	}
	return n
}

// pairs visits a mapping. Keys merged in with << yield to its own.
func (d *document) pairs(n *yaml.Node, what string, visit func(key, value *yaml.Node)) {
	d.mergedPairs(n, what, map[string]bool{}, visit)
}

func (d *document) mergedPairs(n *yaml.Node, what string, seen map[string]bool, visit func(key, value *yaml.Node)) {
	if n = resolved(n); n.Kind != yaml.MappingNode {
		if n.Tag != "!!null" {
			d.invalid(n, "%s must be a mapping, as in {key: value}.", phrase.Capital(what))
		}
		return
	}
	var merges []*yaml.Node
	own := map[string]bool{}
	for i := 0; i+1 < len(n.Content) && !d.report.Flooded(); i += 2 {
		key, value := resolved(n.Content[i]), resolved(n.Content[i+1])
		switch {
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			merges = append(merges, value.Content...)
		case key.Tag == "!!merge":
			merges = append(merges, value)
		case own[key.Value]:
			d.invalid(key, "The key %s stands twice in %s.", phrase.Quote(key.Value), what)
		case !seen[key.Value]:
			visit(key, value)
		}
		own[key.Value], seen[key.Value] = true, true
	}
	for _, merge := range merges {
		d.mergedPairs(merge, what, seen, visit)
	}
}

// keys maps each key of a mapping to what reads its value.
type keys map[string]func(*yaml.Node)

func (d *document) fields(n *yaml.Node, what string, known keys) {
	d.pairs(n, what, func(key, value *yaml.Node) {
		if read := known[key.Value]; read == nil {
			names := cluster.SortedKeys(known)
			remark := d.invalid(key, "%s is not a key of %s.", phrase.Quote(key.Value), what)
			if remark.Suggest(phrase.Nearest(key.Value, names)); remark.Replacement == nil {
				remark.Message += " It takes " + phrase.List(names, "and") + "."
			}
		} else if value.Tag != "!!null" {
			read(value)
		}
	})
}

// each visits a list. A lone value counts as a list of one.
func (d *document) each(n *yaml.Node, visit func(*yaml.Node)) {
	if n = resolved(n); n.Kind != yaml.SequenceNode && n.Tag != "!!null" {
		visit(n)
		return
	}
	for i := 0; i < len(n.Content) && !d.report.Flooded(); i++ {
		visit(resolved(n.Content[i]))
	}
}

func (d *document) word(n *yaml.Node) string {
	if n.Kind != yaml.ScalarNode || strings.TrimSpace(n.Value) == "" {
		d.invalid(n, "A name or a text is needed here.")
	}
	return strings.TrimSpace(n.Value)
}

// words reads a list of names. One entry may hold several, with blanks between.
func (d *document) words(n *yaml.Node) []string {
	list := []string{}
	d.each(n, func(item *yaml.Node) { list = append(list, strings.Fields(d.word(item))...) })
	return list
}

func (d *document) number(n *yaml.Node, least int) int {
	value, err := strconv.Atoi(n.Value)
	if err != nil || value < least || value > amount.MaxTasks {
		d.invalid(n, "A whole number from %s to %s is needed here, not %s.", phrase.Number(least), phrase.Number(amount.MaxTasks), phrase.Quote(n.Value))
		return max(least, 0)
	}
	return value
}

func (d *document) fraction(n *yaml.Node) float64 {
	value, err := strconv.ParseFloat(n.Value, 64)
	if err != nil || value < 0 || value > 1e18 || math.IsNaN(value) {
		d.invalid(n, "A number of 0 or more is needed here, not %s.", phrase.Quote(n.Value))
	}
	return value
}

func (d *document) flag(n *yaml.Node) bool {
	switch strings.ToLower(n.Value) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
	default:
		d.invalid(n, "This must be true or false, not %s.", phrase.Quote(n.Value))
	}
	return false
}

func (d *document) duration(n *yaml.Node, least int64) int64 {
	seconds, ok := phrase.ParseDuration(n.Value)
	if !ok || seconds < least {
		d.invalid(n, "%s is not a length of time. Write it with its unit, as in 90m, 48h or 30d.", phrase.Quote(n.Value))
	}
	return seconds
}
