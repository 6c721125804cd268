package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const browserProgram = "./wasm/browser"

var forWasm = []string{"GOOS=js", "GOARCH=wasm"}

// tooLargeForBrowser are packages that the playground has no use for, and that would add much to its download.
var tooLargeForBrowser = []string{"net/http", "github.com/spf13/cobra", "text/template", "html/template"}

// compileWasm builds a program for the browser or the Worker.
func compileWasm(program string) ([]byte, error) {
	out := filepath.Join(scratch, filepath.Base(program)+".wasm")
	// Without the commit in it, the file keeps its name, and its place in caches, until the code changes.
	_, err := goCommand(forWasm, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", out, program)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(out)
}

// checkBrowserImports fails for a program that links any of tooLargeForBrowser.
func checkBrowserImports(program string) error {
	listed, err := goCommand(forWasm, "list", "-deps", program)
	if err != nil {
		return err
	}
	for _, linked := range strings.Fields(listed) {
		if slices.Contains(tooLargeForBrowser, linked) {
			return fmt.Errorf("%s must not link %s", program, linked)
		}
	}
	return nil
}
