package main

import (
	"bytes"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// contentsFile is the manual's front page. Its headings and links give the navigation.
const contentsFile = "content/index.md"

// reference is what the manual takes from the code.
type reference struct {
	// Tables holds Markdown, by the name that a `reference` block gives.
	Tables map[string]string
	// Links are the pages that hover help points to.
	Links []string
}

type page struct {
	Title, Address string
	Body           template.HTML
	Sections       []section

	file     string
	source   []byte
	document ast.Node
	examples []*solved
}

// section is the text under one heading.
type section struct {
	Heading, Anchor, Text string
	level                 int
}

type chapter struct {
	Name  string
	Pages []*page
}

type manual struct {
	project   fs.FS
	reference reference
	// pages are in reading order, and byFile finds them.
	pages    []*page
	byFile   map[string]*page
	chapters []chapter
	faults   []error
}

// readManual reads content/, verifies its examples and checks its links. Every
// fault names its file and line.
func readManual(project fs.FS, ref reference) (*manual, error) {
	m := &manual{project: project, reference: ref, byFile: map[string]*page{}}
	files, _ := fs.Glob(project, "content/*.md") // the pattern is valid
	for _, file := range files {
		source, err := fs.ReadFile(project, file)
		if err != nil {
			return nil, err
		}
		p := &page{file: file, source: source, document: markdown.Parser().Parse(text.NewReader(source))}
		p.Address = strings.Replace("manual/"+strings.TrimSuffix(path.Base(file), ".md")+"/", "/index/", "/", 1)
		m.byFile[file] = p
		m.expandBlocks(p)
		m.outline(p)
	}
	if m.byFile[contentsFile] == nil {
		return nil, errors.New(contentsFile + " is missing")
	}
	m.order()
	for _, file := range files {
		if !slices.Contains(m.pages, m.byFile[file]) {
			m.faults = append(m.faults, fmt.Errorf("%s:1: %s does not list this page", file, contentsFile))
		}
		m.resolveLinks(m.byFile[file])
	}
	for _, link := range ref.Links {
		address, anchor, _ := strings.Cut(link, "#")
		if i := slices.IndexFunc(m.pages, func(p *page) bool { return p.Address == address }); i < 0 || !m.pages[i].has(anchor) {
			m.faults = append(m.faults, fmt.Errorf("planner/internal/assist/glossary.go: the link %s is dead", link))
		}
	}
	return m, errors.Join(m.faults...)
}

func (p *page) root() string { return strings.Repeat("../", strings.Count(p.Address, "/")) }

func (p *page) has(anchor string) bool {
	return anchor == "" || slices.ContainsFunc(p.Sections, func(s section) bool { return s.Anchor == anchor })
}

// Contents lists the sections for a table of contents, if there are enough for one.
func (p *page) Contents() []section {
	if main := slices.DeleteFunc(slices.Clone(p.Sections), func(s section) bool { return s.level != 2 }); len(main) > 1 {
		return main
	}
	return nil
}

func (p *page) lineAt(offset int) int {
	return 1 + bytes.Count(p.source[:max(0, offset)], []byte("\n"))
}

func (m *manual) fault(p *page, offset int, format string, args ...any) {
	m.faults = append(m.faults, fmt.Errorf("%s:%d: %s", p.file, p.lineAt(offset), fmt.Sprintf(format, args...)))
}

// expandBlocks puts a node of ours in place of each fenced block tagged plan or reference.
func (m *manual) expandBlocks(p *page) {
	for _, block := range nodesOf[*ast.FencedCodeBlock](p.document) {
		tag, body := string(block.Language(p.source)), block.Lines().Value(p.source)
		name := strings.TrimSpace(string(body))
		made := &generated{}
		switch {
		case tag == "reference":
			if made.markdown = m.reference.Tables[name]; made.markdown == "" {
				m.fault(p, block.Info.Segment.Start, "there is no reference table %q", name)
			}
		case tag != "plan":
			continue
		case strings.HasPrefix(name, "examples/") && !strings.Contains(name, "\n"):
			e, err := readExample(m.project, name)
			if made.example = solve(e, p.root()); err != nil {
				m.fault(p, block.Info.Segment.Start, "%v", err)
			}
		default:
			e, err := verified(body, p.file, p.lineAt(block.Info.Segment.Start)+1)
			made.example, m.faults = solve(e, p.root()), append(m.faults, err)
		}
		if made.example != nil {
			p.examples = append(p.examples, made.example)
		}
		block.Parent().ReplaceChild(block.Parent(), block, made)
	}
}

// outline finds the title and the sections, with their text for the search.
func (m *manual) outline(p *page) {
	for node := p.document.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok {
			anchor, _ := heading.AttributeString("id")
			p.Sections = append(p.Sections, section{Heading: plainText(node, p.source), Anchor: fmt.Sprintf("%s", anchor), level: heading.Level})
		} else if len(p.Sections) > 0 {
			last := &p.Sections[len(p.Sections)-1]
			last.Text = strings.TrimSpace(last.Text + " " + plainText(node, p.source))
		}
	}
	if len(p.Sections) == 0 || p.Sections[0].level != 1 {
		m.fault(p, 0, "a page starts with its title, as # Title")
		return
	}
	p.Title = p.Sections[0].Heading
}

// order reads the chapters off the front page.
func (m *manual) order() {
	front := m.byFile[contentsFile]
	m.pages = []*page{front}
	for node := front.document.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok && heading.Level == 2 {
			m.chapters = append(m.chapters, chapter{Name: plainText(node, front.source)})
		}
		for _, link := range nodesOf[*ast.Link](node) {
			if p := m.byFile["content/"+string(link.Destination)]; p != nil && m.chapters != nil && !slices.Contains(m.pages, p) {
				last := &m.chapters[len(m.chapters)-1]
				last.Pages, m.pages = append(last.Pages, p), append(m.pages, p)
			}
		}
	}
}

// resolveLinks turns links between files into links between pages.
func (m *manual) resolveLinks(p *page) {
	resolve := func(destination *[]byte) {
		written := string(*destination)
		name, anchor, hasAnchor := strings.Cut(written, "#")
		target := m.byFile["content/"+name]
		switch _, err := fs.Stat(m.project, "content/"+name); {
		case strings.Contains(name, "://"):
		case name == "" && p.has(anchor):
		case name == "/":
			*destination = []byte(p.root())
		case target != nil && target.has(anchor):
			if *destination = []byte(p.root() + target.Address); hasAnchor {
				*destination = append(*destination, "#"+anchor...)
			}
		case target == nil && name != "" && err == nil:
			*destination = []byte(p.root() + name)
		default:
			m.fault(p, bytes.Index(p.source, []byte("("+written+")")), "the link %s is dead", written)
		}
	}
	for _, link := range nodesOf[*ast.Link](p.document) {
		resolve(&link.Destination)
	}
	for _, image := range nodesOf[*ast.Image](p.document) {
		resolve(&image.Destination)
	}
	for _, made := range nodesOf[*generated](p.document) {
		for _, link := range nodesOf[*ast.Link](markdown.Parser().Parse(text.NewReader([]byte(made.markdown)))) {
			resolve(&link.Destination)
		}
	}
}

// searchIndex lists every section for the manual's search.
func (m *manual) searchIndex() (index []map[string]string) {
	for _, p := range m.pages[1:] {
		for _, s := range p.Sections {
			index = append(index, map[string]string{"id": p.Address + "#" + s.Anchor, "page": p.Title, "heading": s.Heading, "text": s.Text})
		}
	}
	return index
}
