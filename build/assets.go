package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// assets is the files of assets/, each named by its contents.
type assets struct {
	files tree
	// paths finds a file's path in the site by its plain name, such as "worker".
	paths map[string]string
}

func (a *assets) add(name, extension string, data []byte) {
	file := fmt.Sprintf("assets/%s-%s%s", name, digest(data), extension)
	a.paths[name] = file
	a.files[file] = data
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data))[:12] }

func mustJSON(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // only plain data is passed here
	}
	return data
}

// bundle runs esbuild on entry points under site/src.
func bundle(options api.BuildOptions, entries ...string) ([]api.OutputFile, error) {
	for _, entry := range entries {
		options.EntryPoints = append(options.EntryPoints, "site/src/"+entry)
	}
	options.Bundle = true
	options.Outdir = "assets"
	options.Target = api.ES2022
	options.LegalComments = api.LegalCommentsEndOfFile
	options.MinifyWhitespace = true
	options.MinifyIdentifiers = true
	options.MinifySyntax = true
	built := api.Build(options)
	if len(built.Errors) > 0 {
		messages := api.FormatMessages(built.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return nil, errors.New(strings.Join(messages, ""))
	}
	return built.OutputFiles, nil
}

func bundleOne(options api.BuildOptions, entry string) ([]byte, error) {
	files, err := bundle(options, entry)
	if err != nil {
		return nil, err
	}
	return files[0].Contents, nil
}

// buildAssets bundles the scripts around the data that they fetch.
func buildAssets(gallery, search []byte) (*assets, error) {
	a := &assets{files: tree{}, paths: map[string]string{}}
	a.add("gallery", ".json", gallery)
	a.add("search", ".json", search)
	// The modules come last, as they hold the names of the files that they fetch.
	for _, step := range []func() error{a.addPlanner, a.addWorker, a.addHeadFiles, a.addModules} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	var code [][]byte
	for name, data := range a.files {
		if path.Ext(name) == ".js" || path.Ext(name) == ".css" {
			code = append(code, data)
		}
	}
	return a, withinBudget("all JavaScript and CSS, gzipped", gzippedSize(code...), playgroundBudget)
}

func (a *assets) addPlanner() error {
	if err := checkBrowserImports(browserProgram); err != nil {
		return err
	}
	module, err := compileWasm(browserProgram)
	if err != nil {
		return err
	}
	a.add("wasm", ".wasm", module)
	return nil
}

// addWorker puts Go's own JavaScript in front of the Web Worker's.
func (a *assets) addWorker() error {
	goRoot, err := goCommand(nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	goSupport, err := os.ReadFile(filepath.Join(goRoot, "lib/wasm/wasm_exec.js"))
	if err != nil {
		return err
	}
	options := api.BuildOptions{Format: api.FormatIIFE, Banner: map[string]string{"js": string(goSupport)}}
	worker, err := bundleOne(options, "engine/worker.ts")
	a.add("worker", ".js", worker)
	return err
}

// addHeadFiles adds what every page loads before it is drawn.
func (a *assets) addHeadFiles() error {
	script, scriptErr := bundleOne(api.BuildOptions{Format: api.FormatIIFE}, "head.ts")
	styles, stylesErr := bundleOne(api.BuildOptions{}, "site.css")
	icon, iconErr := os.ReadFile("site/src/icon.svg")
	a.add("head", ".js", script)
	a.add("site", ".css", styles)
	a.add("icon", ".svg", icon)
	return errors.Join(scriptErr, stylesErr, iconErr)
}

func (a *assets) addModules() error {
	fetched := map[string]string{}
	for _, name := range []string{"wasm", "worker", "gallery", "search"} {
		fetched[name] = path.Base(a.paths[name])
	}
	options := api.BuildOptions{
		Format:     api.FormatESModule,
		Splitting:  true,
		EntryNames: "[name]-[hash]",
		ChunkNames: "chunk-[hash]",
		Define:     map[string]string{"ASSETS": string(mustJSON(fetched))},
	}
	scripts, err := bundle(options, "playground.tsx", "manual.ts")
	for _, script := range scripts {
		file := filepath.Base(script.Path)
		name, _, _ := strings.Cut(file, "-")
		a.paths[name] = "assets/" + file
		a.files["assets/"+file] = script.Contents
	}
	return err
}

// prerender sets the HTML of the playground's opening example and of the manual's.
// They are drawn with the playground's own components, under Node.
func prerender(opening *solved, examples []*solved) error {
	script, err := bundleOne(api.BuildOptions{Format: api.FormatESModule}, "prerender.tsx")
	if err != nil {
		return err
	}
	files := tree{"prerender.mjs": script}
	if err := files.writeInto(scratch); err != nil {
		return err
	}
	request := mustJSON(map[string]any{"opening": opening, "examples": examples})
	out, err := run(nil, request, "node", scratch+"/prerender.mjs")
	if err != nil {
		return err
	}
	var drawn struct {
		Opening  string
		Examples []string
	}
	if err := json.Unmarshal(out, &drawn); err != nil {
		return err
	}
	opening.html = drawn.Opening
	for i, each := range examples {
		each.html = drawn.Examples[i]
	}
	return nil
}
