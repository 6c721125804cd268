package planner_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

// testCase is one entry of a file in testdata/cases.
type testCase struct {
	planner.Input
	Command    string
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
		for name, raw := range suite.Case {
			var c testCase
			require.NoError(t, meta.PrimitiveDecode(suite.Defaults, &c))
			require.NoError(t, meta.PrimitiveDecode(raw, &c))
			for text, name := range map[*string]string{&c.Job: c.JobFile, &c.Hosts: c.HostsFile, &c.Policy: c.PolicyFile} {
				if name != "" {
					*text = readFile(t, filepath.Join("testdata/cases", name))
				}
			}
			cases[strings.TrimSuffix(filepath.Base(file), ".toml")+"/"+name] = c
		}
	}
	return cases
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
			case "forecast":
				jobs := snapshot.Forecast(c.Job).Jobs
				require.Len(t, jobs, len(c.Want.([]any)))
				for i, j := range jobs {
					r := result.Result{Verdict: j.Verdict, Start: j.Start, Tasks: j.Tasks, Placement: j.Placement, Reason: j.Reason, Request: result.Request{Queue: j.Queue}}
					checkWants(t, c.Want.([]any)[i].(map[string]any), r, j.Backfilled)
				}
			default:
				r := snapshot.Plan(c.Job)
				checkWants(t, c.Want.(map[string]any), r, false)
				checkFixes(t, snapshot, r)
			}
		})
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
	placement, groups := map[string]any{}, map[string]any{}
	var shape []int
	for _, part := range r.Placement {
		placement[part.Host], shape = int64(part.Tasks), append(shape, part.Tasks)
	}
	slices.Sort(shape)
	slices.Reverse(shape)
	for _, group := range r.Groups {
		before, _ := groups[group.Code].(int64)
		groups[group.Code] = before + int64(len(group.Hosts))
	}
	found := map[string]any{
		"verdict": string(r.Verdict), "tasks": int64(r.Tasks), "outlook": string(r.Outlook), "placement": placement, "shape": list(shape, number),
		"min": int64(r.Request.Min), "max": int64(r.Request.Max), "queue": r.Request.Queue, "project": r.Request.Project,
		"groups": groups, "free_slots": int64(freedSlots(r)), "fixable": len(r.Fixes) > 0, "starts": r.Start != nil,
		"warns": slices.ContainsFunc(r.Diagnostics, func(d result.Diagnostic) bool { return d.Severity == result.Warning }),
	}
	if r.Start != nil {
		found["start"] = *r.Start
	}
	if r.Reason != nil {
		found["reason"], found["resource"] = r.Reason.Code, r.Reason.Resource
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
		case "says":
			assert.Contains(t, r.Summary, want)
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
			plans := map[string]any{}
			for _, plan := range r.Plans {
				if plans[plan.Heuristic] = false; plan.Fits {
					plans[plan.Heuristic] = list(plan.Shape, number)
				}
			}
			assert.Subset(t, plans, want)
		case "error_at":
			errors := slices.DeleteFunc(slices.Clone(r.Diagnostics), func(d result.Diagnostic) bool { return d.Severity != result.Error })
			assert.Contains(t, list(errors, func(d result.Diagnostic) any { return list([]int{d.Line, d.Column}, number)[:len(want.([]any))] }), want)
		default:
			assert.Equal(t, want, facts(r)[key], "%s, in: %s", key, r.Summary)
		}
	}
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
