package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/result"
)

var (
	planKeys = []string{
		"verdict", "allowed", "tasks", "shape", "placement", "reason", "outlook", "says", "start", "also", "agreement",
		"likely_start", "ahead", "waits_for",
	}
	forecastKeys  = []string{"starts", "backfilled", "reasons", "queues", "placements", "advice"}
	triageKeys    = []string{"totals", "never", "effect"}
	availableKeys = []string{"most_now", "most_ever"}
)

// none is the value of a fact that the answer does not have.
const none = "none"

type answer struct {
	plan      result.Result
	forecast  result.Forecast
	triage    result.Triage
	available result.Available
}

func (s Scenario) answer() answer {
	snapshot := s.Loader.Load(s.Input)
	a := answer{plan: snapshot.Plan(s.Input.Job)}
	if s.IsForecast() {
		a.forecast = snapshot.Forecast(s.Input.Job)
	}
	if s.isAbout("triage", triageKeys) {
		a.triage = snapshot.Triage(s.Input.Job)
	}
	if s.isAbout("available", availableKeys) {
		a.available = snapshot.Available(s.Input.Job)
	}
	return a
}

// mainFacts is what a new scenario wants.
func (s Scenario) mainFacts() (wants []Want) {
	const tooLong = 80
	a := s.answer()
	leading := []string{"verdict", "tasks", "shape", "reason", "outlook"}
	if s.View == "triage" {
		leading = triageKeys
	}
	if s.View == "available" {
		leading = availableKeys
	}
	for _, key := range leading {
		value, _ := a.fact(key)
		// A site with many queues has long facts, and a scenario must want something.
		if (value != none && len(value) < tooLong) || key == "most_ever" {
			wants = append(wants, Want{Key: key, Value: value})
		}
	}
	return wants
}

// fact gives the answer's value for a key, as a want would write it.
func (a answer) fact(key string) (value string, known bool) {
	switch {
	case slices.Contains(planKeys, key):
		value = planFact(a.plan, key)
	case slices.Contains(forecastKeys, key):
		value = forecastFact(a.forecast.Jobs, key)
	case slices.Contains(triageKeys, key):
		value = triageFact(a.triage, key)
	case slices.Contains(availableKeys, key):
		value = availableFact(a.available, key)
	default:
		return "", false
	}
	return cmp.Or(value, none), true
}

func planFact(r result.Result, key string) string {
	switch key {
	case "verdict":
		return string(r.Verdict)
	case "allowed":
		return allowed(r.Allowed)
	case "tasks":
		if r.Tasks > 0 {
			return strconv.Itoa(r.Tasks)
		}
		return ""
	case "shape":
		return shape(r.Placement)
	case "placement":
		return placement(r.Placement)
	case "reason":
		return code(r.Reason)
	case "outlook":
		return string(r.Outlook)
	case "also":
		var codes []string
		for _, reason := range r.Also {
			codes = append(codes, reason.Code)
		}
		return strings.Join(codes, ", ")
	case "agreement":
		return string(r.Agreement)
	case "says":
		return r.Summary
	case "start":
		return start(r.Start)
	case "likely_start":
		if r.LikelyStart != nil {
			return start(r.LikelyStart)
		}
	case "ahead":
		return strings.Join(r.Ahead, ", ")
	case "waits_for":
		return strings.Join(r.WaitsFor, ", ")
	}
	return ""
}

func forecastFact(jobs []result.ForecastJob, key string) string {
	var values []string
	for _, j := range jobs {
		switch key {
		case "starts":
			values = append(values, start(j.Start))
		case "reasons":
			values = append(values, cmp.Or(code(j.Reason), "-"))
		case "queues":
			values = append(values, cmp.Or(j.Queue, "-"))
		case "placements":
			values = append(values, cmp.Or(placement(j.Placement), "-"))
		case "backfilled":
			if j.Backfilled {
				values = append(values, j.Name)
			}
		case "advice":
			for _, advice := range j.Advice {
				values = append(values, advice.Text)
			}
		}
	}
	separator := ", "
	if key == "advice" {
		separator = " "
	}
	return strings.Join(values, separator)
}

func triageFact(t result.Triage, key string) string {
	var values []string
	switch {
	case key == "totals":
		for _, total := range t.Totals {
			values = append(values, fmt.Sprintf("%s=%d", total.Standing, total.Jobs))
		}
	case key == "never":
		for _, j := range t.Jobs {
			if j.Standing == result.NeverStarts {
				values = append(values, j.ID)
			}
		}
	case t.Effect != nil:
		return fmt.Sprintf("gain=%d lose=%d no-longer=%d", t.Effect.GainRoom, t.Effect.LoseRoom, t.Effect.NoLonger)
	}
	return strings.Join(values, " ")
}

// availableFact lists the most tasks in each queue, as in short=36 long=0.
func availableFact(a result.Available, key string) string {
	var values []string
	for _, q := range a.Queues {
		sizes := q.Ever
		if key == "most_now" {
			sizes = q.Now
		}
		most := cmp.Or(sizes.Tasks, &result.Size{}).Most
		values = append(values, strings.TrimPrefix(q.Name+"="+strconv.Itoa(most), "="))
	}
	return strings.Join(values, " ")
}

func listed(counts place.Counts) string {
	texts := make([]string, counts.Len())
	for i := range texts {
		texts[i] = strconv.Itoa(counts.At(i))
	}
	return strings.Join(texts, ", ")
}

// allowed lists a few counts, and writes many as runs: 4..4096/4.
func allowed(counts place.Counts) string {
	const mostListed = 8
	if counts.Len() <= mostListed {
		return listed(counts)
	}
	var runs []string
	for _, run := range counts {
		text := strconv.Itoa(run.From)
		if run.To > run.From {
			text += ".." + strconv.Itoa(run.To)
		}
		if run.Step > 1 {
			text += "/" + strconv.Itoa(run.Step)
		}
		runs = append(runs, text)
	}
	return strings.Join(runs, ", ")
}

// shape lists the sizes of the parts, largest first.
func shape(parts []result.Part) string {
	parts = slices.Clone(parts)
	slices.SortFunc(parts, func(a, b result.Part) int { return b.Tasks - a.Tasks })
	sizes := make([]string, len(parts))
	for i, part := range parts {
		sizes[i] = strconv.Itoa(part.Tasks)
	}
	return strings.Join(sizes, ", ")
}

func placement(parts []result.Part) string {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = part.Host + "=" + strconv.Itoa(part.Tasks)
	}
	return strings.Join(texts, " ")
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
	return strings.ReplaceAll(clock.Seconds(*seconds).String(), " ", "")
}
