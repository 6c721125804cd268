package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// resolveLinks turns links between files into links between pages.
func (m *manual) resolveLinks(p *page, document ast.Node) {
	for _, link := range nodesOf[*ast.Link](document) {
		link.Destination = m.resolve(p, link.Destination)
	}
	for _, image := range nodesOf[*ast.Image](document) {
		image.Destination = m.resolve(p, image.Destination)
	}
	for _, made := range nodesOf[*generated](document) {
		if made.table != nil {
			m.resolveLinks(p, made.table)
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

// relativeLink captures the path of a link that stays on the site.
var relativeLink = regexp.MustCompile(`\s(?:href|src)="([^":#?]+)["#?]`)

// checkBuiltLinks checks the finished pages, whatever wrote their links: each must lead to a file of the site.
func checkBuiltLinks(site tree) error {
	var faults []error
	for _, file := range slices.Sorted(maps.Keys(site)) {
		if path.Ext(file) != ".html" {
			continue
		}
		for _, link := range relativeLink.FindAllSubmatch(site[file], -1) {
			target := path.Join(path.Dir(file), string(link[1]))
			if site[target] == nil && site[path.Join(target, "index.html")] == nil {
				faults = append(faults, fmt.Errorf("%s/%s: the link %s is dead", siteFolder, file, link[1]))
			}
		}
	}
	return errors.Join(faults...)
}
