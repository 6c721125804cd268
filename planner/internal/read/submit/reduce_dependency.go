package submit

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/renamer"
)

var (
	dependencyOnIDs   = regexp.MustCompile(`^([\d\s()\[\]&|!]|done|ended|exit|started)*$`)
	dependencyOnNames = regexp.MustCompile(`^[\w\s.*()\[\]&|!,<>='"-]*$`)
	// wordsInAName show a job that is named by its command.
	wordsInAName = regexp.MustCompile(`[\w.]\s+[\w.-]`)
	// indexEnding is that of a name in a dependency, or of a listed element's.
	indexEnding = regexp.MustCompile(`\[[\d,:-]+\]$`)
)

// TellAwaited tells a renamer the names of the jobs that an expression of -w tests.
func TellAwaited(expression string, rename *renamer.Renamer) {
	if expression == "" {
		return
	}
	for _, test := range parseDependency(expression).Tests() {
		rename.Awaits(test.Name)
	}
}

// ReducedDependency keeps an expression over ids and plain names. Any other is written anew, with its names replaced.
func ReducedDependency(expression string, rename *renamer.Renamer) string {
	hasPlainNames := dependencyOnNames.MatchString(expression) && !wordsInAName.MatchString(expression)
	if dependencyOnIDs.MatchString(expression) || (rename == nil && hasPlainNames) {
		return expression
	}
	return writtenDependency(parseDependency(expression), rename)
}

func writtenDependency(d *job.Dependency, rename *renamer.Renamer) string {
	if d.Operator == "" {
		return writtenTest(d, rename)
	}
	operands := make([]string, len(d.Operands))
	for i, operand := range d.Operands {
		operands[i] = writtenDependency(operand, rename)
		if len(operand.Operands) > 1 {
			operands[i] = "(" + operands[i] + ")"
		}
	}
	if d.Operator == "!" {
		return "!" + operands[0]
	}
	return strings.Join(operands, " "+d.Operator+" ")
}

func writtenTest(d *job.Dependency, rename *renamer.Renamer) string {
	if d.Test == "" {
		return "unread(0)"
	}
	arguments := d.ID
	if d.ID == "" {
		arguments = writtenName(d.Name, rename)
	}
	if d.Paired {
		arguments += "[*]"
	}
	if d.ID == "" && startsWithOneOf(arguments, digits) {
		arguments = `"` + arguments + `"`
	}
	switch {
	case d.Comparison != "":
		arguments += ", " + d.Comparison + strconv.Itoa(d.Number)
	case countsElements(d.Test):
		arguments += ", *"
	case d.Test == "external":
		arguments += `, "status"`
	}
	return d.Test + "(" + arguments + ")"
}

func writtenName(name string, rename *renamer.Renamer) string {
	kept := ""
	switch {
	case rename != nil:
		kept = RenamedJob(name, rename)
	case name == "*" || job.PlainName(strings.TrimSuffix(name, "*")) != "":
		kept = name
	}
	if kept == "" {
		return "name"
	}
	return kept
}

// RenamedJob replaces the name of a job that some dependency tests, and keeps its index. It gives "" for any other.
func RenamedJob(name string, rename *renamer.Renamer) string {
	ending := ""
	if strings.HasSuffix(name, "]") {
		ending = indexEnding.FindString(name)
	}
	if renamed := rename.JobName(strings.TrimSuffix(name, ending)); renamed != "" {
		return renamed + ending
	}
	return ""
}
