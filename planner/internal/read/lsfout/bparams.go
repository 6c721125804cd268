package lsfout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// Bparams is the cluster's parameters. With -l, a sentence stands above each:
//
//	System default queues for automatic queue selection:
//	    DEFAULT_QUEUE = normal
var Bparams = &paste.Format{
	Name:       "bparams",
	Command:    "bparams -a",
	Shows:      "the cluster's parameters",
	Gives:      "The default queue, whether memory is reserved for each task, and the largest array.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: append([]string{"default", "system", "lsb.params"}, lowerCase(policyvalue.ParameterKeys)...),
	Detect:     detectParameters,
	Read:       readParameters,
}

func lowerCase(words []string) []string {
	return strings.Fields(strings.ToLower(strings.Join(words, " ")))
}

const defaultQueuesLabel = "Default Queues:"

func detectParameters(c *paste.Cutter, first scan.Line) paste.Claims {
	if !startsParameters(c.Prompt, first) {
		return nil
	}
	return func(line scan.Line) paste.Claim {
		text := strings.TrimSpace(line.Text)
		_, _, isParameter := parameterOf(line)
		switch {
		case isParameter || startsParameters(c.Prompt, line):
			return paste.Own
		case strings.HasSuffix(text, ".") || strings.Contains(text, ":") || c.Prompt.RanOnly("bparams"):
			return paste.Possible
		}
		return paste.Foreign
	}
}

func startsParameters(prompt paste.Prompt, line scan.Line) bool {
	text := strings.TrimSpace(line.Text)
	if key, _, isParameter := parameterOf(line); isParameter {
		return slices.Contains(policyvalue.ParameterKeys, key) || prompt.Ran("bparams")
	}
	return strings.HasPrefix(text, defaultQueuesLabel) || strings.HasPrefix(text, "System default queues") ||
		strings.HasPrefix(text, "lsb.params configuration")
}

// parameterOf reads KEY = value.
func parameterOf(line scan.Line) (key string, value scan.Cell, isParameter bool) {
	before, after, found := strings.Cut(line.Text, "=")
	key = strings.TrimSpace(before)
	if !found || !isKey(key) {
		return "", value, false
	}
	return key, scan.Trim(after, line.Start+len(before)+1), true
}

// isKey reports a name in capitals, such as RES_REQ.
func isKey(text string) bool {
	return len(text) > 1 && text[0] >= 'A' && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
}

func readParameters(r *paste.Reader, first scan.Line) {
	var keys []string
	r.Back(first)
	for !r.Done() {
		line := r.Next()
		text := strings.TrimSpace(line.Text)
		key, value, _ := parameterOf(line)
		if queues, found := strings.CutPrefix(text, defaultQueuesLabel); found {
			key, value = "DEFAULT_QUEUE", scan.Cell{Text: strings.TrimSpace(queues), Start: line.Start}
		}
		if slices.Contains(policyvalue.ParameterKeys, key) {
			written, _, _ := strings.Cut(value.Text, "#")
			parameter := paste.Parameter{Key: key, Value: strings.Trim(written, `" `), At: r.At(value)}
			r.Site.Parameters = append(r.Site.Parameters, parameter)
			r.KeepAs(line, "    "+key+" = "+parameter.Value)
			keys = append(keys, key)
		}
	}
	if keys == nil {
		r.KeepAs(first, "lsb.params configuration")
	}
	named := phrase.List(phrase.Unique(keys), "and")
	r.Describe(true, "bparams, with "+cmp.Or(named, "no parameter that bears on a start"))
}
