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
	// paths finds a file's path in the site by its plain name, such as "theme".
	paths map[string]string
}

func (a *assets) add(name, extension string, data []byte) {
	a.paths[name] = fmt.Sprintf("assets/%s-%s%s", name, digest(data), extension)
	a.files[a.paths[name]] = data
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
	options.Bundle, options.Outdir, options.Target, options.LegalComments = true, "assets", api.ES2022, api.LegalCommentsEndOfFile
	options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	built := api.Build(options)
	if len(built.Errors) > 0 {
		return nil, errors.New(strings.Join(api.FormatMessages(built.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage}), ""))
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
	goRoot, rootErr := goCommand("env", "GOROOT")
	glue, glueErr := os.ReadFile(filepath.Join(goRoot, "lib/wasm/wasm_exec.js"))
	icon, iconErr := os.ReadFile("site/src/icon.svg")
	planner, plannerErr := compileWasm("./wasm/browser")
	worker, workerErr := bundleOne(api.BuildOptions{Format: api.FormatIIFE, Banner: map[string]string{"js": string(glue)}}, "engine/worker.ts")
	theme, themeErr := bundleOne(api.BuildOptions{Format: api.FormatIIFE}, "theme.ts")
	styles, stylesErr := bundleOne(api.BuildOptions{}, "site.css")
	if err := errors.Join(rootErr, glueErr, iconErr, plannerErr, workerErr, themeErr, stylesErr); err != nil {
		return nil, err
	}
	a.add("wasm", ".wasm", planner)
	a.add("worker", ".js", worker)
	a.add("gallery", ".json", gallery)
	a.add("search", ".json", search)
	fetched := map[string]string{}
	for name, file := range a.paths {
		fetched[name] = path.Base(file)
	}
	a.add("theme", ".js", theme)
	a.add("site", ".css", styles)
	a.add("icon", ".svg", icon)

	scripts, err := bundle(api.BuildOptions{
		Format: api.FormatESModule, Splitting: true, EntryNames: "[name]-[hash]", ChunkNames: "chunk-[hash]",
		Define: map[string]string{"ASSETS": string(mustJSON(fetched))},
	}, "playground.tsx", "manual.ts")
	weighed := [][]byte{worker, theme, styles}
	for _, script := range scripts {
		file := "assets/" + filepath.Base(script.Path)
		name, _, _ := strings.Cut(path.Base(file), "-")
		a.files[file], a.paths[name], weighed = script.Contents, file, append(weighed, script.Contents)
	}
	return a, errors.Join(err, withinBudget("the browser's .wasm", browserWasmBudget, planner), withinBudget("all JavaScript and CSS", playgroundBudget, weighed...))
}

// prerender draws examples with the playground's own components, under Node.
func prerender(examples []*solved) (drawn []string, err error) {
	script, err := bundleOne(api.BuildOptions{Format: api.FormatESModule}, "manual/prerender.tsx")
	if err == nil {
		err = tree{"prerender.mjs": script}.writeTo(scratch + "/prerender")
	}
	if err != nil {
		return nil, err
	}
	out, err := run(nil, mustJSON(examples), "node", scratch+"/prerender/prerender.mjs")
	if err != nil {
		return nil, err
	}
	return drawn, json.Unmarshal(out, &drawn)
}
