package main

import (
	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
)

// checkAccessible finds the barriers that a page's Markdown can put up. All others
// come from the templates and the views, which the browser tests check with axe.
func (m *manual) checkAccessible(p *page) {
	level := 0
	for _, node := range nodesOf[ast.Node](p.document) {
		needsWords := false
		switch node := node.(type) {
		case *ast.Heading:
			if node.Level > level+1 {
				m.fault(p, offsetOf(node), "this heading skips a level")
			}
			level = node.Level
			needsWords = true
		case *ast.Link, *ast.Image:
			needsWords = true
		case *tables.TableCell:
			needsWords = node.Parent().Kind() == tables.KindTableHeader
		}
		if needsWords && plainText(node, p.source) == "" {
			m.fault(p, offsetOf(node), "every heading, column, link and image needs words, for a screen reader")
		}
	}
}

// offsetOf is where the block around a node starts in the source.
func offsetOf(node ast.Node) int {
	for ; node != nil; node = node.Parent() {
		if node.Type() == ast.TypeBlock && node.Lines().Len() > 0 {
			return node.Lines().At(0).Start
		}
	}
	return 0
}
