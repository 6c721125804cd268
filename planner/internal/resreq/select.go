package resreq

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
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
		gap, next := p.text.Range(p.done, p.tok.start), p.tok
		switch {
		case strings.EqualFold(next.text, "and"):
			p.expected("an operator").Replace("&&")
		case strings.EqualFold(next.text, "or"):
			p.expected("an operator").Replace("||")
		case next.text == ")":
			p.report.Reject(p.at(next), "syntax", "This ) closes nothing.").Replace("")
		case next.kind == tokenName:
			p.report.Reject(gap, "syntax", "An operator such as && is missing before %s.", phrase.Quote(next.text)).Replace(" && ")
		default:
			p.expected("an operator")
		}
	}
	return &Select{origin, clausesOf(expr, nil)}
}

func clausesOf(e *Expr, clauses []*Expr) []*Expr {
	if !e.Is("&&") {
		return append(clauses, e)
	}
	for _, operand := range e.Operands {
		clauses = clausesOf(operand, clauses)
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
		chain.At, left = p.since(start), chain
	}
	return left
}

func (p *parser) operator() string {
	t := p.take("operator")
	meant := map[string]string{",": "&&", ":": "&&", "&": "&&", "|": "||", "=>": ">=", "=<": "<="}[t.text]
	switch {
	case meant == "":
		return t.text
	case t.text == "," || t.text == ":":
		p.report.Warn(p.at(t), "old-and", "The %s is read as &&. A cluster with LSF_STRICT_RESREQ may refuse it.", phrase.Quote(t.text)).Replace(" && ")
	default:
		p.report.Reject(p.at(t), "syntax", "%s is not an operator.", phrase.Quote(t.text)).Suggest(meant)
	}
	return meant
}

// hyphenatedValue reads the right side of hname==node-01 as one string, where
// the grammar alone would see a subtraction. It gives nil for anything else.
func (p *parser) hyphenatedValue(chain *Expr) *Expr {
	left := chain.Operands[0]
	if !chain.Is("==") || len(chain.Ops) > 1 || left.Kind != KindName || cluster.IsNumber(cluster.Canonical(left.Text)) {
		return nil
	}
	word := scanWord(p.text.Value, p.done)
	head, _, _ := strings.Cut(word.text, "-")
	number, numeric := ParseNumber(head)
	if _, sized := amount.Unit(number.Suffix); number.Suffix != "" && !sized {
		numeric = false
	}
	isText := cluster.IsText(strings.ToLower(left.Text))
	if head == "" || isName(word.text) || (!isText && (numeric || cluster.IsNumber(cluster.Canonical(head)))) {
		return nil
	}
	p.tok = word
	p.take("string")
	if strings.Contains(word.text, "-") {
		p.report.Warn(p.at(word), "unquoted-value", "LSF needs single quotes around a value with a hyphen: '%s', inside a double-quoted -R.", phrase.Clip(word.text))
	}
	return &Expr{Kind: KindString, Text: word.text, At: p.at(word)}
}

func (p *parser) unary() *Expr {
	start := p.tok
	if start.text != "!" && start.text != "-" && start.text != "(" {
		return p.operand()
	}
	defer func() { p.depth-- }()
	if !p.deeper() {
		return &Expr{}
	}
	p.take("operator")
	if start.text != "(" {
		operand := p.unary()
		return &Expr{Kind: KindUnary, Ops: []string{start.text}, Operands: []*Expr{operand}, At: p.since(start.start)}
	}
	inner := p.binary(precedenceOr)
	p.closeParenthesis()
	return inner
}

func (p *parser) closeParenthesis() {
	if !p.lost && !p.accept(")") {
		if remark := p.expected("a closing )"); p.tok.kind == tokenEnd {
			remark.Replace(")")
		}
	}
}

func (p *parser) operand() *Expr {
	start := p.tok
	e := &Expr{}
	switch {
	case start.kind == tokenNumber:
		e.Number = p.size()
	case start.kind == tokenString:
		e.Kind, e.Text = KindString, p.word("")
		if e.Text == "" {
			p.report.Reject(p.at(start), "syntax", "A value in select[…] cannot be empty.")
		}
	case start.kind == tokenName && strings.EqualFold(start.text, "defined") && p.peek(start).text == "(":
		p.take("option")
		p.take("operator")
		e.Kind, e.Text = KindDefined, p.resourceName()
		p.closeParenthesis()
	case start.kind == tokenName:
		e.Kind, e.Text = KindName, p.take("resource").text
	default:
		p.expected("a resource, a number or (")
	}
	e.At = p.since(start.start)
	return e
}

func (p *parser) resourceName() string {
	if p.tok.kind != tokenName {
		p.expected("the name of a resource")
		return ""
	}
	return strings.ToLower(p.take("resource").text)
}
