package main

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/spanplan/spanplan/planner"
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

// solved is an example with its answer.
type solved struct {
	Example     example            `json:"example"`
	Link        string             `json:"link"`
	Result      result.Result      `json:"result"`
	Exploration result.Exploration `json:"exploration"`
	Forecast    *result.Forecast   `json:"forecast,omitempty"`
	html        string
}

// verified reads a scenario that starts at a line of a file, and checks all that it wants.
func verified(data []byte, file string, firstLine int) (example, error) {
	s, err := scenario.Parse(data)
	var faults []scenario.Fault
	if fault := (scenario.Fault{}); errors.As(err, &fault) {
		faults = []scenario.Fault{fault}
	} else if faults = s.Verify(); s.Title == "" {
		faults = append(faults, scenario.Fault{Line: 1, Message: "an example needs a title on its first line"})
	}
	var all []error
	for _, fault := range faults {
		all = append(all, fmt.Errorf("%s:%d: %s", file, firstLine+fault.Line-1, fault.Message))
	}
	e := example{s.Title, strings.Join(strings.Fields(s.Description), " "), s.Input, "plan"}
	if s.IsForecast() {
		e.View = "forecast"
	}
	return e, errors.Join(all...)
}

// solve plans an example. root leads from its page to the playground.
func solve(e example, root string) *solved {
	snapshot := planner.Load(e.Input)
	s := &solved{Example: e, Result: snapshot.Plan(e.Input.Job), Exploration: snapshot.Explore(e.Input.Job, 0)}
	linked := e.Input
	linked.Settings = s.Result.Request.Settings
	s.Link = root + fragment(linked)
	if e.View == "forecast" {
		forecast := snapshot.Forecast(e.Input.Job)
		s.Forecast, s.Link = &forecast, s.Link+"&view=forecast"
	}
	return s
}

// fragment writes a share link, as site/src/playground/link.ts reads it.
func fragment(in planner.Input) string {
	var packed bytes.Buffer
	writer, _ := flate.NewWriter(&packed, flate.BestCompression) // the level is valid, and a buffer takes any write
	_, _ = writer.Write(mustJSON(in))
	_ = writer.Close()
	return "#v1=" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// shelf is one folder of examples/, with the question that its examples answer.
type shelf struct {
	Question string    `json:"question"`
	Examples []example `json:"examples"`
}

// readGallery verifies every file of examples/. The first is what the playground opens on.
func readGallery(project fs.FS) (shelves []shelf, err error) {
	questions, _ := fs.Glob(project, "examples/*/question.txt") // the pattern is valid
	all, _ := fs.Glob(project, "examples/*/*.txtar")
	shelved := 0
	for _, file := range questions {
		question, readErr := fs.ReadFile(project, file)
		next := shelf{Question: strings.TrimSpace(string(question))}
		for _, name := range all {
			if path.Dir(name) == path.Dir(file) {
				e, exampleErr := readExample(project, name)
				next.Examples, err = append(next.Examples, e), errors.Join(err, exampleErr)
			}
		}
		shelves, shelved, err = append(shelves, next), shelved+len(next.Examples), errors.Join(err, readErr)
	}
	if loose, _ := fs.Glob(project, "examples/*.txtar"); shelved == 0 || shelved < len(all) || loose != nil {
		err = errors.Join(err, errors.New("examples: every example must be in a folder that has a question.txt"))
	}
	return shelves, err
}

func readExample(project fs.FS, name string) (example, error) {
	data, err := fs.ReadFile(project, name)
	if err != nil {
		return example{}, err
	}
	return verified(data, name, 1)
}
