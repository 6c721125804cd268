package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// resolveLinks turns links between files into links between pages.
func (m *manual) resolveLinks(p *page) {
	for _, link := range nodesOf[*ast.Link](p.document) {
		link.Destination = m.resolve(p, link.Destination)
	}
	for _, image := range nodesOf[*ast.Image](p.document) {
		image.Destination = m.resolve(p, image.Destination)
	}
	// The links of a table made from the code are only checked: they stay within their page.
	for _, made := range nodesOf[*generated](p.document) {
		table := parseMarkdown([]byte(made.markdown))
		for _, link := range nodesOf[*ast.Link](table) {
			m.resolve(p, link.Destination)
		}
	}
}

// resolve notes a fault if the link is dead.
func (m *manual) resolve(p *page, written []byte) []byte {
	address, alive := m.addressOf(p, string(written))
	if !alive {
		offset := bytes.Index(p.source, fmt.Appendf(nil, "(%s)", written))
		m.fault(p, offset, "the link %s is dead", written)
	}
	return []byte(address)
}

func (m *manual) addressOf(from *page, link string) (address string, alive bool) {
	name, anchor, _ := strings.Cut(link, "#")
	target := m.byFile["content/"+name]
	switch {
	case strings.Contains(name, "://"):
		return link, true
	case name == "":
		return link, from.has(anchor)
	case name == "/":
		return from.root(), true
	case target != nil:
		return from.root() + target.Address + strings.TrimPrefix(link, name), target.has(anchor)
	}
	_, err := fs.Stat(m.project, "content/"+name)
	return from.root() + name, err == nil
}

// checkHelpLinks checks the links that the editor's hover help holds.
func (m *manual) checkHelpLinks() {
	for _, link := range m.reference.Links {
		address, anchor, _ := strings.Cut(link, "#")
		isTarget := func(p *page) bool { return p.Address == address && p.has(anchor) }
		if !slices.ContainsFunc(m.pages, isTarget) {
			m.faults = append(m.faults, fmt.Errorf("planner/internal/assist/glossary.go: the link %s is dead", link))
		}
	}
}
