// Package settings resolves a dialect and its overrides. A dialect is only a
// column of defaults in the table below: no other code asks which one is on.
package settings

import (
	"maps"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Definition describes one setting.
type Definition struct {
	Name, About string
	// Values are the choices. Free text has none.
	Values []string
	// List marks a setting that takes several of its values, separated by commas.
	List bool
	// Defaults are in the order of Dialects.
	Defaults [3]string
}

// Dialects names the dialects, the default first.
var Dialects = [3]string{"xce", "lsf", "xce-released"}

// DialectWords says in plain words whose rules each dialect has.
var DialectWords = map[string]string{
	"xce":          "the rules of XCE's planner",
	"lsf":          "the rules of IBM LSF",
	"xce-released": "the rules of XCE as released",
}

// Table lists every setting.
var Table = []Definition{
	{
		Name:     "dialect",
		About:    "The scheduler whose defaults the other settings take. Unless it is set, it follows the input.",
		Values:   Dialects[:],
		Defaults: Dialects,
	},
	{
		Name:     "reserve",
		About:    "Whether a rusage amount without a suffix is charged for each task or once on each host.",
		Values:   []string{"task", "host"},
		Defaults: [3]string{"task", "host", "task"},
	},
	{
		Name:     "unit",
		About:    "The unit of a bare memory or swap number in the job.",
		Values:   []string{"KB", "MB", "GB", "TB"},
		Defaults: [3]string{"MB", "MB", "MB"},
	},
	{
		Name:     "plans",
		About:    "The heuristics, in the order tried, separated by commas.",
		Values:   []string{"min-hosts", "balanced", "best-fit", "even", "in-order"},
		List:     true,
		Defaults: [3]string{"min-hosts,balanced,best-fit,even", "in-order", "even"},
	},
	{
		Name:     "ptile-range",
		About:    "The counts that a range allows under ptile: its multiples and the maximum, or any.",
		Values:   []string{"multiples", "any"},
		Defaults: [3]string{"multiples", "any", "multiples"},
	},
	{
		Name:     "ptile-last",
		About:    "The room that the last, smaller part needs under ptile: its own size, or a full ptile.",
		Values:   []string{"remainder", "full"},
		Defaults: [3]string{"remainder", "remainder", "remainder"},
	},
	{
		Name:     "default-order",
		About:    "The order keys used when the request has none. Keys that the table lacks are skipped.",
		Defaults: [3]string{"", "r15s:pg", ""},
	},
	{
		Name:  "local-type",
		About: "The type of the host that submits the job.",
	},
	{
		Name:     "sections",
		About:    "Which parts of a request count: all, or only those that released XCE honours.",
		Values:   []string{"all", "released"},
		Defaults: [3]string{"all", "all", "released"},
	},
	{
		Name:     "merge",
		About:    "How the requests of job, application and queue combine.",
		Values:   []string{"override", "combine"},
		Defaults: [3]string{"override", "combine", "override"},
	},
	{
		Name:     "arrays",
		About:    "The array syntax accepted: name[1-N] only, or LSF's lists, steps and %limit.",
		Values:   []string{"simple", "full"},
		Defaults: [3]string{"simple", "full", "simple"},
	},
	{
		Name: "options",
		About: "Strict, as in LSF: the first of a repeated -n, " +
			"-W or -M counts, and -M is a whole number with a unit in capitals.",
		Values:   []string{"lenient", "strict"},
		Defaults: [3]string{"lenient", "strict", "lenient"},
	},
	{
		Name:     "per-job-sort",
		About:    "Whether order[!…] sorts the hosts again for each job of a cycle.",
		Values:   []string{"on", "off"},
		Defaults: [3]string{"off", "off", "off"},
	},
	{
		Name:     "gpu-count",
		About:    "Whether -gpu num=n without a suffix is always for each host, or is charged as reserve says.",
		Values:   []string{"host", "reserve"},
		Defaults: [3]string{"host", "reserve", "host"},
	},
	{
		Name: "gpu-sharing",
		About: "Whether a job that does not ask for GPUs of its own may join a busy one, " +
			"where bhosts -gpu tells them apart.",
		Values:   []string{"on", "off"},
		Defaults: [3]string{"off", "on", "off"},
	},
}

// Settings holds a value for every name in Table.
type Settings struct {
	Values map[string]string
	// Chosen marks the settings that are not a default, and Certain those whose value the cluster itself printed.
	Chosen, Certain map[string]bool

	LocalType, DefaultOrder string
	Unit                    amount.Amount
	Plans                   []string

	ReservePerHost, PtileAnyCount, PtileLastFull  bool
	ShareGPUs, GPUsPerHost, StrictOptions         bool
	ReleasedOnly, Combine, FullArrays, PerJobSort bool
}

// Choice is a setting as someone wrote it.
type Choice struct {
	Name, Value     string
	NameAt, ValueAt source.Range
	// FromCluster marks a value that the cluster itself printed, which is then not in doubt.
	FromCluster bool
}

// Resolve applies choices, later ones first in rank, over their dialect's defaults.
func Resolve(choices []Choice, report *source.Report) Settings {
	values := map[string]string{}
	certain := map[string]bool{}
	for _, choice := range choices {
		definition, found := definitionOf(choice, report)
		if !found {
			continue
		}
		value, ok := definition.read(choice, report)
		if ok && certain[definition.Name] && values[definition.Name] != value && !choice.FromCluster {
			report.Warn(choice.ValueAt, remarks.Contradicted,
				"The setting %s is %s, but the cluster itself shows %s. This answer is for the setting.",
				definition.Name, value, values[definition.Name])
		}
		if ok {
			certain[definition.Name] = choice.FromCluster ||
				(certain[definition.Name] && values[definition.Name] == value)
			values[definition.Name] = value
		}
	}
	s := Settings{Values: values, Certain: certain, Chosen: map[string]bool{}}
	for name := range values {
		s.Chosen[name] = true
	}
	return s.Under(Dialects[0])
}

// Under is s with the defaults of a dialect for all that nobody chose. A dialect that was chosen stands.
func (s Settings) Under(dialect string) Settings {
	values := s.Map()
	if s.Chosen["dialect"] {
		dialect = values["dialect"]
	}
	column := slices.Index(Dialects[:], dialect)
	for _, definition := range Table {
		if !s.Chosen[definition.Name] {
			values[definition.Name] = definition.Defaults[column]
		}
	}
	return s.typed(values)
}

// With is s with one setting changed.
func (s Settings) With(name, value string) Settings {
	values := s.Map()
	values[name] = value
	return s.typed(values)
}

// Map is a copy of the values, for a caller to keep.
func (s Settings) Map() map[string]string {
	values := make(map[string]string, len(s.Values))
	maps.Copy(values, s.Values)
	return values
}

func (s Settings) typed(values map[string]string) Settings {
	unit, _ := amount.Unit(values["unit"])
	return Settings{
		Values:         values,
		LocalType:      values["local-type"],
		DefaultOrder:   values["default-order"],
		Unit:           unit,
		Plans:          strings.Split(values["plans"], ","),
		ReservePerHost: values["reserve"] == "host",
		PtileAnyCount:  values["ptile-range"] == "any",
		PtileLastFull:  values["ptile-last"] == "full",
		ReleasedOnly:   values["sections"] == "released",
		Combine:        values["merge"] == "combine",
		FullArrays:     values["arrays"] == "full",
		ShareGPUs:      values["gpu-sharing"] == "on",
		GPUsPerHost:    values["gpu-count"] == "host",
		StrictOptions:  values["options"] == "strict",
		Certain:        s.Certain,
		Chosen:         s.Chosen,
		PerJobSort:     values["per-job-sort"] == "on",
	}
}

// definitionOf finds the setting that a choice names. PTILE_LAST finds ptile-last.
func definitionOf(choice Choice, report *source.Report) (Definition, bool) {
	name := strings.ReplaceAll(choice.Name, "_", "-")
	var names []string
	for _, definition := range Table {
		if strings.EqualFold(definition.Name, name) {
			return definition, true
		}
		names = append(names, definition.Name)
	}
	nearest := phrase.Nearest(choice.Name, names)
	report.Invalid(choice.NameAt, remarks.Setting, "There is no setting %s.%s",
		phrase.Quote(choice.Name), phrase.DidYouMean(nearest))
	return Definition{}, false
}

// read gives a choice's value as the table spells it.
func (d Definition) read(choice Choice, report *source.Report) (value string, ok bool) {
	refuse := func(text, takes string) {
		report.Invalid(choice.ValueAt, remarks.Setting, "The setting %s cannot be %s: it takes %s.",
			d.Name, phrase.Quote(text), takes)
	}
	value = strings.TrimSpace(choice.Value)
	if d.Values == nil {
		switch {
		case strings.EqualFold(value, "none"):
			return "", true
		case strings.ContainsAny(value, " \t\r\n,[]'\""):
			refuse(value, "one word, with a colon between keys")
			return "", false
		}
		return value, true
	}
	words := []string{value}
	if d.List {
		words = strings.Split(value, ",")
	}
	for i, word := range words {
		trimmed := strings.TrimSpace(word)
		index := slices.IndexFunc(d.Values, func(known string) bool { return strings.EqualFold(known, trimmed) })
		if index < 0 {
			refuse(word, phrase.List(d.Values, "or"))
			return "", false
		}
		words[i] = d.Values[index]
	}
	return strings.Join(phrase.Unique(words), ","), true
}

// IsLSF reports whether the scheduling cycle is LSF's, which no single setting changes.
func (s *Settings) IsLSF() bool { return s.Values["dialect"] == "lsf" }
