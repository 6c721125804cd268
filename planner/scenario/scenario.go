// Package scenario reads, writes and verifies scenario files: txtar archives that
// hold an input and what is wanted of its answer. One format serves the examples,
// the manual, the tests and the playground's export.
package scenario

import (
	"fmt"
	"sort"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// version is the newest format. A file without a version section is version 1.
const version = 1

// quotedSuffix marks a section whose lines each start with >, because one of
// them would otherwise read as the start of a section.
const quotedSuffix = " (quoted)"

// Scenario is one file.
type Scenario struct {
	// Title is the first line of the archive's comment, and Description the rest.
	Title, Description string
	Input              planner.Input
	Want               []Want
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
func Parse(data []byte) (Scenario, error) {
	text := source.Decode(string(data))
	if firstLine, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(firstLine, "\r") {
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	archive := txtar.Parse([]byte(text))
	var s Scenario
	title, description, _ := strings.Cut(strings.TrimSpace(string(archive.Comment)), "\n")
	s.Title, s.Description = title, strings.TrimSpace(description)
	line, seen := 1+strings.Count(string(archive.Comment), "\n"), map[string]bool{}
	for _, file := range archive.Files {
		name, quoted := strings.CutSuffix(file.Name, quotedSuffix)
		body := strings.TrimSuffix(string(file.Data), "\n")
		if quoted {
			body = strings.TrimPrefix(strings.ReplaceAll(body, "\n>", "\n"), ">")
		}
		if seen[name] {
			return s, Fault{line, "the section " + phrase.Quote(name) + " stands twice"}
		}
		if err := s.readSection(name, body, line); err != nil {
			return s, err
		}
		seen[name], line = true, line+1+strings.Count(string(file.Data), "\n")
	}
	if !seen["job"] {
		return s, Fault{1, `a scenario needs a section that starts with the line "-- job --"`}
	}
	return s, nil
}

func (s *Scenario) texts() map[string]*string {
	return map[string]*string{"job": &s.Input.Job, "hosts": &s.Input.Hosts, "policy": &s.Input.Policy, "workload": &s.Input.Workload, "user": &s.Input.User}
}

func (s *Scenario) readSection(name, body string, line int) (err error) {
	switch name {
	case "version":
		if n, _ := strconv.Atoi(strings.TrimSpace(body)); n < 1 || n > version {
			return Fault{line + 1, fmt.Sprintf("this scenario is of version %s, and this release reads up to version %d", phrase.Quote(body), version)}
		}
	case "want":
		s.Want, err = pairs(body, line)
	case "settings":
		var list []Want
		list, err = pairs(body, line)
		s.Input.Settings = map[string]string{}
		for _, setting := range list {
			s.Input.Settings[setting.Key] = setting.Value
		}
	default:
		if s.texts()[name] == nil {
			return Fault{line, phrase.Quote(name) + " is not a section; there are job, hosts, policy, workload, user, settings, want and version"}
		}
		*s.texts()[name] = body
	}
	return err
}

// pairs reads `key: value` or `key=value` lines under the marker at line.
func pairs(body string, line int) (list []Want, err error) {
	for i, text := range strings.Split(body, "\n") {
		if text = strings.TrimSpace(text); text == "" || text[0] == '#' {
			continue
		}
		split := strings.IndexAny(text, ":=")
		if split < 0 {
			return nil, Fault{line + 1 + i, phrase.Quote(text) + ` is not of the form "key: value"`}
		}
		list = append(list, Want{strings.TrimSpace(text[:split]), strings.TrimSpace(text[split+1:]), line + 1 + i})
	}
	return list, nil
}

// Format writes a scenario file, which Parse gives back unchanged.
func Format(s Scenario) []byte {
	archive := &txtar.Archive{Comment: []byte(strings.ReplaceAll(strings.TrimSpace(s.Title+"\n"+s.Description), "\n-- ", "\n -- "))}
	add := func(name, body string) {
		if strings.Contains("\n"+body, "\n-- ") {
			name, body = name+quotedSuffix, ">"+strings.ReplaceAll(body, "\n", "\n>")
		}
		if body != "" || name == "job" {
			archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(body + "\n")})
		}
	}
	add("version", strconv.Itoa(version))
	for _, name := range []string{"job", "hosts", "policy", "workload", "user"} {
		add(name, *s.texts()[name])
	}
	var settings []Want
	for _, name := range cluster.SortedKeys(s.Input.Settings) {
		settings = append(settings, Want{Key: name, Value: s.Input.Settings[name]})
	}
	sort.SliceStable(settings, func(i, j int) bool { return settings[i].Key == "dialect" && settings[j].Key != "dialect" })
	add("settings", lines(settings))
	add("want", lines(s.Want))
	return txtar.Format(archive)
}

func lines(list []Want) string {
	texts := make([]string, len(list))
	for i, want := range list {
		texts[i] = strings.TrimSpace(want.Key + ": " + want.Value)
	}
	return strings.Join(texts, "\n")
}

// Update gives a scenario file with the values of its want section brought up to
// date. Everything else stays as written. A file that wants nothing yet gets the
// main facts of its answer.
func Update(data []byte) ([]byte, error) {
	s, err := Parse(data)
	if err != nil {
		return nil, err
	}
	text := source.Decode(string(data))
	if len(s.Want) == 0 {
		if !strings.Contains(text, "\n-- want --") {
			text = strings.TrimSuffix(text, "\n") + "\n-- want --"
		}
		before, after, _ := strings.Cut(text, "\n-- want --")
		return []byte(before + "\n-- want --\n" + lines(s.observed()) + "\n" + strings.TrimLeft(after, "\r\n")), nil
	}
	fileLines, a := strings.Split(text, "\n"), s.answer()
	for _, want := range s.Want {
		got, known := a.fact(want.Key)
		if !known {
			return nil, unknownKey(want)
		}
		if !a.holds(want, got) {
			fileLines[want.Line-1] = want.Key + ": " + got + phrase.If(strings.HasSuffix(fileLines[want.Line-1], "\r"), "\r", "")
		}
	}
	return []byte(strings.Join(fileLines, "\n")), nil
}

// Of is the scenario of an input, wanting the main facts of today's answer.
func Of(title string, in planner.Input) Scenario {
	s := Scenario{Title: title, Input: in}
	s.Want = s.observed()
	return s
}
