package scenario

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/result"
)

var (
	planKeys     = []string{"verdict", "allowed", "tasks", "shape", "placement", "reason", "outlook", "says", "start"}
	forecastKeys = []string{"starts", "backfilled", "reasons", "queues", "placements", "advice"}
)

// IsForecast reports whether the scenario wants anything of a forecast.
func (s Scenario) IsForecast() bool {
	return slices.ContainsFunc(s.Want, func(w Want) bool { return slices.Contains(forecastKeys, w.Key) })
}

// Verify plans the scenario, and lists each want that does not hold.
func (s Scenario) Verify() (faults []Fault) {
	if len(s.Want) == 0 {
		return []Fault{{1, "the want section is empty, so nothing is checked"}}
	}
	a := s.answer()
	for _, want := range s.Want {
		if got, known := a.fact(want.Key); !known {
			faults = append(faults, unknownKey(want))
		} else if !a.holds(want, got) {
			faults = append(faults, Fault{want.Line, fmt.Sprintf("%s: want %q, got %q", want.Key, want.Value, got)})
		}
	}
	return faults
}

func unknownKey(want Want) Fault {
	return Fault{want.Line, phrase.Quote(want.Key) + " is not a key of want; there are " + phrase.List(slices.Concat(planKeys, forecastKeys), "and")}
}

type answer struct {
	plan     result.Result
	forecast result.Forecast
}

func (s Scenario) answer() (a answer) {
	snapshot := planner.Load(s.Input)
	if a.plan = snapshot.Plan(s.Input.Job); s.IsForecast() {
		a.forecast = snapshot.Forecast(s.Input.Job)
	}
	return a
}

func (s Scenario) observed() (wants []Want) {
	a := s.answer()
	for _, key := range []string{"verdict", "tasks", "shape", "reason", "outlook"} {
		if value, _ := a.fact(key); value != none && len(value) < 80 {
			wants = append(wants, Want{Key: key, Value: value})
		}
	}
	return wants
}

const none = "none"

// fact gives the answer's value for a key, as a want would write it.
func (a answer) fact(key string) (value string, known bool) {
	r := a.plan
	switch key {
	case "verdict":
		value = string(r.Verdict)
	case "allowed":
		value = allowed(r.Allowed)
	case "tasks":
		value = phrase.If(r.Tasks > 0, strconv.Itoa(r.Tasks), "")
	case "shape":
		value = shape(r.Placement)
	case "placement":
		value = placement(r.Placement)
	case "reason":
		value = code(r.Reason)
	case "outlook":
		value = string(r.Outlook)
	case "says":
		value = r.Summary
	case "start":
		value = start(r.Start)
	default:
		value = a.ofEachJob(key)
	}
	return phrase.If(value == "", none, value), slices.Contains(planKeys, key) || slices.Contains(forecastKeys, key)
}

func (a answer) ofEachJob(key string) string {
	var values []string
	for _, j := range a.forecast.Jobs {
		switch {
		case key == "backfilled" && j.Backfilled:
			values = append(values, j.Name)
		case key == "advice":
			for _, advice := range j.Advice {
				values = append(values, advice.Text)
			}
		case key != "backfilled":
			value := map[string]string{"starts": start(j.Start), "reasons": code(j.Reason), "queues": j.Queue, "placements": placement(j.Placement)}[key]
			values = append(values, phrase.If(value == "", "-", value))
		}
	}
	return strings.Join(values, phrase.If(key == "advice", " ", ", "))
}

// holds forgives differences of punctuation, and the order of a placement's hosts.
func (a answer) holds(want Want, got string) bool {
	items := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,[]{}", r) })
	}
	switch want.Key {
	case "says", "advice":
		return want.Value != "" && strings.Contains(got, want.Value)
	case "placement":
		wanted, have := items(strings.NewReplacer(" = ", "=", ": ", "=", ":", "=").Replace(want.Value)), items(strings.ReplaceAll(got, ":", "="))
		sort.Strings(wanted)
		sort.Strings(have)
		return slices.Equal(wanted, have)
	case "allowed":
		if counts := place.Counts(a.plan.Allowed); counts.Len() > 0 && counts.Len() == len(items(want.Value)) && !strings.Contains(want.Value, "..") {
			got = listed(counts)
		}
	case "start", "starts":
		return strings.ReplaceAll(want.Value, " ", "") == strings.ReplaceAll(got, " ", "")
	}
	return slices.Equal(items(want.Value), items(got))
}

func listed(counts place.Counts) string {
	items := make([]string, counts.Len())
	for i := range items {
		items[i] = strconv.Itoa(counts.At(i))
	}
	return strings.Join(items, ", ")
}

// allowed lists a few counts, and writes many as runs: 4..4096/4.
func allowed(counts place.Counts) string {
	if counts.Len() <= 8 {
		return listed(counts)
	}
	var runs []string
	for _, run := range counts {
		runs = append(runs, strconv.Itoa(run.From)+phrase.If(run.To > run.From, ".."+strconv.Itoa(run.To), "")+phrase.If(run.Step > 1, "/"+strconv.Itoa(run.Step), ""))
	}
	return strings.Join(runs, ", ")
}

func shape(parts []result.Part) string {
	parts = slices.Clone(parts)
	sort.SliceStable(parts, func(i, j int) bool { return parts[i].Tasks > parts[j].Tasks })
	sizes := make([]string, len(parts))
	for i, part := range parts {
		sizes[i] = strconv.Itoa(part.Tasks)
	}
	return strings.Join(sizes, ", ")
}

func placement(parts []result.Part) string {
	items := make([]string, len(parts))
	for i, part := range parts {
		items[i] = part.Host + "=" + strconv.Itoa(part.Tasks)
	}
	return strings.Join(items, " ")
}

func code(reason *result.Reason) string {
	if reason == nil {
		return ""
	}
	return reason.Code
}

func start(seconds *int64) string {
	switch {
	case seconds == nil:
		return "never"
	case *seconds == 0:
		return "now"
	}
	return strings.ReplaceAll(phrase.Duration(*seconds), " ", "")
}
