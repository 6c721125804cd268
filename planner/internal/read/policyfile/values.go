package policyfile

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

const (
	nullTag  = "!!null"
	mergeTag = "!!merge"
)

// resolved is the node that an alias stands for.
func resolved(n *yaml.Node) *yaml.Node {
	if n.Alias != nil {
		return n.Alias
	}
	return n
}

// pairs visits a mapping, which messages call what. Keys merged in with << yield to its own.
func (d *document) pairs(n *yaml.Node, what string, visit func(key, value *yaml.Node)) {
	d.unseenPairs(n, what, map[string]bool{}, visit)
}

func (d *document) unseenPairs(n *yaml.Node, what string, seen map[string]bool, visit func(key, value *yaml.Node)) {
	n = resolved(n)
	if n.Kind != yaml.MappingNode {
		if n.Tag != nullTag {
			d.invalid(n, "%s must be a mapping, as in {key: value}.", phrase.Capital(what))
		}
		return
	}
	var merged []*yaml.Node
	own := map[string]bool{}
	for i := 0; i+1 < len(n.Content) && !d.report.Flooded(); i += 2 {
		key := resolved(n.Content[i])
		value := resolved(n.Content[i+1])
		switch {
		case key.Tag == mergeTag && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Tag == mergeTag:
			merged = append(merged, value)
		case own[key.Value]:
			d.invalid(key, "The key %s stands twice in %s.", phrase.Quote(key.Value), what)
		case !seen[key.Value]:
			visit(key, value)
		}
		own[key.Value] = true
		seen[key.Value] = true
	}
	for _, mapping := range merged {
		d.unseenPairs(mapping, what, seen, visit)
	}
}

// keys maps each key of a mapping to what reads its value.
type keys map[string]func(*yaml.Node)

// fields reads a mapping that may have only the known keys. One without a value counts as left out.
func (d *document) fields(n *yaml.Node, what string, known keys) {
	d.pairs(n, what, func(key, value *yaml.Node) {
		read := known[key.Value]
		switch {
		case read == nil:
			d.unknownKey(key, what, known)
		case value.Tag != nullTag:
			read(value)
		}
	})
}

func (d *document) unknownKey(key *yaml.Node, what string, known keys) {
	names := slices.Sorted(maps.Keys(known))
	remark := d.invalid(key, "%s is not a key of %s.", phrase.Quote(key.Value), what)
	if nearest := phrase.Nearest(key.Value, names); nearest != "" {
		remark.Suggest(nearest)
	} else {
		remark.Message += " It takes " + phrase.List(names, "and") + "."
	}
}

// each visits a list. A lone value counts as a list of one.
func (d *document) each(n *yaml.Node, visit func(*yaml.Node)) {
	n = resolved(n)
	if n.Kind != yaml.SequenceNode && n.Tag != nullTag {
		visit(n)
		return
	}
	for _, item := range n.Content {
		if d.report.Flooded() {
			return
		}
		visit(resolved(item))
	}
}

func (d *document) word(n *yaml.Node) string {
	word := strings.TrimSpace(n.Value)
	if n.Kind != yaml.ScalarNode || word == "" {
		d.invalid(n, "A name or a text is needed here.")
	}
	return word
}

// words reads a list of names. One entry may hold several, with blanks between.
func (d *document) words(n *yaml.Node) []string {
	list := []string{}
	d.each(n, func(item *yaml.Node) {
		names := strings.Fields(d.word(item))
		list = append(list, names...)
	})
	return list
}

func (d *document) number(n *yaml.Node, least int) int {
	value, err := strconv.Atoi(n.Value)
	if err != nil || value < least || value > amount.MaxTasks {
		d.invalid(n, "A whole number from %s to %s is needed here, not %s.",
			phrase.Number(least), phrase.Number(amount.MaxTasks), phrase.Quote(n.Value))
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
		return false
	}
	d.invalid(n, "This must be true or false, not %s.", phrase.Quote(n.Value))
	return false
}

// duration is in seconds.
func (d *document) duration(n *yaml.Node, least clock.Seconds) clock.Seconds {
	seconds, ok := clock.Parse(n.Value)
	if !ok || seconds < least {
		d.invalid(n, "%s is not a length of time. Write it with its unit, as in 90m, 48h or 30d.",
			phrase.Quote(n.Value))
	}
	return seconds
}
