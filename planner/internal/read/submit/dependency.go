package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

var dependencyTests = []string{"done", "ended", "exit", "started"}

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

// test reads done(70), or a bare 70, which means the same.
func (p *dependencyParser) test() *job.Dependency {
	name := "done"
	subject := p.until("()&|")
	p.lost = p.lost || subject == ""
	if p.accept("(") {
		name = subject
		subject = p.until(")")
		p.lost = !p.accept(")")
	}
	if !slices.Contains(dependencyTests, name) || !job.IsID(subject) {
		return &job.Dependency{}
	}
	return &job.Dependency{Test: name, ID: subject}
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
