package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// IsForecast reports whether the scenario wants anything of a forecast, or is shown as one.
func (s Scenario) IsForecast() bool { return s.isAbout("forecast", forecastKeys) }

func (s Scenario) isAbout(view string, keys []string) bool {
	return s.View == view || slices.ContainsFunc(s.Want, func(w Want) bool { return slices.Contains(keys, w.Key) })
}

// Verify plans the scenario, and lists each want that does not hold.
func (s Scenario) Verify() (faults []Fault) {
	if len(s.Want) == 0 {
		return []Fault{{1, "the want section is empty, so nothing is checked"}}
	}
	a := s.answer()
	for _, want := range s.Want {
		got, known := a.fact(want.Key)
		switch {
		case !known:
			faults = append(faults, unknownKey(want))
		case !a.holds(want, got):
			message := fmt.Sprintf("%s: want %q, got %q", want.Key, want.Value, got)
			faults = append(faults, Fault{want.Line, message})
		}
	}
	return faults
}

func unknownKey(want Want) Fault {
	keys := slices.Concat(planKeys, forecastKeys, triageKeys, availableKeys)
	return Fault{want.Line, phrase.Quote(want.Key) + " is not a key of want; there are " + phrase.List(keys, "and")}
}

// Update gives a scenario file with the values of its want section brought up to
// date. Everything else stays as written. A file that wants nothing yet gets the
// main facts of its answer. One whose wants hold comes back byte for byte. An input
// that cannot be read is a Fault, unless the file wants that: a typo must not pass.
func Update(loader planner.Loader, data []byte) ([]byte, error) {
	s, err := Parse(data)
	if err != nil {
		return nil, err
	}
	s.Loader = loader
	text := source.Decode(string(data))
	a := s.answer()
	if len(s.Want) == 0 {
		firstKey := "verdict"
		if s.View == "triage" {
			firstKey = "totals"
		}
		if s.View == "available" {
			firstKey = "most_now"
		}
		first := Want{Key: firstKey, Line: 1}
		if err := s.checkReadable(a, first); err != nil {
			return nil, err
		}
		return []byte(withWants(text, s.mainFacts())), nil
	}
	fileLines := strings.Split(text, "\n")
	for _, want := range s.Want {
		got, known := a.fact(want.Key)
		if !known {
			return nil, unknownKey(want)
		}
		if a.holds(want, got) {
			continue
		}
		if err := s.checkReadable(a, want); err != nil {
			return nil, err
		}
		updated := want.Key + ": " + got
		if strings.HasSuffix(fileLines[want.Line-1], "\r") {
			updated += "\r"
		}
		fileLines[want.Line-1] = updated
	}
	if updated := strings.Join(fileLines, "\n"); updated != text {
		return []byte(updated), nil
	}
	return data, nil
}

// checkReadable refuses to take a want from the answer to an invalid input, unless the scenario wants just that.
func (s Scenario) checkReadable(a answer, want Want) error {
	why, isInvalid := a.invalid(want.Key)
	if !isInvalid || slices.ContainsFunc(s.Want, wantsInvalid) {
		return nil
	}
	return Fault{want.Line, "the input is invalid. " + why}
}

func wantsInvalid(want Want) bool {
	switch want.Key {
	case "verdict":
		return want.Value == string(result.Invalid)
	case "totals":
		return strings.Contains(want.Value, string(result.Unreadable))
	}
	return false
}

// invalid tells what could not be read for the answer that a key is of. A triage needs no job, where a plan does.
func (a answer) invalid(key string) (why string, isInvalid bool) {
	switch {
	case slices.Contains(forecastKeys, key):
		for _, j := range a.forecast.Jobs {
			if j.Verdict == result.Invalid {
				return firstError(a.forecast.Diagnostics), true
			}
		}
		why = firstError(a.forecast.Diagnostics)
		return why, why != "" && len(a.forecast.Jobs) == 0
	case slices.Contains(availableKeys, key):
		why = firstError(a.available.Diagnostics)
		return why, why != ""
	case slices.Contains(triageKeys, key):
		for _, j := range a.triage.Jobs {
			if j.Standing == result.Unreadable {
				return j.Reason.Text + ".", true
			}
		}
		why = firstError(a.triage.Diagnostics)
		return why, why != "" && len(a.triage.Jobs) == 0
	}
	return firstError(a.plan.Diagnostics), a.plan.Verdict == result.Invalid
}

func firstError(diagnostics []result.Diagnostic) string {
	for _, d := range diagnostics {
		if d.Severity == result.Error {
			return d.Message
		}
	}
	return ""
}

// withWants puts wants at the top of a file's want section, which it adds if need be.
func withWants(text string, wants []Want) string {
	const wantMarker = "\n-- want --"
	before, after, found := strings.Cut(text, wantMarker)
	if !found {
		before = strings.TrimSuffix(text, "\n")
	}
	return before + wantMarker + "\n" + lines(wants) + "\n" + strings.TrimLeft(after, "\r\n")
}

// OfView is the scenario of an input, wanting the main facts of the answer that a view shows.
func OfView(title string, in planner.Input, view string) Scenario {
	s := Scenario{Title: title, Input: in}
	if view != "plan" {
		s.View = view
	}
	s.Want = s.mainFacts()
	return s
}

// Shown is the view that the scenario is about: its View, or else the one that its wants are of.
func (s Scenario) Shown() string {
	if s.isAbout("triage", triageKeys) {
		return "triage"
	}
	if s.isAbout("available", availableKeys) {
		return "available"
	}
	if s.IsForecast() {
		return "forecast"
	}
	return "plan"
}

// holds forgives differences of punctuation, and the order of a placement's hosts.
func (a answer) holds(want Want, got string) bool {
	switch want.Key {
	case "says", "advice":
		return want.Value != "" && strings.Contains(got, want.Value)
	case "never", "waits_for":
		return slices.Equal(sortedItems(want.Value), sortedItems(got))
	case "placement":
		wanted := strings.NewReplacer(" = ", "=", ": ", "=", ":", "=").Replace(want.Value)
		got = strings.ReplaceAll(got, ":", "=")
		return slices.Equal(sortedItems(wanted), sortedItems(got))
	case "start", "likely_start", "starts":
		if want.Key == "start" && want.Value == "never" && a.plan.Verdict == result.Fits && got == "now" {
			// Files of version 1 and 2 give never for a job that fits, as it has no wait.
			return true
		}
		return strings.ReplaceAll(want.Value, " ", "") == strings.ReplaceAll(got, " ", "")
	case "allowed":
		// A want may spell out the counts that got folds into runs.
		counts := place.Counts(a.plan.Allowed)
		spelledOut := counts.Len() == len(items(want.Value)) && !strings.Contains(want.Value, "..")
		if counts.Len() > 0 && spelledOut {
			got = listed(counts)
		}
	}
	return slices.Equal(items(want.Value), items(got))
}

func items(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,[]{}", r) })
}

func sortedItems(text string) []string {
	list := items(text)
	slices.Sort(list)
	return list
}
