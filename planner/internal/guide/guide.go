// Package guide finds the scenarios in a Markdown text.
package guide

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Block is a fenced block tagged plan.
type Block struct {
	// Line is that of its opening fence, from 1.
	Line int
	Body []byte
}

// FileName is the file that a block of one line names, or "" for a block that holds its scenario.
func (b Block) FileName() string {
	name := strings.TrimSpace(string(b.Body))
	if strings.Contains(name, "\n") {
		return ""
	}
	return name
}

// Blocks lists them in order, those inside lists and quotations too.
func Blocks(markdown []byte) (blocks []Block) {
	document := goldmark.DefaultParser().Parse(text.NewReader(markdown))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker never fails
		if code, ok := node.(*ast.FencedCodeBlock); ok && entering && string(code.Language(markdown)) == "plan" {
			line := 1 + bytes.Count(markdown[:code.Info.Segment.Start], []byte("\n"))
			blocks = append(blocks, Block{line, code.Lines().Value(markdown)})
		}
		return ast.WalkContinue, nil
	})
	return blocks
}
