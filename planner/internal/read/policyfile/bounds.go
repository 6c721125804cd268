package policyfile

import (
	"github.com/spanplan/spanplan/planner/internal/source"
	"go.yaml.in/yaml/v3"
)

const (
	// expansion is how many times the limit on its text a document may be once its aliases are expanded.
	expansion   = 16
	maxExpanded = expansion * source.MaxPolicy
	// maxDepth bounds nesting. A policy needs five levels.
	maxDepth = 100
	// maxIndent stands for maxDepth in a document without brackets.
	maxIndent = 4 * maxDepth
)

// findTooDeep finds where brackets or indents nest past the limit.
// It runs first because the YAML parser recurses, and WebAssembly's stack is small.
func findTooDeep(text string) (offset int, found bool) {
	brackets := 0
	lineStart := 0
	indenting := true
	for i := range len(text) {
		switch text[i] {
		case '\n', '\r':
			lineStart = i + 1
			indenting = true
		case '[', '{':
			brackets++
			if brackets > maxDepth {
				return i, true
			}
		case ']', '}':
			brackets = max(0, brackets-1)
		case ' ', '-', '?':
			// "- - - x" nests as an indent does.
		case '#':
			indenting = false
		default:
			if indenting && i-lineStart > maxIndent {
				return i, true
			}
			indenting = false
		}
	}
	return 0, false
}

// expandedSize measures a node, up to just past maxExpanded, without expanding it: anchors holds each anchor's size.
func expandedSize(n *yaml.Node, anchors map[*yaml.Node]int, depth int) int {
	const tooLarge = maxExpanded + 1
	if depth > maxDepth {
		return tooLarge
	}
	if size, known := anchors[n]; known {
		return size
	}
	if n.Anchor != "" {
		anchors[n] = tooLarge // stands if the node turns out to hold itself
	}
	size := len(n.Value) + len(", ")
	if n.Alias != nil {
		size = expandedSize(n.Alias, anchors, depth+1)
	}
	for _, child := range n.Content {
		size += expandedSize(child, anchors, depth+1)
		size = min(size, tooLarge)
	}
	if n.Anchor != "" {
		anchors[n] = size
	}
	return size
}
