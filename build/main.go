// Command build makes everything under dist/. It runs from the project's root:
//
//	go run ./build site      the static site, with every example verified
//	go run ./build worker    the Cloudflare Worker, from the built site
//	go run ./build package   the archive with one binary, from the built site
package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	steps := map[string]func() error{"site": buildSite, "worker": buildWorker, "package": buildPackage}
	if len(os.Args) != 2 || steps[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: go run ./build site|worker|package")
		os.Exit(2)
	}
	if err := steps[os.Args[1]](); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// scratch holds what is made on the way.
const scratch = "dist/tmp"

// run gives a program's output. Its error holds what the program complained of.
func run(env []string, stdin []byte, program string, args ...string) ([]byte, error) {
	var complaint bytes.Buffer
	command := exec.Command(program, args...)
	command.Env, command.Stdin, command.Stderr = append(os.Environ(), env...), bytes.NewReader(stdin), &complaint
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, complaint.String())
	}
	return out, nil
}

func goCommand(args ...string) (string, error) {
	out, err := run(nil, nil, "go", args...)
	return strings.TrimSpace(string(out)), err
}

// tree is files by their paths.
type tree map[string][]byte

// writeTo replaces a folder with the tree.
func (t tree) writeTo(folder string) error {
	err := os.RemoveAll(folder)
	for name, data := range t {
		path := filepath.Join(folder, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644))
	}
	return err
}
