package bridge

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/spanplan/spanplan/planner/scenario"
)

type fileArguments struct {
	Name string `json:"name"`
}

// openedFile holds a scenario's input and view, or else the file's text.
type openedFile struct {
	Text string `json:"text"`
	// Field is where the text belongs, if it shows that. WithHosts marks a job text that has its own hosts.
	Field     string         `json:"field,omitempty"`
	WithHosts bool           `json:"with_hosts,omitempty"`
	Scenario  *planner.Input `json:"scenario,omitempty"`
	View      string         `json:"view,omitempty"`
}

// open takes a file's bytes in bulk.
func (s *session) open(a fileArguments) (openedFile, error) {
	text := source.Decode(s.bulk)
	start := text[:min(len(text), 4096)]
	if strings.Contains(start, "\x00") {
		return openedFile{}, fmt.Errorf("%s is not plain text; save it as UTF-8, and a spreadsheet as CSV", a.Name)
	}
	if !isScenario(a.Name, start) {
		field, withHosts := planner.Destination(text)
		return openedFile{Text: text, Field: field, WithHosts: withHosts}, nil
	}
	read, err := readScenario(text)
	return openedFile{Scenario: &read.Input, View: read.Shown()}, err
}

type listsArguments struct {
	// Field is the text of an input that it was put in.
	Field string `json:"field"`
}

// lists reports whether a text in bulk lists hosts or jobs. One that was meant to does, even if it has an error.
func (s *session) lists(a listsArguments) (bool, error) {
	if a.Field == "hosts" || a.Field == "workload" {
		return true, nil
	}
	read := planner.Load(planner.Input{}).WithJobText(s.bulk)
	return read.HasOwnHosts() || read.ListsJobs(), nil
}

func isScenario(name, start string) bool {
	// Mail programs and editors like to add .txt.
	name = strings.TrimSuffix(strings.ToLower(name), ".txt")
	lines := strings.FieldsFunc(start, func(r rune) bool { return r == '\n' || r == '\r' })
	return strings.HasSuffix(name, ".txtar") || slices.Contains(lines, "-- job --")
}

func readScenario(text string) (scenario.Scenario, error) {
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		in, err := planner.ParseInput([]byte(text))
		return scenario.Scenario{Input: in}, err
	}
	return scenario.Parse([]byte(text))
}

type shareArguments struct {
	Input planner.Input `json:"input"`
	View  string        `json:"view"`
}

func (s *session) export(a shareArguments) (string, error) {
	exported := scenario.OfView("A scenario from the spanplan playground", a.Input, a.View)
	return string(scenario.Format(exported)), nil
}

type reduceArguments struct {
	Job string `json:"job"`
	// WithCluster adds the cluster in use, reduced too.
	WithCluster bool `json:"with_cluster,omitempty"`
}

// reduce gives what may leave the page of the last load and a job text.
func (s *session) reduce(a reduceArguments) (planner.Input, error) {
	snapshot := s.about(a.Job)
	if !a.WithCluster {
		return snapshot.Reduced(), nil
	}
	return planner.Loader{Cluster: snapshot.ReducedCluster(), OnlyWithoutHosts: true}.Whole(snapshot.Reduced()), nil
}

// anonymize refuses to hand out a copy whose answer is not the original's.
func (s *session) anonymize(a shareArguments) (planner.Input, error) {
	a.Input = s.whole(a.Input)
	anonymous, ok := planner.Anonymize(a.Input)
	if !ok {
		return planner.Input{},
			errors.New("names can be replaced only in an input without errors, as they cannot all be found otherwise")
	}
	if !slices.Equal(namelessFacts(a.Input, a.View), namelessFacts(anonymous, a.View)) {
		return planner.Input{}, errors.New("replacing the names would change the answer, so nothing was shared")
	}
	return anonymous, nil
}

// namelessFacts is all of an answer that does not depend on what things are called.
func namelessFacts(in planner.Input, view string) (facts []string) {
	add := func(values ...any) { facts = append(facts, fmt.Sprintln(values...)) }
	snapshot := planner.Load(in)
	r := snapshot.Plan(in.Job)
	add(r.Verdict, r.Tasks, r.Allowed, r.Outlook, r.Agreement, r.When, r.AheadCount, len(r.WaitsFor),
		len(r.Unchecked), len(r.Fixes), len(r.Limits), len(r.FreeUp))
	for _, reason := range append(r.Also, *cmp.Or(r.Reason, &result.Reason{})) {
		add(reason.Code, reason.Basis)
	}
	for _, plan := range r.Plans {
		add(plan.Heuristic, plan.Shape, plan.Fits)
	}
	for _, group := range r.Groups {
		add(group.Code, len(group.Hosts))
	}
	if view == "forecast" {
		add(wordStarts(snapshot.Forecast(in.Job).Jobs))
	}
	if view == "available" {
		for _, q := range snapshot.Available(in.Job).Queues {
			add(sizeTexts(q.Now), sizeTexts(q.Ever))
			for _, cell := range q.Waits {
				add(cell.Label)
			}
		}
	}
	if view == "triage" {
		for _, j := range snapshot.Triage(in.Job).Jobs {
			facts = append(facts, fmt.Sprint(j.ID, j.Verdict, j.Outlook, cmp.Or(j.Reason, &result.Reason{}).Code))
		}
		// A copy may list the jobs in another order.
		slices.Sort(facts)
	}
	return facts
}

func sizeTexts(sizes result.Sizes) (texts []string) {
	for _, size := range sizes.All() {
		texts = append(texts, size.Text)
	}
	return texts
}

// firstSettings are those of the first release.
var firstSettings = strings.Fields(`dialect reserve unit plans ptile-range ptile-last default-order local-type
	sections merge arrays per-job-sort`)

// overrides gives the settings of a link or a scenario file that someone chose. Earlier releases spelled out every
// setting there. Of such a list only the dialect counts as chosen, and what differs from its defaults.
func (s *session) overrides(a inputArguments) (map[string]string, error) {
	chosen := map[string]string{}
	maps.Copy(chosen, a.Input.Settings)
	for _, name := range firstSettings {
		if _, given := chosen[name]; !given {
			return chosen, nil
		}
	}
	in := a.Input
	in.Settings = map[string]string{"dialect": chosen["dialect"]}
	for name, usual := range s.read(in).WithoutTimes().Plan(in.Job).Request.Settings {
		if name != "dialect" && chosen[name] == usual {
			delete(chosen, name)
		}
	}
	return chosen, nil
}
