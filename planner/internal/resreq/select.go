package resreq

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// Precedences, loosest first.
const (
	precedenceOr = iota + 1
	precedenceAnd
	precedenceEquality
	precedenceOrder
	precedenceSum
	precedenceProduct
	precedenceUnary
)

func precedence(operator string) int {
	switch operator {
	case "||", "|":
		return precedenceOr
	case "&&", "&", ",", ":":
		return precedenceAnd
	case "==", "!=", "=":
		return precedenceEquality
	case "<", ">", "<=", ">=", "=>", "=<":
		return precedenceOrder
	case "+", "-":
		return precedenceSum
	case "*", "/":
		return precedenceProduct
	}
	return 0
}

// Is reports whether e is a chain of the given operator's precedence.
func (e *Expr) Is(operator string) bool {
	return e.Kind == KindChain && precedence(e.Ops[0]) == precedence(operator)
}

func (p *parser) selectBody(origin Origin) *Select {
	if p.atEnd() || strings.TrimSpace(p.text.Value) == "-" {
		return nil
	}
	expr := p.binary(precedenceOr)
	if !p.atEnd() {
		p.rejectLeftover()
	}
	return &Select{Origin: origin, Clauses: appendClauses(nil, expr)}
}

// rejectLeftover reports the token that follows a whole expression.
func (p *parser) rejectLeftover() {
	next := p.tok
	switch {
	case strings.EqualFold(next.text, "and"):
		p.expected("an operator").Replace("&&")
	case strings.EqualFold(next.text, "or"):
		p.expected("an operator").Replace("||")
	case next.is(")", "]"):
		p.report.Reject(p.at(next), remarks.Syntax, "This %s closes nothing.", next.text).Replace("")
	case next.kind == tokenName:
		gap := p.text.Range(p.done, next.start)
		p.report.Reject(gap, remarks.Syntax,
			"An operator such as && is missing before %s.", phrase.Quote(next.text)).Replace(" && ")
	default:
		p.expected("an operator")
	}
}

// appendClauses takes a && (b && c) apart into a, b and c.
func appendClauses(clauses []*Expr, e *Expr) []*Expr {
	if !e.Is("&&") {
		return append(clauses, e)
	}
	for _, operand := range e.Operands {
		clauses = appendClauses(clauses, operand)
	}
	return clauses
}

// binary reads operators of the given precedence and tighter. It recurses only
// where the text does, which keeps 100 levels within WebAssembly's stack.
func (p *parser) binary(loosest int) *Expr {
	start := p.tok.start
	left := p.unary()
	for !p.atEnd() && precedence(p.tok.text) >= loosest {
		level := precedence(p.tok.text)
		chain := &Expr{Kind: KindChain, Operands: []*Expr{left}}
		for !p.atEnd() && precedence(p.tok.text) == level {
			chain.Ops = append(chain.Ops, p.operator())
			right := p.hyphenatedValue(chain)
			if right == nil {
				right = p.binary(level + 1)
			}
			chain.Operands = append(chain.Operands, right)
		}
		chain.At = p.since(start)
		left = chain
	}
	return left
}

var mistypedOperators = map[string]string{"&": "&&", "|": "||", "=>": ">=", "=<": "<="}

// operator takes an operator, and gives the one that was meant.
func (p *parser) operator() string {
	t := p.take("operator")
	if t.is(",", ":") {
		remark := p.report.Warn(p.at(t), remarks.OldAnd,
			"The %s is read as &&. A cluster with LSF_STRICT_RESREQ may refuse it.", phrase.Quote(t.text))
		remark.Replace(" && ")
		return "&&"
	}
	if meant, mistyped := mistypedOperators[t.text]; mistyped {
		p.report.Reject(p.at(t), remarks.Syntax, "%s is not an operator.", phrase.Quote(t.text)).Suggest(meant)
		return meant
	}
	return t.text
}

// hyphenatedValue reads the right side of hname==node-01 as one string, where
// the grammar alone would see a subtraction. It gives nil for anything else.
func (p *parser) hyphenatedValue(chain *Expr) *Expr {
	left := chain.Operands[0]
	comparesName := chain.Is("==") && len(chain.Ops) == 1 && left.Kind == KindName
	if !comparesName || namesNumber(left.Text) {
		return nil
	}
	word := scanWord(p.text.Value, p.done)
	head, _, hyphenated := strings.Cut(word.text, "-")
	if head == "" || isName(word.text) {
		return nil
	}
	// For a resource that may be a number, x==4-1 and x==mem-1 stay subtractions.
	if !cluster.IsText(strings.ToLower(left.Text)) && (isNumeral(head) || namesNumber(head)) {
		return nil
	}
	p.tok = word
	p.take("string")
	if hyphenated {
		p.report.Warn(p.at(word), remarks.UnquotedValue,
			"LSF needs single quotes around a value with a hyphen: '%s', inside a double-quoted -R.",
			phrase.Clip(word.text))
	}
	return &Expr{Kind: KindString, Text: word.text, At: p.at(word)}
}

func namesNumber(name string) bool { return cluster.IsNumber(cluster.Canonical(name)) }

func isNumeral(text string) bool {
	number, ok := ParseNumber(text)
	return ok && number.IsSize()
}

func (p *parser) unary() *Expr {
	first := p.tok
	if !first.is("!", "-", "(") {
		return p.operand()
	}
	defer func() { p.depth-- }()
	if !p.deeper() {
		return &Expr{}
	}
	p.take("operator")
	if first.text == "(" {
		inner := p.binary(precedenceOr)
		p.closing(")")
		return inner
	}
	operand := p.unary()
	return &Expr{Kind: KindUnary, Ops: []string{first.text}, Operands: []*Expr{operand}, At: p.since(first.start)}
}

func (p *parser) operand() *Expr {
	first := p.tok
	e := &Expr{}
	switch {
	case first.kind == tokenNumber:
		e.Kind = KindNumber
		e.Number = p.size()
	case first.kind == tokenString:
		e.Kind = KindString
		e.Text = p.word("")
		if e.Text == "" {
			p.report.Reject(p.at(first), remarks.Syntax, "A value in select[…] cannot be empty.")
		}
	case first.kind == tokenName && strings.EqualFold(first.text, "defined") && p.peek(first).text == "(":
		p.take("option")
		p.take("operator")
		e.Kind = KindDefined
		e.Text = p.resourceName()
		p.closing(")")
	case first.kind == tokenName:
		e.Kind = KindName
		e.Text = p.take("resource").text
	default:
		p.expected("a resource, a number or (")
	}
	e.At = p.since(first.start)
	return e
}
