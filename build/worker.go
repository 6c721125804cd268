package main

import (
	"io/fs"
	"os"
	"path"

	"github.com/evanw/esbuild/pkg/api"
)

const workerFolder = "dist/worker"

// buildWorker writes a folder that `wrangler deploy` takes as it is.
func buildWorker() error {
	program, err := compileWasm("./wasm/worker")
	if err != nil {
		return err
	}
	config, err := os.ReadFile("wasm/worker/wrangler.toml")
	if err != nil {
		return err
	}
	headers, err := os.ReadFile("wasm/worker/_headers")
	if err != nil {
		return err
	}
	// This empties the folder, and writes the JavaScript around the program.
	_, err = goCommand(nil, "run", "github.com/syumai/workers/cmd/workers-assets-gen", "-mode=go", "-o", workerFolder)
	if err != nil {
		return err
	}
	entryOptions := api.BuildOptions{Format: api.FormatESModule, External: []string{"./worker.mjs"}}
	entry, err := bundleOne(entryOptions,
		"cloudflare/entry.ts")
	if err != nil {
		return err
	}
	code := [][]byte{program, entry}
	for _, name := range []string{"worker.mjs", "runtime.mjs", "wasm_exec.js"} {
		script, err := os.ReadFile(workerFolder + "/" + name)
		if err != nil {
			return err
		}
		code = append(code, script)
	}
	if err := withinBudget("the Worker, gzipped", gzippedSize(code...), workerBudget); err != nil {
		return err
	}
	files, err := workerAssets(os.DirFS(siteFolder))
	if err != nil {
		return err
	}
	files["app.wasm"] = program
	files["entry.mjs"] = entry
	files["wrangler.toml"] = config
	files["site/_headers"] = headers
	return files.writeInto(workerFolder)
}

// workerAssets is the site without its compressed copies, as Cloudflare compresses what it serves.
func workerAssets(site fs.FS) (tree, error) {
	files := tree{}
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) == ".gz" || path.Ext(name) == ".br" {
			return err
		}
		files["site/"+name], err = fs.ReadFile(site, name)
		return err
	})
	return files, err
}
