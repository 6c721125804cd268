package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner/scenario"
)

func verifyCommand() *cobra.Command {
	var update bool
	command := &cobra.Command{
		Use:   "verify PATH…",
		Short: "Check scenario files against the planner",
		Long: `Check scenario files against the planner. A folder stands for the .txtar files
under it. The exit status is 1 if any scenario fails.`,
		Example: "  spanplan verify examples\n  spanplan verify --update my-site.txtar",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			paths, err := scenarioFiles(args)
			if err != nil {
				return err
			}
			var out bytes.Buffer
			failed := 0
			for _, path := range paths {
				faults, err := verifyFile(&files{stdin: command.InOrStdin()}, path, update)
				if err != nil {
					return err
				}
				for _, fault := range faults {
					fmt.Fprintf(&out, "%s:%d: %s\n", path, fault.Line, fault.Message)
				}
				if len(faults) > 0 {
					failed++
				}
			}
			fmt.Fprintf(&out, "%d passed, %d failed\n", len(paths)-failed, failed)
			status := exitStatus(min(1, failed))
			return printText(command.OutOrStdout(), printable(out.String()), status)
		},
	}
	command.Flags().BoolVar(&update, "update", false, "rewrite each want section to today's answer")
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
			if err == nil && !entry.IsDir() && (path == root || filepath.Ext(path) == ".txtar") {
				paths = append(paths, path)
			}
			return err
		})
		if err == nil && len(paths) == before {
			err = fmt.Errorf("there is no .txtar file under %s", root)
		}
		if err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func verifyFile(files *files, path string, update bool) ([]scenario.Fault, error) {
	data := []byte(files.read(path, maxInput))
	if files.err != nil {
		return nil, files.err
	}
	if update && path == "-" {
		return nil, errors.New("--update needs a file to rewrite, not the standard input")
	}
	if update {
		// A file that cannot be updated is left alone, and verifying it says why.
		if updated, err := scenario.Update(data); err == nil && !bytes.Equal(updated, data) {
			if err := os.WriteFile(path, updated, 0o644); err != nil {
				return nil, err
			}
			data = updated
		}
	}
	s, err := scenario.Parse(data)
	var fault scenario.Fault
	if errors.As(err, &fault) {
		return []scenario.Fault{fault}, nil
	}
	return s.Verify(), err
}
