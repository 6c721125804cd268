package main

import (
	"bytes"
	"fmt"
	"html"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var markdown goldmark.Markdown

func init() {
	markdown = goldmark.New(
		goldmark.WithExtensions(extension.Table),
		goldmark.WithParserOptions(parser.WithAutoHeadingID()),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(blocks{}, 100))),
	)
}

func parseMarkdown(source []byte) ast.Node { return markdown.Parser().Parse(text.NewReader(source)) }

func replaceNode(old, with ast.Node) { old.Parent().ReplaceChild(old.Parent(), old, with) }

// generated is a block that the build makes: a solved example, or a table from the code.
type generated struct {
	ast.BaseBlock
	example *solved
	// table is the source's document.
	table  ast.Node
	source []byte
}

var kindGenerated = ast.NewNodeKind("Generated")

func (g *generated) Kind() ast.NodeKind { return kindGenerated }

func (g *generated) Dump(source []byte, level int) { ast.DumpHelper(g, source, level, nil, nil) }

// blocks renders what differs from plain Markdown: anchors on headings, and
// frames that the keyboard can scroll around code and tables.
type blocks struct{}

func (blocks) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	register := func(kind ast.NodeKind, render func(node ast.Node, source []byte) (open, close string, err error)) {
		r.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			out, closing, err := render(node, source)
			if !entering {
				out = closing
			}
			if err == nil {
				_, err = w.WriteString(out)
			}
			return ast.WalkContinue, err
		})
	}
	register(kindGenerated, renderGenerated)
	register(ast.KindHeading, renderHeading)
	register(ast.KindFencedCodeBlock, func(node ast.Node, source []byte) (string, string, error) {
		code := strings.TrimSuffix(string(node.Lines().Value(source)), "\n")
		return `<div class="code"><pre tabindex="0"><code>` + html.EscapeString(code), "</code></pre></div>\n", nil
	})
	register(tables.KindTable, func(ast.Node, []byte) (string, string, error) {
		return `<div class="scrolls" tabindex="0"><table>`, "</table></div>\n", nil
	})
}

func renderGenerated(node ast.Node, _ []byte) (string, string, error) {
	made := node.(*generated)
	if made.example != nil {
		return made.example.html, "\n", nil
	}
	var out bytes.Buffer
	err := markdown.Renderer().Render(&out, made.source, made.table)
	return out.String(), "", err
}

func renderHeading(node ast.Node, _ []byte) (string, string, error) {
	level := node.(*ast.Heading).Level
	id, _ := node.AttributeString("id")
	closing := fmt.Sprintf("</h%d>\n", level)
	if level > 1 {
		closing = fmt.Sprintf(`<a class="anchor" href="#%s" aria-label="Link to this section">#</a>`, id) + closing
	}
	return fmt.Sprintf(`<h%d id="%s">`, level, id), closing, nil
}

func nodesOf[T ast.Node](root ast.Node) (found []T) {
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker never fails
		if each, ok := node.(T); ok && entering {
			found = append(found, each)
		}
		return ast.WalkContinue, nil
	})
	return found
}

// plainText is the words under a node.
func plainText(root ast.Node, source []byte) string {
	var out strings.Builder
	for _, node := range nodesOf[ast.Node](root) {
		if node.Type() == ast.TypeBlock {
			out.WriteByte(' ')
		}
		switch node := node.(type) {
		case *ast.Text:
			out.Write(node.Value(source))
			if node.SoftLineBreak() {
				out.WriteByte(' ')
			}
		case *generated:
			if node.example != nil {
				out.WriteString(node.example.Example.Title + ". ")
			}
			if node.example != nil && node.example.isAboutOneJob() {
				out.WriteString(node.example.result.Summary)
			}
		}
	}
	return strings.Join(strings.Fields(out.String()), " ")
}
