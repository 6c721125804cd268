package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/capture"
	"github.com/spanplan/spanplan/planner/internal/guide"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/scenario"
)

func verifyCommand() *cobra.Command {
	var update bool
	var cluster clusterFlags
	command := &cobra.Command{
		Use:   "verify PATH…",
		Short: "Check scenario files, and the plan blocks of Markdown files",
		Long: `Check scenario files, and the blocks tagged plan in Markdown files. A folder stands
for the .txtar and .md files under it. The exit status is 1 if any scenario fails.`,
		Example: "  spanplan verify examples\n  spanplan verify --update my-site.txtar\n  spanplan verify guide/*.md --cluster cluster.txt",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			paths, err := scenarioFiles(args)
			if err != nil {
				return err
			}
			v := verifier{files: &files{stdin: command.InOrStdin()}, update: update}
			if v.loader, err = cluster.loader(command, v.files, capture.Options{}); err != nil {
				return err
			}
			for _, path := range paths {
				if err := v.file(path); err != nil {
					return err
				}
			}
			if v.passed+v.failed == 0 {
				return errors.New("these files have no block tagged plan, so nothing was checked")
			}
			fmt.Fprintf(&v.out, "%d passed, %d failed\n", v.passed, v.failed)
			return printText(command.OutOrStdout(), printable(v.out.String()), exitStatus(min(1, v.failed)))
		},
	}
	command.Flags().BoolVar(&update, "update", false, "rewrite each want section to today's answer")
	cluster.addTo(command)
	return command
}

func scenarioFiles(roots []string) (paths []string, err error) {
	for _, root := range roots {
		if root == "-" {
			paths = append(paths, root)
			continue
		}
		before := len(paths)
		err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && (path == root || filepath.Ext(path) == ".txtar" || isMarkdown(path)) {
				paths = append(paths, path)
			}
			return err
		})
		if err == nil && len(paths) == before {
			err = fmt.Errorf("there is no .txtar or .md file under %s", root)
		}
		if err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func isMarkdown(path string) bool {
	return slices.Contains([]string{".md", ".markdown"}, strings.ToLower(filepath.Ext(path)))
}

type verifier struct {
	files          *files
	loader         planner.Loader
	update         bool
	out            strings.Builder
	passed, failed int
}

func (v *verifier) file(path string) error {
	data := []byte(v.files.read(path, maxInput))
	switch {
	case v.files.err != nil:
		return v.files.err
	case v.update && path == "-":
		return errors.New("--update needs a file to rewrite, not the standard input")
	case isMarkdown(path):
		// A guide's prose rests on its wants, so --update leaves those to its author.
		v.guide(path, data)
		return nil
	case v.update:
		// A file that cannot be updated is left alone, and verifying it says why.
		if updated, err := scenario.UpdateWith(v.loader, data); err == nil && !bytes.Equal(updated, data) {
			if err := os.WriteFile(path, updated, 0o644); err != nil {
				return err
			}
			data = updated
		}
	}
	v.count(path, 1, v.faultsOf(data))
	return nil
}

func (v *verifier) guide(path string, data []byte) {
	for _, block := range guide.Blocks([]byte(source.Decode(string(data)))) {
		name := block.FileName()
		if name == "" {
			v.count(path, block.Line+1, v.faultsOf(block.Body))
			continue
		}
		// The file is looked for beside the guide, and then from the working folder.
		named, err := os.ReadFile(filepath.Join(filepath.Dir(path), name))
		if err != nil {
			named, err = os.ReadFile(name)
		}
		faults := v.faultsOf(named)
		for i, fault := range faults {
			faults[i] = scenario.Fault{Line: 1, Message: fmt.Sprintf("%s:%d: %s", name, fault.Line, fault.Message)}
		}
		if err != nil {
			faults = []scenario.Fault{{Line: 1, Message: err.Error()}}
		}
		v.count(path, block.Line+1, faults)
	}
}

func (v *verifier) faultsOf(data []byte) []scenario.Fault {
	s, err := scenario.Parse(data)
	var fault scenario.Fault
	if errors.As(err, &fault) {
		return []scenario.Fault{fault}
	}
	s.Loader = v.loader
	return s.Verify()
}

// count takes one scenario, which starts at a line of a file.
func (v *verifier) count(path string, firstLine int, faults []scenario.Fault) {
	for _, fault := range faults {
		fmt.Fprintf(&v.out, "%s:%d: %s\n", path, firstLine+fault.Line-1, fault.Message)
	}
	if len(faults) > 0 {
		v.failed++
	} else {
		v.passed++
	}
}
