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
	files := glob(project, "content/*.md")
	for _, file := range files {
		source, err := fs.ReadFile(project, file)
		if err != nil {
			return nil, err
		}
		p := &page{Address: pageAddress(file), file: file, source: source, document: parseMarkdown(source)}
		m.byFile[file] = p
		m.expandBlocks(p)
		m.outline(p)
		m.checkAccessible(p)
	}
	if m.byFile[contentsFile] == nil {
		return nil, errors.New(contentsFile + " is missing")
	}
	m.order()
	for _, file := range files {
		if !slices.Contains(m.pages, m.byFile[file]) {
			m.faults = append(m.faults, fmt.Errorf("%s:1: %s does not list this page", file, contentsFile))
		}
		m.resolveLinks(m.byFile[file], m.byFile[file].document)
	}
	m.checkHelpLinks()
	return m, errors.Join(m.faults...)
}

func pageAddress(file string) string {
	if file == contentsFile {
		return "manual/"
	}
	return "manual/" + strings.TrimSuffix(path.Base(file), ".md") + "/"
}

func (m *manual) examples() (all []*solved) {
	for _, p := range m.pages {
		all = append(all, p.examples...)
	}
	return all
}

func (p *page) root() string { return strings.Repeat("../", strings.Count(p.Address, "/")) }

func (p *page) has(anchor string) bool {
	return anchor == "" || slices.ContainsFunc(p.Sections, func(s section) bool { return s.Anchor == anchor })
}

// Contents lists the sections for a table of contents, if there are enough for one.
func (p *page) Contents() []section {
	main := slices.DeleteFunc(slices.Clone(p.Sections), func(s section) bool { return s.level != 2 })
	if len(main) < 2 {
		return nil
	}
	return main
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
		switch string(block.Language(p.source)) {
		case "reference":
			source := []byte(m.referenceTable(p, block))
			replaceNode(block, &generated{table: parseMarkdown(source), source: source})
		case "plan":
			example, err := m.exampleIn(p, block)
			if err != nil {
				m.faults = append(m.faults, err)
				continue
			}
			p.examples = append(p.examples, example)
			replaceNode(block, &generated{example: example})
		}
	}
}

func (m *manual) referenceTable(p *page, block *ast.FencedCodeBlock) string {
	body := block.Lines().Value(p.source)
	name := strings.TrimSpace(string(body))
	table := m.reference.Tables[name]
	if table == "" {
		m.fault(p, block.Info.Segment.Start, "there is no reference table %q", name)
	}
	return table
}

// exampleIn solves the scenario that a block holds, or the file that it names.
func (m *manual) exampleIn(p *page, block *ast.FencedCodeBlock) (*solved, error) {
	body := block.Lines().Value(p.source)
	line := p.lineAt(block.Info.Segment.Start)
	name := strings.TrimSpace(string(body))
	if strings.HasPrefix(name, "examples/") && !strings.Contains(name, "\n") {
		e, err := readExample(m.project, name)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", p.file, line, err)
		}
		return solve(e, p.root())
	}
	e, err := verified(body, p.file, line+1)
	if err != nil {
		return nil, err
	}
	return solve(e, p.root())
}

// outline finds the title and the sections, with their text for the search.
func (m *manual) outline(p *page) {
	p.addSections(p.document, p.source)
	if len(p.Sections) == 0 || p.Sections[0].level != 1 {
		m.fault(p, 0, "a page starts with its title, as # Title")
		return
	}
	p.Title = p.Sections[0].Heading
}

func (p *page) addSections(document ast.Node, source []byte) {
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok {
			anchor, _ := heading.AttributeString("id")
			s := section{Heading: plainText(node, source), Anchor: fmt.Sprintf("%s", anchor), level: heading.Level}
			p.Sections = append(p.Sections, s)
		} else if made, ok := node.(*generated); ok && made.example == nil {
			p.addSections(made.table, made.source)
		} else if len(p.Sections) > 0 {
			last := &p.Sections[len(p.Sections)-1]
			last.Text = strings.TrimSpace(last.Text + " " + plainText(node, source))
		}
	}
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
			p := m.byFile["content/"+string(link.Destination)]
			if p == nil || m.chapters == nil || slices.Contains(m.pages, p) {
				continue
			}
			last := &m.chapters[len(m.chapters)-1]
			last.Pages = append(last.Pages, p)
			m.pages = append(m.pages, p)
		}
	}
}

// searchIndex lists every section for the manual's search.
func (m *manual) searchIndex() (index []map[string]string) {
	for _, p := range m.pages[1:] {
		for _, s := range p.Sections {
			id := p.Address + "#" + s.Anchor
			index = append(index, map[string]string{"id": id, "page": p.Title, "heading": s.Heading, "text": s.Text})
		}
	}
	return index
}
