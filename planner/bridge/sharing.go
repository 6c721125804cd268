package bridge

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/scenario"
)

type fileArguments struct {
	Name string `json:"name"`
}

// openedFile holds a scenario's input, or else the file's text.
type openedFile struct {
	Text     string         `json:"text"`
	Scenario *planner.Input `json:"scenario,omitempty"`
}

// open takes a file's bytes in bulk.
func (s *session) open(a fileArguments) (openedFile, error) {
	text := source.Decode(s.bulk)
	start := text[:min(len(text), 4096)]
	if strings.Contains(start, "\x00") {
		return openedFile{}, fmt.Errorf("%s is not plain text; save it as UTF-8, and a spreadsheet as CSV", a.Name)
	}
	if !isScenario(a.Name, start) {
		return openedFile{Text: text}, nil
	}
	in, err := readScenario(text)
	return openedFile{Scenario: &in}, err
}

func isScenario(name, start string) bool {
	// Mail programs and editors like to add .txt.
	name = strings.TrimSuffix(strings.ToLower(name), ".txt")
	lines := strings.FieldsFunc(start, func(r rune) bool { return r == '\n' || r == '\r' })
	return strings.HasSuffix(name, ".txtar") || slices.Contains(lines, "-- job --")
}

func readScenario(text string) (planner.Input, error) {
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		return planner.ParseInput([]byte(text))
	}
	read, err := scenario.Parse([]byte(text))
	return read.Input, err
}

func (s *session) export(a inputArguments) (string, error) {
	exported := scenario.Of("A scenario from the spanplan playground", a.Input)
	return string(scenario.Format(exported)), nil
}

// anonymize refuses to hand out a copy whose answer is not the original's.
func (s *session) anonymize(a inputArguments) (planner.Input, error) {
	anonymous, ok := planner.Anonymize(a.Input)
	if !ok {
		return planner.Input{}, errors.New("names can be replaced only in an input without errors, as they cannot all be found otherwise")
	}
	before := planner.Plan(a.Input)
	after := planner.Plan(anonymous)
	if before.Verdict != after.Verdict || before.Tasks != after.Tasks {
		return planner.Input{}, errors.New("replacing the names would change the answer, so nothing was shared")
	}
	return anonymous, nil
}

// overrides keeps only the settings that differ from what the dialect and the
// texts give anyway. A link holds them all, but a page that kept them all would
// no longer follow a change of dialect.
func (s *session) overrides(a inputArguments) (map[string]string, error) {
	resolved := func(settings map[string]string) map[string]string {
		in := a.Input
		in.Settings = settings
		return planner.Plan(in).Request.Settings
	}
	kept := map[string]string{}
	if dialect, given := a.Input.Settings["dialect"]; given && dialect != resolved(nil)["dialect"] {
		kept["dialect"] = dialect
	}
	defaults := resolved(kept)
	for name, value := range a.Input.Settings {
		if usual, known := defaults[name]; !known || usual != value {
			kept[name] = value
		}
	}
	return kept, nil
}
