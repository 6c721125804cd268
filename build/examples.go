package main

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/bridge"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/spanplan/spanplan/planner/scenario"
)

// example is a scenario as the site's scripts take it.
type example struct {
	Title       string        `json:"title"`
	Description string        `json:"description"`
	Input       planner.Input `json:"input"`
	View        string        `json:"view"`
}

// solved is an example with its answers.
type solved struct {
	Example example `json:"example"`
	Link    string  `json:"link"`
	// Answers holds what the bridge would tell the page, by method.
	Answers map[string]json.RawMessage `json:"answers"`

	result result.Result
	html   string
}

// isAboutOneJob reports whether the plan's headline says something of the example.
func (s *solved) isAboutOneJob() bool {
	return s.Example.View == "plan" || s.Example.View == "forecast"
}

// verified reads a scenario that starts at a line of a file, and checks all that it wants.
func verified(data []byte, file string, firstLine int) (example, error) {
	s, err := scenario.Parse(data)
	var all []error
	for _, fault := range faultsOf(s, err) {
		all = append(all, fmt.Errorf("%s:%d: %s", file, firstLine+fault.Line-1, fault.Message))
	}
	description := strings.Join(strings.Fields(s.Description), " ")
	e := example{Title: s.Title, Description: description, Input: s.Input, View: s.Shown()}
	return e, errors.Join(all...)
}

func faultsOf(s scenario.Scenario, parseErr error) []scenario.Fault {
	var unreadable scenario.Fault
	if errors.As(parseErr, &unreadable) {
		return []scenario.Fault{unreadable}
	}
	faults := s.Verify()
	if s.Title == "" {
		faults = append(faults, scenario.Fault{Line: 1, Message: "an example needs a title on its first line"})
	}
	return faults
}

// solve asks what the playground would ask about an example. root leads from its page to the playground.
func solve(e example, root string) (*solved, error) {
	s := &solved{Example: e, Answers: map[string]json.RawMessage{}, result: planner.Plan(e.Input)}
	linked := e.Input
	linked.Settings = s.result.Request.Settings
	s.Link = root + fragment(linked)
	methods := []string{"load", "plan", "assist", "explore"}
	if e.View != "plan" {
		s.Link += "&view=" + e.View
		methods = append(methods, e.View)
	}
	call := bridge.NewSession(nil)
	arguments := mustJSON(map[string]any{"input": e.Input, "job": e.Input.Job})
	for _, method := range methods {
		answer, err := call(method, string(arguments), e.Input.Hosts)
		if err != nil {
			return nil, err
		}
		s.Answers[method] = json.RawMessage(answer)
	}
	return s, nil
}

// fragment writes a share link, as site/src/playground/link.ts reads it.
func fragment(in planner.Input) string {
	var packed bytes.Buffer
	writer, _ := flate.NewWriter(&packed, flate.BestCompression) // the level is valid, and a buffer takes any write
	_, _ = writer.Write(mustJSON(in))
	_ = writer.Close()
	version := "#v1="
	if in.Changes != "" {
		version = "#v2="
	}
	return version + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// exampleGroup is one folder of examples/, with the question that its examples answer.
type exampleGroup struct {
	Question string    `json:"question"`
	Examples []example `json:"examples"`
}

// readGallery verifies every file of examples/. The first is what the playground opens on.
func readGallery(project fs.FS) (groups []exampleGroup, err error) {
	var faults []error
	grouped := 0
	for _, file := range glob(project, "examples/*/question.txt") {
		group, err := readGroup(project, file)
		groups = append(groups, group)
		faults = append(faults, err)
		grouped += len(group.Examples)
	}
	all := len(glob(project, "examples/*/*.txtar")) + len(glob(project, "examples/*.txtar"))
	if grouped == 0 || grouped < all {
		faults = append(faults, errors.New("examples: every example must be in a folder that has a question.txt"))
	}
	return groups, errors.Join(faults...)
}

func readGroup(project fs.FS, questionFile string) (exampleGroup, error) {
	question, err := fs.ReadFile(project, questionFile)
	faults := []error{err}
	group := exampleGroup{Question: strings.TrimSpace(string(question))}
	for _, name := range glob(project, path.Dir(questionFile)+"/*.txtar") {
		e, err := readExample(project, name)
		group.Examples = append(group.Examples, e)
		faults = append(faults, err)
	}
	return group, errors.Join(faults...)
}

func readExample(project fs.FS, name string) (example, error) {
	data, err := fs.ReadFile(project, name)
	if err != nil {
		return example{}, err
	}
	return verified(data, name, 1)
}

func glob(project fs.FS, pattern string) []string {
	names, _ := fs.Glob(project, pattern) // it fails only for a malformed pattern
	return names
}
