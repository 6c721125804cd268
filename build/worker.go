package main

import (
	"errors"
	"os"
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
	if _, err := goCommand("run", "github.com/syumai/workers/cmd/workers-assets-gen", "-mode=go", "-o", workerFolder); err != nil {
		return err
	}
	weighed := [][]byte{program}
	for _, name := range []string{"worker.mjs", "runtime.mjs", "wasm_exec.js"} {
		glue, readErr := os.ReadFile(workerFolder + "/" + name)
		weighed, err = append(weighed, glue), errors.Join(err, readErr)
	}
	return errors.Join(err,
		os.WriteFile(workerFolder+"/app.wasm", program, 0o644),
		os.WriteFile(workerFolder+"/wrangler.toml", config, 0o644),
		os.CopyFS(workerFolder+"/site", os.DirFS(siteFolder)),
		withinBudget("the Worker", workerBudget, weighed...),
	)
}
