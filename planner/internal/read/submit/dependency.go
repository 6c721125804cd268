package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

var (
	testsOfState = strings.Fields("done ended exit started post_done post_err")
	testsOfCount = strings.Fields("numdone numended numexit numhold numpend numrun numstart")
	// comparisons has the longer ones first.
	comparisons = strings.Fields(">= <= == != > <")
)

func countsElements(test string) bool { return slices.Contains(testsOfCount, test) }

// parseDependency reads the expression of -w. What it cannot read is one test that nothing settles.
func parseDependency(text string) *job.Dependency {
	p := dependencyParser{rest: text}
	expression := p.either()
	if p.lost || strings.TrimSpace(p.rest) != "" {
		return &job.Dependency{}
	}
	return expression
}

type dependencyParser struct {
	rest  string
	depth int
	// lost is set at the first fault, after which nothing more is taken.
	lost bool
}

func (p *dependencyParser) accept(symbol string) bool {
	rest, found := strings.CutPrefix(strings.TrimLeft(p.rest, blanks), symbol)
	if p.lost || !found {
		return false
	}
	p.rest = rest
	return true
}

// either is the whole grammar: ! binds most tightly, then &&, then ||.
func (p *dependencyParser) either() *job.Dependency { return p.chain("||", p.both) }

func (p *dependencyParser) both() *job.Dependency { return p.chain("&&", p.operand) }

func (p *dependencyParser) chain(operator string, operand func() *job.Dependency) *job.Dependency {
	operands := []*job.Dependency{operand()}
	for p.accept(operator) {
		operands = append(operands, operand())
	}
	if len(operands) == 1 {
		return operands[0]
	}
	return &job.Dependency{Operator: operator, Operands: operands}
}

func (p *dependencyParser) operand() *job.Dependency {
	p.depth++
	defer func() { p.depth-- }()
	p.lost = p.lost || p.depth > resreq.MaxNesting
	switch {
	case p.accept("!"):
		return &job.Dependency{Operator: "!", Operands: []*job.Dependency{p.operand()}}
	case p.accept("("):
		inner := p.either()
		p.lost = !p.accept(")")
		return inner
	}
	return p.test()
}

// test reads done(70), exit(prep, >1), or a bare id or name, which means done.
func (p *dependencyParser) test() *job.Dependency {
	test := &job.Dependency{Test: "done"}
	subject := p.until("()&|")
	argument := ""
	p.lost = p.lost || subject == ""
	if p.accept("(") {
		test.Test = subject
		subject = p.until(",)")
		if p.accept(",") {
			argument = p.until(")")
		}
		p.lost = !p.accept(")")
	}
	if !readSubject(test, subject) || !readArgument(test, argument) {
		return &job.Dependency{}
	}
	return test
}

// readSubject reads which jobs are tested. A variable or a placeholder that was never filled in is no name.
func readSubject(test *job.Dependency, subject string) (ok bool) {
	subject, test.Paired = strings.CutSuffix(subject, "[*]")
	quote := quoteAround(subject)
	if quote != 0 {
		inner, paired := strings.CutSuffix(subject[1:len(subject)-1], "[*]")
		subject = inner
		test.Paired = test.Paired || paired
	}
	switch {
	case subject == "" || strings.ContainsAny(subject, "$`{"):
		return false
	// Only double quotes make a name of what starts with a digit.
	case quote != '"' && job.IsID(subject):
		test.ID = subject
	case quote == 0 && (startsWithOneOf(subject, digits) || strings.ContainsAny(subject, blanks+`<>%'"`)):
		return false
	default:
		test.Name = subject
	}
	return true
}

// readArgument reads what follows the comma: an exit code, a count of elements, or the status of external.
func readArgument(test *job.Dependency, argument string) (ok bool) {
	switch {
	case test.Test == "external":
		return argument != ""
	case argument == "":
		return slices.Contains(testsOfState, test.Test)
	case argument == "*":
		return countsElements(test.Test)
	case test.Test != "exit" && !countsElements(test.Test):
		return false
	}
	test.Comparison = "=="
	for _, comparison := range comparisons {
		if number, found := strings.CutPrefix(argument, comparison); found {
			test.Comparison, argument = comparison, number
			break
		}
	}
	test.Number, ok = whole(argument)
	return ok
}

// until takes the text before the first of some characters that stands outside quotes.
func (p *dependencyParser) until(ends string) string {
	length := 0
	for length < len(p.rest) && !isOneOf(p.rest[length], ends) {
		if isOneOf(p.rest[length], `'"`) {
			length += 1 + strings.IndexByte(p.rest[length+1:], p.rest[length])
		}
		length++
	}
	taken := p.rest[:length]
	p.rest = p.rest[length:]
	return strings.TrimSpace(taken)
}

// Awaited lists the ids that the submissions of a text, and some listed jobs, depend on.
func Awaited(pasted Pasted, listed []*job.Record) (ids []string) {
	backlog, _ := Read(pasted, nil).Backlog()
	for _, entry := range backlog {
		ids = append(ids, entry.Read().Dependency.IDs()...)
	}
	for _, record := range listed {
		ids = append(ids, parseDependency(record.Option("-w")).IDs()...)
	}
	return phrase.Unique(ids)
}
