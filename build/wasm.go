package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Sizes that a build may not pass, in bytes after gzip -9.
const (
	browserWasmBudget = 1_500_000
	playgroundBudget  = 250_000
	workerBudget      = 3_000_000
)

const yamlModule = "go.yaml.in/yaml/v3"

var forWasm = []string{"GOOS=js", "GOARCH=wasm", "GOWORK=off"}

// inlined are the packages that run once for each host. All others are compiled
// without inlining, which makes them a good deal smaller.
var inlined = []string{"math", "./planner/internal/amount", "./planner/internal/cluster"}

// compileWasm builds a program for the browser or the Worker, as small as it can be had.
func compileWasm(program string) ([]byte, error) {
	modFile, err := withLeanYAML()
	if err != nil {
		return nil, err
	}
	out := filepath.Join(scratch, filepath.Base(program)+".wasm")
	args := []string{"build", "-modfile", modFile, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l", "-o", out}
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	// The newer collector gains nothing on one thread, and is larger.
	if _, err := run(append(forWasm, "GOEXPERIMENT=nogreenteagc"), nil, "go", append(args, program)...); err != nil {
		return nil, err
	}
	compiled, err := os.ReadFile(out)
	if err != nil {
		return nil, err
	}
	return shrink(compiled)
}

// noRegexp stands in for package regexp inside the YAML library, which links it
// for one purpose that reading needs: to tag a plain scalar as a float rather
// than a string. The policy reader parses numbers itself and never looks at that tag.
const noRegexp = `package yaml

type noRegexp struct{}

var regexp noRegexp

func (noRegexp) MustCompile(string) noRegexp { return noRegexp{} }
func (noRegexp) MatchString(string) bool     { return false }
`

// withLeanYAML writes a go.mod that uses a copy of the YAML library without
// regexp, and gives its path.
func withLeanYAML() (string, error) {
	if _, err := goCommand("mod", "download", yamlModule); err != nil {
		return "", err
	}
	folder, err := goCommand("list", "-m", "-f", "{{.Dir}}", yamlModule)
	if err != nil {
		return "", err
	}
	files := tree{"yaml/go.mod": []byte("module " + yamlModule + "\n\ngo 1.16\n"), "yaml/noregexp.go": []byte(noRegexp)}
	sources, err := filepath.Glob(filepath.Join(folder, "*.go"))
	for _, path := range append(sources, "go.mod", "go.sum") {
		data, readErr := os.ReadFile(path)
		if err = errors.Join(err, readErr); !strings.HasSuffix(path, ".go") {
			files[path] = data
		} else if !strings.HasSuffix(path, "_test.go") {
			files["yaml/"+filepath.Base(path)] = bytes.Replace(data, []byte("\t\"regexp\"\n"), nil, 1)
		}
	}
	const module = scratch + "/module"
	files["go.mod"] = fmt.Appendf(files["go.mod"], "\nreplace %s => ./%s/yaml\n", yamlModule, module)
	return module + "/go.mod", errors.Join(err, files.writeTo(module))
}

// withinBudget fails a build that has grown too large.
func withinBudget(what string, budget int, files ...[]byte) error {
	size := 0
	for _, data := range files {
		var packed bytes.Buffer
		writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid, and a buffer takes any write
		_, _ = writer.Write(data)
		_ = writer.Close()
		size += packed.Len()
	}
	fmt.Printf("%s: %d KB gzipped, of at most %d KB\n", what, size/1000, budget/1000)
	if size > budget {
		return fmt.Errorf("%s is over its budget", what)
	}
	return nil
}
