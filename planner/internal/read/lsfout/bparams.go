package lsfout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Lsid names the cluster. All that matters of it is that the cluster runs LSF.
//
//	IBM Spectrum LSF Standard 10.1.0.11, Nov 12 2020
//	My cluster name is c1
var Lsid = &paste.Format{
	Name:       "lsid",
	Command:    "lsid",
	Captured:   true,
	Gives:      "That the dialect is lsf.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"ibm", "platform", "my"},
	Detect: func(r *paste.Reader, line scan.Line) bool {
		return namesCluster(line) || (strings.Contains(line.Text, ", ") && !r.IsPrompt(line) && nameFollows(r))
	},
	Read: readLsid,
	Write: func(w *paste.Writer) {
		if w.Site.ShowsLSF.Input != source.Nowhere {
			w.Line("\n" + clusterNameLead + "cluster")
		}
	},
	WrittenTo: source.Policy,
}

const clusterNameLead = "My cluster name is "

func namesCluster(line scan.Line) bool {
	return strings.HasPrefix(strings.TrimSpace(line.Text), clusterNameLead)
}

// nameFollows looks past the lines of copyright that may follow the product's name.
func nameFollows(r *paste.Reader) bool {
	ahead := r.Lines.Ahead()
	for tries := 0; tries < 6 && !ahead.Done(); tries++ {
		line := ahead.Next()
		if namesCluster(line) || !isAboutProduct(line) {
			return namesCluster(line)
		}
	}
	return false
}

func isAboutProduct(line scan.Line) bool {
	return slices.Contains([]string{"", "Copyright", "US", "Suite", "Licensed", "My"}, line.FirstWord())
}

func readLsid(r *paste.Reader, first scan.Line) {
	r.Back(first)
	for !r.Done() {
		line := r.Next()
		if line != first && !isAboutProduct(line) {
			r.Back(line)
			break
		}
		if namesCluster(line) {
			r.Site.Name = strings.TrimPrefix(strings.TrimSpace(line.Text), clusterNameLead)
		}
	}
	r.ShowsLSF(first)
	r.Describe(first, true, "lsid")
}

// Bparams is the cluster's parameters. With -l, a sentence stands above each:
//
//	System default queues for automatic queue selection:
//	    DEFAULT_QUEUE = normal
var Bparams = &paste.Format{
	Name:       "bparams",
	Command:    "bparams -a",
	Fallback:   "bparams -l",
	Captured:   true,
	Gives:      "The default queue, whether memory is reserved for each task, the unit of sizes, and the largest array.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: append([]string{"default", "system", "lsb.params"}, lowerCase(policyvalue.ParameterKeys)...),
	Detect:     startsParameters,
	Read:       readParameters,
	Write: func(w *paste.Writer) {
		for _, parameter := range w.Site.Parameters {
			w.Line("\n"+parameter.Key, "=", w.Rename.Names(strings.Fields(parameter.Value)))
		}
	},
	WrittenTo: source.Policy,
}

func lowerCase(words []string) []string {
	return strings.Fields(strings.ToLower(strings.Join(words, " ")))
}

const defaultQueuesLabel = "Default Queues:"

func startsParameters(r *paste.Reader, line scan.Line) bool {
	text := strings.TrimSpace(line.Text)
	if key, _, isParameter := parameterOf(line); isParameter {
		return slices.Contains(policyvalue.ParameterKeys, key) || strings.HasPrefix(r.Command, "bparams")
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
		key, value, isParameter := parameterOf(line)
		if queues, found := strings.CutPrefix(text, defaultQueuesLabel); found {
			key, value, isParameter = "DEFAULT_QUEUE", scan.Cell{Text: strings.TrimSpace(queues), Start: line.Start}, true
		}
		isProse := text == "" || strings.HasSuffix(text, ".") || strings.Contains(text, ":") || r.Ran("bparams")
		if !isParameter && line != first && (!isProse || r.IsPrompt(line) || r.Interrupts(line) && !startsParameters(r, line)) {
			r.Back(line)
			break
		}
		if slices.Contains(policyvalue.ParameterKeys, key) {
			written, _, _ := strings.Cut(value.Text, "#")
			r.Site.Parameters = append(r.Site.Parameters, paste.Parameter{Key: key, Value: strings.Trim(written, `" `), At: r.At(value)})
			keys = append(keys, key)
		}
	}
	r.ShowsLSF(first)
	r.Describe(first, true, "bparams, with "+cmp.Or(phrase.List(phrase.Unique(keys), "and"), "no parameter that bears on a start"))
}
