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
	var update, idle bool
	var cluster clusterFlags
	command := &cobra.Command{
		Use:   "verify PATH…",
		Short: "Check scenario files, and the plan blocks of Markdown files",
		Long: `Check scenario files, and the blocks tagged plan in Markdown files. A folder stands
for the .txtar and .md files under it. The exit status is 1 if any scenario fails.`,
		Example: "  spanplan verify examples\n" +
			"  spanplan verify --update my-site.txtar\n" +
			"  spanplan verify guide/*.md --cluster cluster.txt --idle",
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if idle && !cluster.given() {
				return errors.New("--idle needs a cluster: give --cluster FILE, or --live")
			}
			paths, err := scenarioFiles(args)
			if err != nil {
				return err
			}
			v := verifier{files: &files{stdin: command.InOrStdin()}, update: update}
			if v.loader, err = cluster.loader(command, v.files, capture.Options{}); err != nil {
				return err
			}
			v.loader.Idle = idle
			for _, path := range paths {
				if err := v.file(path); err != nil {
					// The files before it may have been changed, which must still be told.
					return errors.Join(err, printText(command.OutOrStdout(), printable(v.out.String()), exitFits))
				}
			}
			if v.passed+v.failed == 0 {
				return errors.New("these files have no block tagged plan, so nothing was checked")
			}
			fmt.Fprintf(&v.out, "%d passed, %d failed\n", v.passed, v.failed)
			return printText(command.OutOrStdout(), printable(v.out.String()), exitStatus(min(1, v.failed)))
		},
	}
	command.Flags().BoolVar(&update, "update", false, "rewrite the wants that fail to today's answer, and name them")
	command.Flags().BoolVar(&idle, "idle", false,
		"take the cluster with nothing running or pending, and nothing held against its limits")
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
		return leftAsItWas(path, v.rewrite(path, data))
	}
	v.count(path, 1, v.faultsOf(data))
	return nil
}

// rewrite brings a file's wants up to date, and counts it.
func (v *verifier) rewrite(path string, data []byte) error {
	if len(data) > maxInput {
		// Only its start was read.
		return fmt.Errorf("it is larger than the limit of %s", source.SizeText(maxInput))
	}
	updated, err := scenario.Update(v.loader, data)
	var fault scenario.Fault
	if errors.As(err, &fault) {
		fault.Message = "not updated: " + fault.Message
		v.count(path, 1, []scenario.Fault{fault})
		return nil
	}
	if err != nil {
		return err
	}
	if !bytes.Equal(updated, data) {
		if err := checkWritable(path); err != nil {
			return err
		}
		if err := replaceFile(path, updated); err != nil {
			return err
		}
		v.nameChanges(path, data, updated)
	}
	v.count(path, 1, v.faultsOf(updated))
	return nil
}

// checkWritable respects a file that is read-only, which a rename would not.
func checkWritable(path string) error {
	if _, err := plainFile(path); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// nameChanges compares two texts that have been parsed. An update keeps the wants' order, or adds the first ones.
func (v *verifier) nameChanges(path string, data, updated []byte) {
	before, _ := scenario.Parse(data)
	after, _ := scenario.Parse(updated)
	for i, want := range after.Want {
		switch {
		case i >= len(before.Want):
			fmt.Fprintf(&v.out, "%s:%d: added %s: %q\n", path, want.Line, want.Key, want.Value)
		case want.Value != before.Want[i].Value:
			old := before.Want[i].Value
			fmt.Fprintf(&v.out, "%s:%d: updated %s: was %q, now %q\n", path, want.Line, want.Key, old, want.Value)
		}
	}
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
