package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

var qsubWithoutValue = strings.Fields("-cwd -V -terse -notify -clear -h -hard -soft -verify -I -X")

// qsubMattering lists the options that qsub has too, under their bsub names.
var qsubMattering = []string{"-n", "-W", "-q", "-P", reserving}

// qsubOption reads the few options of Grid Engine's qsub that a forecast needs,
// under their bsub names, and gives the words it used. A rewrite replaces only
// their values.
func (s *Submission) qsubOption(words []word) int {
	name, used := words[0].Value, 2
	switch {
	case slices.Contains(qsubWithoutValue, name):
		used = 1
	case name == "-pe":
		used = 3
	}
	if len(words) < used {
		s.Report.Reject(words[0].at, "no-value", "The option %s needs %s.", phrase.Clip(name), phrase.Agree(used-1, "a value", "an environment and a count"))
		return len(words)
	}
	value := words[used-1]
	switch as := map[string]string{"-pe": "-n", "-R": reserving, "-q": "-q", "-P": "-P"}[name]; {
	case as != "":
		s.options = append(s.options, option{name: as, value: value.Text, at: value.at})
	case name == "-l":
		s.qsubResources(value.Text)
	default:
		if s.ignored = append(s.ignored, phrase.Clip(name)); name == "-N" {
			s.Name = value.Value
		}
	}
	return used
}

func (s *Submission) qsubResources(list source.Text) {
	start := 0
	for _, item := range strings.Split(list.Value, ",") {
		if key, _, _ := strings.Cut(item, "="); key == "h_rt" && key != item {
			value := list.Slice(start+len("h_rt="), start+len(item))
			s.options = append(s.options, option{name: "-W", value: value, at: value.Whole()})
		} else {
			s.ignored = append(s.ignored, "-l "+phrase.Clip(key))
		}
		start += len(item) + 1
	}
}
