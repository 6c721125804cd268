package lsfconf

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Conf is lsf.conf, which has no sections:
//
//	LSF_UNIT_FOR_LIMITS=MB
//
// A script may set such variables too, so it is not looked for in the job text.
var Conf = &paste.Format{
	Name:    "lsf.conf",
	Gives:   "The unit of sizes.",
	In:      []source.Input{source.Hosts, source.Policy, source.Workload},
	IsRules: true,
	FirstWords: strings.Fields("lsf_confdir lsb_confdir lsb_sharedir lsf_envdir lsf_top lsf_logdir lsf_version " +
		"lsf_unit_for_limits"),
	Detect: detectConf,
	Read:   readConf,
}

var confLine = regexp.MustCompile(`^(?:LS[FB]|EGO)_\w+=`)

func detectConf(_ *paste.Cutter, first scan.Line) paste.Claims {
	if !confLine.MatchString(first.Text) {
		return nil
	}
	return func(line scan.Line) paste.Claim {
		text := strings.TrimSpace(withoutComment(line.Text))
		switch key, _, isPair := strings.Cut(text, "="); {
		case isPair && !strings.Contains(key, " "):
			return paste.Own
		case text == "":
			return paste.Possible
		}
		return paste.Next
	}
}

func readConf(r *paste.Reader, first scan.Line) {
	var e entry
	r.Back(first)
	for !r.Done() {
		line := r.Next()
		text := r.TextOf(scan.Trim(withoutComment(line.Text), line.Start))
		if key, _, isPair := strings.Cut(text.Value, "="); isPair {
			e.fields = append(e.fields, field{key: key, value: text.From(len(key) + 1)})
			if slices.Contains(policyvalue.ParameterKeys, key) {
				r.KeepAs(line, text.Value)
			}
		}
	}
	r.IsFile()
	addParameters(r, e)
	r.Describe(true, "lsf.conf, with "+phrase.Count(len(e.fields), "parameter"))
}

func addParameters(r *paste.Reader, e entry) {
	for _, f := range e.fields {
		if key := strings.ToUpper(f.key); slices.Contains(policyvalue.ParameterKeys, key) && !f.timed {
			unquoted := strings.Trim(f.value.Value, `" `)
			given := paste.Parameter{Key: key, Value: unquoted, At: f.value.Whole(), FromFile: true}
			r.Site.Parameters = append(r.Site.Parameters, given)
		}
	}
}
