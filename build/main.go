// Command build makes everything under dist/. It runs from the project's root:
//
//	go run ./build site      the static site, with every example verified
//	go run ./build worker    the Cloudflare Worker, from the built site
//	go run ./build package   the archive with one binary, from the built site
//	go run ./build generate  the TypeScript types and openapi.json, from the Go types
package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spanplan/spanplan/build/internal/schema"
)

func main() {
	steps := map[string]func() error{
		"site": buildSite, "worker": buildWorker, "package": buildPackage, "generate": generate,
	}
	if len(os.Args) != 2 || steps[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: go run ./build site|worker|package|generate")
		os.Exit(2)
	}
	step := steps[os.Args[1]]
	if err := step(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate() error {
	files, err := schema.Generate(".")
	if err != nil {
		return err
	}
	return tree(files).writeInto(".")
}

// scratch holds what is made on the way.
const scratch = "dist/tmp"

// run gives a program's output. Its error holds what the program complained of.
func run(env []string, stdin []byte, program string, args ...string) ([]byte, error) {
	var complaint bytes.Buffer
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), env...)
	command.Stdin = bytes.NewReader(stdin)
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, complaint.String())
	}
	return out, nil
}

func goCommand(env []string, args ...string) (string, error) {
	out, err := run(env, nil, "go", args...)
	return strings.TrimSpace(string(out)), err
}

// tree is files by their paths.
type tree map[string][]byte

// replace leaves a folder with the tree's files alone.
func (t tree) replace(folder string) error {
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	return t.writeInto(folder)
}

func (t tree) writeInto(folder string) error {
	for name, data := range t {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
