// Package scenario reads, writes and verifies scenario files: txtar archives that
// hold an input and what is wanted of its answer. One format serves the examples,
// the manual, the tests and the playground's export.
package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// version is the newest format. A file without a version section is version 1, which has only the first sections.
// A file is written as the oldest version that holds it.
const version = 3

// quotedSuffix marks a section whose lines each start with >, because one of
// them would otherwise read as the start of a section.
const quotedSuffix = " (quoted)"

// Scenario is one file.
type Scenario struct {
	// Title is the first line of the archive's comment, and Description the rest.
	Title, Description string
	Input              planner.Input
	Want               []Want
	// View is the answer that the playground shows for it: "forecast", "triage", "available", or "" for the plan.
	View string
	// Loader reads the input, and may give it a cluster. It is no part of the file.
	Loader planner.Loader
}

// Want is one `key: value` line of the want section.
type Want struct {
	Key, Value string
	// Line is its line in the file, from 1, or 0 if it was not read from one.
	Line int
}

// Fault is a mistake in a scenario, or a way in which its answer differs.
type Fault struct {
	// Line is a line of the file, from 1.
	Line    int
	Message string
}

func (f Fault) Error() string { return "line " + strconv.Itoa(f.Line) + ": " + f.Message }

// Parse reads a scenario file. Its error is a Fault.
func Parse(data []byte) (Scenario, error) { return parse(source.Decode(string(data)), true) }

func parse(text string, needsJob bool) (Scenario, error) {
	// Only a file that was saved with CRLF throughout loses its CRs. One that
	// holds a paste with CRLF keeps them.
	firstLine, _, _ := strings.Cut(text, "\n")
	if strings.HasSuffix(firstLine, "\r") {
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	archive := txtar.Parse([]byte(text))
	comment := string(archive.Comment)
	title, description, _ := strings.Cut(strings.TrimSpace(comment), "\n")
	s := Scenario{Title: title, Description: strings.TrimSpace(description)}
	line := 1 + strings.Count(comment, "\n")
	seen := map[string]bool{}
	for _, file := range archive.Files {
		name, body := unquoteSection(file)
		if seen[name] {
			return s, Fault{line, "the section " + phrase.Quote(name) + " stands twice"}
		}
		seen[name] = true
		if err := s.readSection(name, body, line); err != nil {
			return s, err
		}
		line += 1 + strings.Count(string(file.Data), "\n")
	}
	if needsJob && !seen["job"] {
		return s, Fault{1, `a scenario needs a section that starts with the line "-- job --"`}
	}
	return s, nil
}

func unquoteSection(file txtar.File) (name, body string) {
	name, quoted := strings.CutSuffix(file.Name, quotedSuffix)
	body = strings.TrimSuffix(string(file.Data), "\n")
	if quoted {
		body = strings.ReplaceAll(body, "\n>", "\n")
		body = strings.TrimPrefix(body, ">")
	}
	return name, body
}

func quoteSection(name, body string) txtar.File {
	if strings.Contains("\n"+body, "\n-- ") {
		name += quotedSuffix
		body = ">" + strings.ReplaceAll(body, "\n", "\n>")
	}
	return txtar.File{Name: name, Data: []byte(body + "\n")}
}

// texts maps the sections that hold plain text to their fields.
func (s *Scenario) texts() map[string]*string {
	in := &s.Input
	return map[string]*string{
		"job": &in.Job, "hosts": &in.Hosts, "policy": &in.Policy, "workload": &in.Workload, "user": &in.User,
		"job_id": &in.JobID, "changes": &in.Changes, "view": &s.View, "now": &in.Now,
	}
}

var (
	textsOfVersion1 = []string{"job", "hosts", "policy", "workload", "user"}
	textsOfVersion2 = []string{"job_id", "changes", "view"}
	textsOfVersion3 = []string{"now"}
	allTexts        = slices.Concat(textsOfVersion1, textsOfVersion2, textsOfVersion3)
)

// readSection takes the section whose marker is at line.
func (s *Scenario) readSection(name, body string, line int) (err error) {
	switch name {
	case "version":
		return checkVersion(body, line+1)
	case "want":
		s.Want, err = pairs(body, line)
		return err
	case "settings":
		list, err := pairs(body, line)
		s.Input.Settings = map[string]string{}
		for _, setting := range list {
			s.Input.Settings[setting.Key] = setting.Value
		}
		return err
	}
	field, known := s.texts()[name]
	if !known {
		sections := strings.Join(allTexts, ", ") + ", settings, want and version"
		return Fault{line, phrase.Quote(name) + " is not a section; there are " + sections}
	}
	*field = body
	if !slices.Contains([]string{"", "plan", "forecast", "triage", "available"}, s.View) {
		return Fault{line + 1, phrase.Quote(body) + " is not a view; there are plan, forecast, triage and available"}
	}
	return nil
}

func checkVersion(body string, line int) error {
	n, _ := strconv.Atoi(strings.TrimSpace(body))
	if n >= 1 && n <= version {
		return nil
	}
	message := fmt.Sprintf("this scenario is of version %s, and this release reads up to version %d",
		phrase.Quote(body), version)
	return Fault{line, message}
}

// pairs reads `key: value` or `key=value` lines under the marker at line.
func pairs(body string, line int) (list []Want, err error) {
	for _, text := range strings.Split(body, "\n") {
		line++
		text = strings.TrimSpace(text)
		if text == "" || text[0] == '#' {
			continue
		}
		split := strings.IndexAny(text, ":=")
		if split < 0 {
			return nil, Fault{line, phrase.Quote(text) + ` is not of the form "key: value"`}
		}
		key := strings.TrimSpace(text[:split])
		value := strings.TrimSpace(text[split+1:])
		list = append(list, Want{Key: key, Value: value, Line: line})
	}
	return list, nil
}

// Format writes a scenario file, which Parse gives back unchanged.
func Format(s Scenario) []byte {
	comment := strings.TrimSpace(s.Title + "\n" + s.Description)
	comment = strings.ReplaceAll(comment, "\n-- ", "\n -- ") // or it would start a section
	archive := &txtar.Archive{Comment: []byte(comment)}
	add := func(name, body string) {
		if body != "" || name == "job" {
			archive.Files = append(archive.Files, quoteSection(name, body))
		}
	}
	isUsed := func(name string) bool { return *s.texts()[name] != "" }
	needed := "1"
	if slices.ContainsFunc(textsOfVersion2, isUsed) {
		needed = "2"
	}
	if slices.ContainsFunc(textsOfVersion3, isUsed) {
		needed = "3"
	}
	add("version", needed)
	for _, name := range allTexts {
		add(name, *s.texts()[name])
	}
	add("settings", lines(settingPairs(s.Input.Settings)))
	add("want", lines(s.Want))
	return txtar.Format(archive)
}

// settingPairs lists the dialect first, and the rest by name.
func settingPairs(settings map[string]string) (list []Want) {
	if dialect, given := settings["dialect"]; given {
		list = append(list, Want{Key: "dialect", Value: dialect})
	}
	for _, name := range cluster.SortedKeys(settings) {
		if name != "dialect" {
			list = append(list, Want{Key: name, Value: settings[name]})
		}
	}
	return list
}

func lines(list []Want) string {
	texts := make([]string, len(list))
	for i, want := range list {
		texts[i] = strings.TrimSpace(want.Key + ": " + want.Value)
	}
	return strings.Join(texts, "\n")
}
