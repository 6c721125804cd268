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
	Name:       "lsf.conf",
	Gives:      "The unit of sizes.",
	In:         []source.Input{source.Hosts, source.Policy, source.Workload},
	IsRules:    true,
	FirstWords: strings.Fields("lsf_confdir lsb_confdir lsb_sharedir lsf_envdir lsf_top lsf_logdir lsf_version lsf_unit_for_limits"),
	Detect:     func(_ *paste.Reader, line scan.Line) bool { return confLine.MatchString(line.Text) },
	Read:       readConf,
}

var confLine = regexp.MustCompile(`^(?:LS[FB]|EGO)_\w+=`)

func readConf(r *paste.Reader, first scan.Line) {
	var e entry
	r.Back(first)
	for !r.Done() {
		line := r.Next()
		text := r.TextOf(scan.Trim(withoutComment(line.Text), line.Start))
		key, _, isPair := strings.Cut(text.Value, "=")
		if isPair && !strings.Contains(key, " ") {
			e.fields = append(e.fields, field{key: key, value: text.From(len(key) + 1)})
		} else if text.Value != "" || r.Interrupts(line) {
			r.Back(line)
			break
		}
	}
	addParameters(r, e)
	r.ShowsLSF(first)
	r.Describe(first, true, "lsf.conf, with "+phrase.Count(len(e.fields), "parameter"))
}

func addParameters(r *paste.Reader, e entry) {
	for _, f := range e.fields {
		if key := strings.ToUpper(f.key); slices.Contains(policyvalue.ParameterKeys, key) && !f.timed {
			given := paste.Parameter{Key: key, Value: strings.Trim(f.value.Value, `" `), At: f.value.Whole(), FromFile: true}
			r.Site.Parameters = append(r.Site.Parameters, given)
		}
	}
}
