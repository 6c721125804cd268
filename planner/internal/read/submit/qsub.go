package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

var qsubWithoutValue = strings.Fields("-cwd -V -terse -notify -clear -h -hard -soft -verify -I -X")

// qsubNotEvaluated bear on when or where the job runs.
var qsubNotEvaluated = strings.Fields("-a -ar -binding -ckpt -dl -hold_jid -hold_jid_ad -jc -jsv -masterl " +
	"-masterq -now -t -tc -@")

// qsubMattering lists the options that qsub has too, under their bsub names.
var qsubMattering = []string{"-n", "-W", "-q", "-P", "-H", reserving}

// qsubOption reads the few options of Grid Engine's qsub that a forecast needs,
// under their bsub names, and gives the words it used. A rewrite replaces only
// their values.
func (s *Submission) qsubOption(words []word) int {
	name := words[0].Value
	used := 2
	needs := "a value"
	switch {
	case slices.Contains(qsubWithoutValue, name):
		used = 1
	case name == "-binding" && len(words) > 1 && slices.Contains([]string{"env", "pe", "set"}, words[1].Value):
		used = 3
	case name == "-pe":
		used = 3
		needs = "an environment and a count"
	}
	if len(words) < used {
		s.Report.Reject(words[0].at, remarks.NoValue, "The option %s needs %s.", phrase.Clip(name), needs)
		return len(words)
	}
	value := words[used-1]
	bsubName, matters := bsubNames[name]
	switch {
	case matters:
		s.options = append(s.options, option{name: bsubName, value: value.Text, at: value.at})
	case name == "-l":
		s.qsubResources(value.Text)
	case slices.Contains(qsubNotEvaluated, name):
		s.NotEvaluated = append(s.NotEvaluated, name)
	default:
		s.ignored = append(s.ignored, phrase.Clip(name))
	}
	if name == "-N" {
		s.Name = value.Value
	}
	return used
}

// qsubResources reads the value of -l, of which only h_rt is evaluated.
func (s *Submission) qsubResources(list source.Text) {
	const runLimit = "h_rt="
	start := 0
	for _, item := range strings.Split(list.Value, ",") {
		if strings.HasPrefix(item, runLimit) {
			s.put("-W", list.Slice(start+len(runLimit), start+len(item)))
		} else {
			key, _, _ := strings.Cut(item, "=")
			s.NotEvaluated = append(s.NotEvaluated, "-l "+phrase.Clip(key))
		}
		start += len(item) + 1
	}
}

// bsubNames maps the options of qsub that matter to their bsub names. -W is within -l.
var bsubNames = map[string]string{"-pe": "-n", "-h": "-H", "-R": reserving, "-q": "-q", "-P": "-P"}
