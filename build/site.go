package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const siteFolder = "dist/site"

func buildSite() error {
	project := os.DirFS(".")
	ref, err := readReference("./planner/cmd/spanplan")
	if err != nil {
		return err
	}
	gallery, galleryErr := readGallery(project)
	m, manualErr := readManual(project, ref)
	if err := errors.Join(galleryErr, manualErr); err != nil {
		return err
	}
	a, err := buildAssets(mustJSON(gallery), mustJSON(m.searchIndex()))
	if err != nil {
		return err
	}
	site := a.files
	examples, err := m.render(site, a)
	if err != nil {
		return err
	}
	site["index.html"], err = renderPage("playground.html", pageData{Title: "Playground", Root: "./", Assets: a.paths, FirstExample: string(mustJSON(gallery[0].Examples[0].Input))})
	if err := errors.Join(err, copyAttachments(project, site), addServiceWorker(site, a.paths["wasm"])); err != nil {
		return err
	}
	for _, each := range gallery {
		examples = append(examples, each.Examples...)
	}
	fmt.Printf("%s: %d pages, %d examples verified\n", siteFolder, len(m.pages)+1, len(examples))
	// The tests run every example in the browser and in the Worker too.
	return errors.Join(site.writeTo(siteFolder), os.WriteFile(scratch+"/examples.json", mustJSON(examples), 0o644))
}

func readReference(command string) (ref reference, err error) {
	out, err := goCommand("run", command, "internal-reference")
	if err != nil {
		return ref, err
	}
	return ref, json.Unmarshal([]byte(out), &ref)
}

// pageData is what the templates take. Page is nil for the playground.
type pageData struct {
	Title, Root, FirstExample string
	Assets                    map[string]string
	Chapters                  []chapter
	Page, Previous, Next      *page
}

func renderPage(name string, data pageData) ([]byte, error) {
	parsed, err := template.ParseFiles("site/templates/layout.html", "site/templates/"+name)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = parsed.Execute(&out, data)
	return out.Bytes(), err
}

// render adds the manual's pages to the site, and lists their examples.
func (m *manual) render(site tree, a *assets) (examples []example, err error) {
	var all []*solved
	for _, p := range m.pages {
		all = append(all, p.examples...)
	}
	drawn, err := prerender(all)
	if err != nil {
		return nil, err
	}
	for i, each := range all {
		each.html, examples = drawn[i], append(examples, each.Example)
	}
	neighbours := slices.Concat([]*page{nil}, m.pages, []*page{nil})
	for i, p := range m.pages {
		var body bytes.Buffer
		if err := markdown.Renderer().Render(&body, p.source, p.document); err != nil {
			return nil, err
		}
		p.Body = template.HTML(body.String())
		data := pageData{Title: p.Title, Root: p.root(), Assets: a.paths, Chapters: m.chapters, Page: p, Previous: neighbours[i], Next: neighbours[i+2]}
		if site[p.Address+"index.html"], err = renderPage("manual.html", data); err != nil {
			return nil, err
		}
	}
	return examples, nil
}

// copyAttachments puts whatever in content/ is not a page at the site's root.
func copyAttachments(project fs.FS, site tree) (err error) {
	files, _ := fs.Glob(project, "content/*") // the pattern is valid
	for _, file := range files {
		if path.Ext(file) != ".md" && err == nil {
			site[path.Base(file)], err = fs.ReadFile(project, file)
		}
	}
	return err
}

// addServiceWorker lists the finished site in the worker that keeps it offline.
func addServiceWorker(site tree, planner string) (err error) {
	var files []string
	var digests []byte
	for _, file := range slices.Sorted(maps.Keys(site)) {
		if digests = append(digests, digest(site[file])...); file != planner {
			files = append(files, "./"+strings.TrimSuffix(file, "index.html"))
		}
	}
	release := mustJSON(map[string]any{"name": digest(digests), "files": files, "planner": planner})
	site["sw.js"], err = bundleOne(api.BuildOptions{Format: api.FormatIIFE, Define: map[string]string{"RELEASE": string(release)}}, "sw.ts")
	return err
}
