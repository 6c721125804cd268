//go:build js && wasm

package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/spanplan/spanplan/planner/scenario"
)

// session keeps the last loaded snapshot, so that editing the job does not read
// the table again.
type session struct {
	input    planner.Input
	snapshot *planner.Snapshot
	loads    int
	// progress hears of a forecast's progress.
	progress func(started, jobs int)
}

// arguments holds the arguments of every method; each reads its own.
type arguments struct {
	Job      string
	Text     string
	Line     int
	Column   int
	Tasks    int
	Controls result.Controls
	Input    planner.Input
}

// loaded tells the page how its hosts, policy and workload were read.
type loaded struct {
	// Hosts lists only the first few.
	Hosts    result.Hosts      `json:"hosts"`
	Settings []planner.Setting `json:"settings"`
	// Loads counts the times that a table was read.
	Loads int `json:"loads"`
}

// call runs one method, with JSON in and out. Large texts come as they are, in bulk.
func (s *session) call(method, encoded, bulk string) (string, error) {
	var a arguments
	if err := json.Unmarshal([]byte(encoded), &a); err != nil {
		return "", err
	}
	if method == "load" {
		// The old table goes first, as there may not be memory for two.
		s.snapshot, s.input = nil, a.Input
		s.input.Hosts = bulk
		s.snapshot, s.loads = planner.Load(s.input), s.loads+1
	} else if s.snapshot == nil {
		s.snapshot = planner.Load(s.input)
	}
	answer, err := s.answer(method, a)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = json.NewEncoder(&out).Encode(answer)
	return out.String(), err
}

func (s *session) answer(method string, a arguments) (any, error) {
	s.input.Job = a.Job
	switch method {
	case "load":
		return loaded{s.snapshot.SomeHosts(0, 20), planner.Settings(), s.loads}, nil
	case "plan":
		return s.snapshot.Plan(a.Job), nil
	case "explore":
		return s.snapshot.Explore(a.Job, a.Tasks), nil
	case "assist":
		return s.snapshot.Assist(a.Job, a.Line, a.Column), nil
	case "adjust":
		return planner.Adjust(a.Job, a.Controls), nil
	case "ticket":
		return report.Ticket(s.snapshot.Plan(a.Job)), nil
	case "forecast":
		return s.snapshot.ForecastWithProgress(a.Job, s.progress), nil
	case "anonymize":
		return anonymize(a.Input)
	case "export":
		return string(scenario.Format(scenario.Of("A scenario from the spanplan playground", a.Input))), nil
	case "import":
		return importInput(a.Text)
	case "overrides":
		return overrides(a.Input), nil
	}
	return nil, fmt.Errorf("there is no method %q", method)
}

// anonymize refuses to hand out a copy whose answer is not the original's.
func anonymize(in planner.Input) (planner.Input, error) {
	anonymous, ok := planner.Anonymize(in)
	if !ok {
		return in, fmt.Errorf("names can be replaced only in an input without errors, as they cannot all be found otherwise")
	}
	if before, after := planner.Plan(in), planner.Plan(anonymous); before.Verdict != after.Verdict || before.Tasks != after.Tasks {
		return in, fmt.Errorf("replacing the names would change the answer, so nothing was shared")
	}
	return anonymous, nil
}

func importInput(text string) (planner.Input, error) {
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		return planner.ParseInput([]byte(text))
	}
	read, err := scenario.Parse([]byte(text))
	return read.Input, err
}

// overrides keeps only the settings that differ from what the dialect and the
// policy give anyway. A link holds them all, but a page that kept them all would
// no longer follow a change of dialect.
func overrides(in planner.Input) map[string]string {
	resolved := func(settings map[string]string) map[string]string {
		return planner.Plan(planner.Input{Policy: in.Policy, Settings: settings}).Request.Settings
	}
	kept := map[string]string{}
	if dialect, given := in.Settings["dialect"]; given && dialect != resolved(nil)["dialect"] {
		kept["dialect"] = dialect
	}
	defaults := resolved(kept)
	for name, value := range in.Settings {
		if usual, known := defaults[name]; !known || usual != value {
			kept[name] = value
		}
	}
	return kept
}
