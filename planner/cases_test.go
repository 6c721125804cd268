package planner_test

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

// testCase is one entry of a file in testdata/cases.
type testCase struct {
	planner.Input
	Command    string
	ID         string `toml:"job_id"`
	JobFile    string `toml:"job_file"`
	HostsFile  string `toml:"hosts_file"`
	PolicyFile string `toml:"policy_file"`
	Want       any
}

func readCases(t testing.TB) map[string]testCase {
	files, err := filepath.Glob("testdata/cases/*.toml")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	cases := map[string]testCase{}
	for _, file := range files {
		var suite struct {
			Defaults toml.Primitive
			Case     map[string]toml.Primitive
		}
		meta, err := toml.DecodeFile(file, &suite)
		require.NoError(t, err)
		suiteName := strings.TrimSuffix(filepath.Base(file), ".toml")
		for name, raw := range suite.Case {
			var c testCase
			require.NoError(t, meta.PrimitiveDecode(suite.Defaults, &c))
			defaults := c.Settings
			c.Settings = nil
			require.NoError(t, meta.PrimitiveDecode(raw, &c))
			if !meta.IsDefined("case", name, "settings") {
				c.Settings = defaults
			}
			c.JobID = c.ID
			c.Job = fileOr(t, c.JobFile, c.Job)
			c.Hosts = fileOr(t, c.HostsFile, c.Hosts)
			c.Policy = fileOr(t, c.PolicyFile, c.Policy)
			cases[suiteName+"/"+name] = c
		}
	}
	return cases
}

// fileOr is the file that a case names, or else its inline text.
func fileOr(t testing.TB, name, inline string) string {
	if name == "" {
		return inline
	}
	return readFile(t, filepath.Join("testdata/cases", name))
}

func readFile(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestCases(t *testing.T) {
	for name, c := range readCases(t) {
		t.Run(name, func(t *testing.T) {
			snapshot := planner.Load(c.Input)
			switch c.Command {
			case "hosts":
				checkHosts(t, c.Want.(map[string]any), snapshot.Hosts())
			case "triage":
				checkTriage(t, c.Want.(map[string]any), snapshot.Triage(c.Job))
			case "forecast":
				checkForecast(t, c.Want, snapshot.Forecast(c.Job))
			default:
				r := snapshot.Plan(c.Job)
				checkWants(t, c.Want.(map[string]any), r, false)
				checkFixes(t, snapshot, r)
			}
		})
	}
}

// checkForecast checks each job as if it were a result of its own. The wants are a list, or are by name.
func checkForecast(t *testing.T, wants any, f result.Forecast) {
	byName, isByName := wants.(map[string]any)
	if !isByName {
		require.Len(t, f.Jobs, len(wants.([]any)))
	}
	checked := 0
	for i, j := range f.Jobs {
		want := byName[j.Name]
		if !isByName {
			want = wants.([]any)[i]
		}
		if want == nil {
			continue
		}
		r := result.Result{Verdict: j.Verdict, Timing: j.Timing, Tasks: j.Tasks, Placement: j.Placement, Reason: j.Reason}
		r.Request.Queue = j.Queue
		checkWants(t, want.(map[string]any), r, j.Backfilled)
		checked++
	}
	require.GreaterOrEqual(t, checked, len(byName))
}

func checkTriage(t *testing.T, wants map[string]any, triage result.Triage) {
	require.Len(t, triage.Jobs, len(wants))
	for _, j := range triage.Jobs {
		r := result.Result{Verdict: j.Verdict, Outlook: j.Outlook, Reason: j.Reason, Also: j.Also, Agreement: j.Agreement,
			Summary: "job " + j.ID, Request: result.Request{User: j.User}}
		checkWants(t, wants[j.ID].(map[string]any), r, false)
	}
}

func checkFixes(t require.TestingT, snapshot *planner.Snapshot, r result.Result) {
	accepted := []result.Verdict{result.Fits}
	if r.Verdict == result.Rejected {
		accepted = append(accepted, result.Accepted, result.Pends)
	}
	require.LessOrEqual(t, len(r.Fixes), 5)
	for _, fix := range r.Fixes {
		require.Contains(t, accepted, snapshot.Plan(fix.Job).Verdict, "the fix %q", fix.Job)
	}
}

// list maps values to the []any that TOML gives.
func list[T any](values []T, of func(T) any) []any {
	out := []any{}
	for _, value := range values {
		out = append(out, of(value))
	}
	return out
}

func number(n int) any { return int64(n) }

func counts(runs []result.Run) (all []int) {
	for _, run := range runs {
		for n := run.From; n <= run.To; n += run.Step {
			all = append(all, n)
		}
	}
	return all
}

// facts flattens a result into the keys that a case compares for equality.
func facts(r result.Result) map[string]any {
	placement := map[string]any{}
	var shape []int
	for _, part := range r.Placement {
		placement[part.Host] = int64(part.Tasks)
		shape = append(shape, part.Tasks)
	}
	slices.Sort(shape)
	slices.Reverse(shape)
	groups := map[string]any{}
	for _, group := range r.Groups {
		before, _ := groups[group.Code].(int64)
		groups[group.Code] = before + int64(len(group.Hosts))
	}
	found := map[string]any{
		"verdict":    string(r.Verdict),
		"tasks":      int64(r.Tasks),
		"outlook":    string(r.Outlook),
		"placement":  placement,
		"shape":      list(shape, number),
		"min":        int64(r.Request.Min),
		"max":        int64(r.Request.Max),
		"queue":      r.Request.Queue,
		"user":       r.Request.User,
		"project":    r.Request.Project,
		"groups":     groups,
		"agreement":  string(r.Agreement),
		"dialect":    r.Request.Settings["dialect"],
		"free_slots": int64(freedSlots(r)),
		"fixable":    len(r.Fixes) > 0,
		"starts":     r.Start != nil,
		"warns":      slices.ContainsFunc(r.Diagnostics, func(d result.Diagnostic) bool { return d.Severity == result.Warning }),
	}
	if r.Start != nil {
		found["start"] = *r.Start
	}
	if r.LikelyStart != nil {
		found["likely_start"] = *r.LikelyStart
	}
	if r.Reason != nil {
		found["reason"] = r.Reason.Code
		found["resource"] = r.Reason.Resource
		for key, value := range map[string]*float64{"asked": r.Reason.Asked, "held": r.Reason.Held, "limit": r.Reason.Limit} {
			if value != nil {
				found[key] = int64(*value)
			}
		}
	}
	return found
}

func freedSlots(r result.Result) (slots int) {
	for _, release := range r.FreeUp {
		slots += release.Slots
	}
	return slots
}

func checkWants(t *testing.T, wants map[string]any, r result.Result, backfilled bool) {
	require.NotEmpty(t, wants)
	for key, want := range wants {
		switch key {
		case "backfilled":
			assert.Equal(t, want, backfilled, key)
		case "allowed":
			assert.Equal(t, want, list(counts(r.Allowed), number), key)
		case "ahead":
			assert.ElementsMatch(t, want, r.Ahead, key)
		case "waits_for":
			assert.ElementsMatch(t, want, r.WaitsFor, key)
		case "says":
			assert.Contains(t, r.Summary, want)
		case "never_says":
			for _, part := range want.([]any) {
				assert.NotContains(t, r.Summary, part)
			}
		case "resreq":
			for _, part := range want.([]any) {
				assert.Contains(t, strings.ReplaceAll(r.Request.Resreq, " ", ""), part)
			}
		case "unchecked":
			assert.Subset(t, list(r.Unchecked, func(name string) any { return name }), want)
			assert.Equal(t, len(want.([]any)) == 0, len(r.Unchecked) == 0, "unchecked: %v", r.Unchecked)
		case "depends":
			assert.Subset(t, list(r.Depends, func(d result.Dependence) any { return d.Setting }), want)
		case "plans":
			assert.Subset(t, shapesByHeuristic(r), want)
		case "error_at":
			assert.Contains(t, errorPlaces(r, len(want.([]any))), want)
		case "cause":
			assert.True(t, hasCause(r, want.(string)), "cause %s, in: %s", want, r.Summary)
		case "fixes_keep", "fixes_lack", "commands", "commands_lack", "later_commands", "ticket", "ticket_lacks":
			checkTexts(t, key, want.([]any), r)
		default:
			if either, isText := want.(string); isText {
				assert.Contains(t, strings.Split(either, "|"), facts(r)[key], "%s, in: %s", key, r.Summary)
			} else {
				assert.Equal(t, want, facts(r)[key], "%s, in: %s", key, r.Summary)
			}
		}
	}
}

func hasCause(r result.Result, either string) bool {
	wanted := func(reason result.Reason) bool { return slices.Contains(strings.Split(either, "|"), reason.Code) }
	return r.Reason != nil && (wanted(*r.Reason) || slices.ContainsFunc(r.Also, wanted))
}

// checkTexts checks the keys that list texts which the fixes, the commands or the reply must have or lack.
func checkTexts(t *testing.T, key string, parts []any, r result.Result) {
	var texts []string
	var commands string
	for _, fix := range r.Fixes {
		texts = append(texts, fix.Job)
		commands += fix.Command + "\n"
	}
	var later string
	for _, fix := range r.LaterFixes {
		later += cmp.Or(fix.Command, fix.Job) + "\n"
	}
	switch key {
	case "commands_lack":
		texts = []string{commands + later}
	case "later_commands":
		texts = []string{later}
	case "fixes_keep":
		assert.NotEmpty(t, texts, "there is a fix")
	case "commands":
		for _, next := range r.Next {
			commands += next.Command + "\n"
		}
		texts = []string{commands}
	case "ticket", "ticket_lacks":
		texts = []string{report.Ticket(r)}
	}
	for _, text := range texts {
		for _, part := range parts {
			assert.Equal(t, !strings.Contains(key, "lack"), strings.Contains(text, part.(string)), "%s %q, in: %s", key, part, text)
		}
	}
}

// shapesByHeuristic has false for a plan that does not fit.
func shapesByHeuristic(r result.Result) map[string]any {
	shapes := map[string]any{}
	for _, plan := range r.Plans {
		shapes[plan.Heuristic] = false
		if plan.Fits {
			shapes[plan.Heuristic] = list(plan.Shape, number)
		}
	}
	return shapes
}

// errorPlaces gives each error as [line] or as [line, column], by the length asked for.
func errorPlaces(r result.Result, length int) (places []any) {
	for _, d := range r.Diagnostics {
		if d.Severity == result.Error {
			place := []any{number(d.Line), number(d.Column)}
			places = append(places, place[:length])
		}
	}
	return places
}

func checkHosts(t *testing.T, wants map[string]any, read result.Hosts) {
	for name, wanted := range wants {
		i := slices.IndexFunc(read.Hosts, func(h result.Host) bool { return h.Name == name })
		require.GreaterOrEqual(t, i, 0, "no host %s: %v", name, read.Diagnostics)
		for key, want := range wanted.(map[string]any) {
			value, known := read.Hosts[i].Free[key]
			if installed, ok := strings.CutPrefix(key, "max"); ok {
				value, known = read.Hosts[i].Total[installed]
			}
			switch {
			case key == "usable":
				assert.Equal(t, want, read.Hosts[i].Usable, name)
			case want == "unknown":
				assert.False(t, known, "%s.%s", name, key)
			case assert.True(t, known, "%s.%s", name, key):
				assert.InDelta(t, want, value, 0.99, "%s.%s", name, key)
			}
		}
	}
}

// sampledCases is every case, or under -short every eighth.
func sampledCases(t testing.TB) map[string]testCase {
	cases := readCases(t)
	if testing.Short() {
		for i, name := range slices.Sorted(maps.Keys(cases)) {
			if i%8 != 0 {
				delete(cases, name)
			}
		}
	}
	return cases
}
