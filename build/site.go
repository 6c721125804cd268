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
	"github.com/spanplan/spanplan/planner/scenario"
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
	cluster, err := readCluster(os.Getenv("CLUSTER"))
	if err != nil {
		return err
	}
	opening, err := solve(gallery[0].Examples[0], "./")
	if err != nil {
		return err
	}
	if err := prerender(opening, m.examples()); err != nil {
		return err
	}
	a, err := buildAssets(mustJSON(gallery), mustJSON(m.searchIndex()))
	if err != nil {
		return err
	}
	site, err := assemble(a, m, opening, cluster)
	if err != nil {
		return err
	}
	if os.Getenv("QUICK") == "" {
		if err := addBrotliCopy(site, a.paths["wasm"]); err != nil {
			return err
		}
	}
	if err := site.replace(siteFolder); err != nil {
		return err
	}
	examples := allExamples(m, gallery)
	fmt.Printf("%s: %d pages, %d examples verified\n", siteFolder, len(m.pages)+1, len(examples))
	// The tests run every example in the browser and in the Worker too.
	return os.WriteFile(scratch+"/examples.json", mustJSON(examples), 0o644)
}

// assemble gives every file of the site. cluster may be nil.
func assemble(a *assets, m *manual, opening *solved, cluster []byte) (tree, error) {
	site := maps.Clone(a.files)
	if err := addManual(site, a, m); err != nil {
		return nil, err
	}
	if err := addPlayground(site, a, opening, cluster != nil); err != nil {
		return nil, err
	}
	if err := addAttachments(site, m.project); err != nil {
		return nil, err
	}
	if err := addServiceWorker(site, a.paths["wasm"]); err != nil {
		return nil, err
	}
	if err := checkBuiltLinks(site); err != nil {
		return nil, err
	}
	// The offline copy has no use for this page.
	missing, err := missingPage(a)
	if err != nil {
		return nil, err
	}
	site["404.html"] = missing
	maps.Copy(site, compressedCopies(site))
	// It comes last: neither the offline copy nor a compressed one may outlive it, as the site replaces it in place.
	if cluster != nil {
		site["cluster.txt"] = cluster
	}
	return site, nil
}

// readCluster gives a cluster file that is fit to plan on, reduced to what planning needs, or nil without a path.
func readCluster(file string) ([]byte, error) {
	if file == "" {
		return nil, nil
	}
	data, err := os.ReadFile(file)
	var reduced string
	if err == nil {
		_, reduced, err = scenario.PublishCluster(string(data))
	}
	if err != nil {
		return nil, fmt.Errorf("the cluster file %s: %w", file, err)
	}
	return []byte(reduced), nil
}

func allExamples(m *manual, gallery []exampleGroup) (examples []example) {
	for _, each := range m.examples() {
		examples = append(examples, each.Example)
	}
	for _, group := range gallery {
		examples = append(examples, group.Examples...)
	}
	return examples
}

func readReference(command string) (ref reference, err error) {
	out, err := goCommand(nil, "run", command, "internal-reference")
	if err != nil {
		return ref, err
	}
	err = json.Unmarshal([]byte(out), &ref)
	return ref, err
}

// pageData is what the templates take.
type pageData struct {
	Title, Root string
	Assets      map[string]string
	// Inlined takes the place of Assets.
	Inlined *inlined

	// These are for the manual.
	Chapters             []chapter
	Page, Previous, Next *page

	// These are for the playground: the opening example as drawn, and as data.
	Opening     template.HTML
	OpeningJSON string
	// OnCluster is set when the site has a cluster file.
	OnCluster bool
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

func addPlayground(site tree, a *assets, opening *solved, onCluster bool) (err error) {
	site["index.html"], err = renderPage("playground.html", pageData{
		Title:       "Playground",
		Root:        "./",
		Assets:      a.paths,
		Opening:     template.HTML(opening.html),
		OpeningJSON: string(mustJSON(opening)),
		OnCluster:   onCluster,
	})
	return err
}

func addManual(site tree, a *assets, m *manual) error {
	for i, p := range m.pages {
		var body bytes.Buffer
		if err := markdown.Renderer().Render(&body, p.source, p.document); err != nil {
			return err
		}
		p.Body = template.HTML(body.String())
		data := pageData{Title: p.Title, Root: p.root(), Assets: a.paths, Chapters: m.chapters, Page: p}
		if i > 0 {
			data.Previous = m.pages[i-1]
		}
		if i+1 < len(m.pages) {
			data.Next = m.pages[i+1]
		}
		rendered, err := renderPage("manual.html", data)
		if err != nil {
			return err
		}
		site[p.Address+"index.html"] = rendered
	}
	return nil
}

// addAttachments puts whatever in content/ is not a page at the site's root.
func addAttachments(site tree, project fs.FS) error {
	for _, file := range glob(project, "content/*") {
		if path.Ext(file) == ".md" {
			continue
		}
		data, err := fs.ReadFile(project, file)
		if err != nil {
			return err
		}
		site[path.Base(file)] = data
	}
	return nil
}

// addServiceWorker lists the finished site in the worker that keeps it offline.
func addServiceWorker(site tree, planner string) (err error) {
	var files []string
	var digests []byte
	for _, file := range slices.Sorted(maps.Keys(site)) {
		digests = append(digests, digest(site[file])...)
		if file != planner {
			files = append(files, "./"+strings.TrimSuffix(file, "index.html"))
		}
	}
	release := mustJSON(map[string]any{"name": digest(digests), "files": files, "planner": planner})
	options := api.BuildOptions{Format: api.FormatIIFE, Define: map[string]string{"RELEASE": string(release)}}
	site["sw.js"], err = bundleOne(options, "sw.ts")
	return err
}
