package match

import (
	"math"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
)

// value is a compiled expression.
type value func(host int) interval

func constant(v interval) value { return func(int) interval { return v } }

// compiler resolves every name of an expression once, so that a host costs no look-up.
type compiler struct {
	cluster  *cluster.Cluster
	settings *settings.Settings
	gaps     *Gaps
	// unit is what a bare number means in the comparison being compiled, over MB.
	unit float64
}

// Admits compiles a clause into a test that passes unless the clause is false.
func Admits(clause *resreq.Expr, c *cluster.Cluster, s *settings.Settings, gaps *Gaps) func(host int) bool {
	test := (&compiler{c, s, gaps, 1}).condition(clause)
	return func(host int) bool { return !test(host).isFalse() }
}

// condition compiles an expression that stands where a truth is wanted.
func (k *compiler) condition(e *resreq.Expr) value {
	switch {
	case e.Kind == resreq.KindName && IsBoolean(e.Text, k.cluster):
		return k.boolean(e.Text)
	case e.Kind == resreq.KindUnary && (e.Ops[0] == "!" || isOldNot(e, k.cluster)):
		operand := k.condition(e.Operands[0])
		return func(host int) interval { return not(operand(host)) }
	case e.Is("&&") || e.Is("||"):
		return fold(e, e.Ops, k.condition)
	}
	inner := *k
	inner.unit = 1
	e.Walk(func(part *resreq.Expr) {
		if part.Kind == resreq.KindName && cluster.IsMemory(cluster.Canonical(part.Text)) {
			inner.unit = k.settings.Unit.Float()
		}
	})
	return inner.number(e)
}

// isOldNot reports whether e is -name, the old way to write !name.
func isOldNot(e *resreq.Expr, c *cluster.Cluster) bool {
	return e.Operands[0].Kind == resreq.KindName && IsBoolean(e.Operands[0].Text, c)
}

// IsBoolean reports whether a name that stands alone is a Boolean resource. A
// Boolean called gpu or login is not the number that those words are aliases of.
// c may be nil.
func IsBoolean(name string, c *cluster.Cluster) bool {
	name = strings.ToLower(name)
	if cluster.IsNumber(name) || cluster.IsText(name) || name == "swap" || strings.HasPrefix(name, "ngpus") {
		return false
	}
	return c == nil ||
		(c.Resources[strings.TrimPrefix(name, "max")] == nil && c.Resources[name] == nil && !c.HasPool(name))
}

func fold(e *resreq.Expr, operators []string, compile func(*resreq.Expr) value) value {
	first := compile(e.Operands[0])
	rest := make([]value, len(operators))
	apply := make([]func(a, b interval) interval, len(operators))
	for i, operator := range operators {
		rest[i] = compile(e.Operands[i+1])
		apply[i] = operation(operator)
	}
	return func(host int) interval {
		v := first(host)
		for i, operand := range rest {
			v = apply[i](v, operand(host))
		}
		return v
	}
}

func (k *compiler) number(e *resreq.Expr) value {
	switch {
	case e.Kind == resreq.KindNumber && e.Number.Suffix != "":
		return constant(exactly(float64(e.Number.In(amount.One)) / k.unit))
	case e.Kind == resreq.KindNumber:
		return constant(exactly(float64(e.Number.In(amount.One))))
	case e.Kind == resreq.KindString:
		if v, ok := k.parsed(e.Text); ok {
			return constant(v)
		}
		return k.missing(e.Text)
	case e.Kind == resreq.KindName:
		return k.resource(e.Text)
	case e.Kind == resreq.KindDefined:
		return k.defined(e.Text)
	case e.Kind == resreq.KindUnary && e.Ops[0] == "-":
		operand := k.number(e.Operands[0])
		return func(host int) interval {
			v := operand(host)
			return interval{-v.high, -v.low}
		}
	case e.Kind == resreq.KindUnary || e.Is("&&") || e.Is("||"):
		return k.condition(e)
	}
	if name, text, ok := TextComparison(e, k.cluster); ok {
		same := k.textEquals(name, text)
		if e.Ops[0] == "!=" {
			return func(host int) interval { return not(same(host)) }
		}
		return same
	}
	return fold(e, k.operators(e), k.number)
}

// operators gives = its meaning on numbers: "at least as good as".
func (k *compiler) operators(e *resreq.Expr) []string {
	left := e.Operands[0]
	if e.Ops[0] != "=" || left.Kind != resreq.KindName || k.listed(left.Text) {
		return e.Ops
	}
	if cluster.RisesWithLoad(cluster.Canonical(left.Text)) {
		return append([]string{"<="}, e.Ops[1:]...)
	}
	return append([]string{">="}, e.Ops[1:]...)
}

func (k *compiler) parsed(text string) (interval, bool) {
	number, ok := resreq.ParseNumber(text)
	return exactly(float64(number.In(amount.One))), ok && number.Suffix == ""
}

// missing is a name that the table cannot answer for any host.
func (k *compiler) missing(name string) value {
	*k.gaps.flag(name) = true
	return constant(anything)
}

func (k *compiler) resource(written string) value {
	name := cluster.Canonical(written)
	c := k.cluster
	if k.listed(written) && name == strings.ToLower(written) {
		return k.boolean(written)
	}
	scale := 1.0
	if c.Size(name) || c.Size(strings.TrimPrefix(name, "max")) {
		scale = k.unit
	}
	gap := k.gaps.flag(name)
	installed, isInstalled := strings.CutPrefix(name, "max")
	switch r := c.Resources[name]; {
	case c.HasPool(name):
		return k.pool(name)
	case r != nil && c.Idle && cluster.IsLoad(name):
		return constant(anything)
	case r != nil:
		varies := c.Idle && !cluster.IsStatic(name)
		return func(host int) interval {
			room, known := r.Available(host)
			if known && !varies {
				return exactly(float64(room) / scale)
			}
			*gap = *gap || !known
			return interval{0, float64(room) / scale}
		}
	case isInstalled && c.Resources[installed] != nil:
		r = c.Resources[installed]
		return func(host int) interval {
			if total := r.TotalAt(host); total.Known() {
				return exactly(float64(total) / scale)
			}
			*gap = true
			return interval{0, math.Inf(1)}
		}
	case c.Attributes[name] != nil:
		return k.byValue(name, func(text string) interval {
			if v, ok := k.parsed(text); ok {
				return v
			}
			return anything
		})
	case k.listed(written):
		return k.boolean(written)
	}
	return k.missing(name)
}

func (k *compiler) pool(name string) value {
	of := k.cluster.PoolOf(name)
	return func(host int) interval {
		if of[host] < 0 {
			return no
		}
		free := float64(k.cluster.Pools[of[host]].Free)
		if k.cluster.Idle {
			return interval{0, free}
		}
		return exactly(free)
	}
}

func (k *compiler) defined(written string) value {
	name, c := cluster.Canonical(written), k.cluster
	has := func(test func(host int) bool) value {
		return func(host int) interval { return truth(test(host), false) }
	}
	switch r, a := c.Resources[name], c.Attributes[name]; {
	case c.HasPool(name):
		of := c.PoolOf(name)
		return has(func(host int) bool { return of[host] >= 0 })
	case name == "slots" || name == "hname":
		return constant(yes)
	case r != nil && c.Idle:
		// A host that is down reports nothing, but may once it is back.
		return constant(maybe)
	case r != nil:
		return has(func(host int) bool { return r.FreeAt(host).Known() || r.TotalAt(host).Known() })
	case a != nil:
		return has(func(host int) bool { return a.Codes[host] != 0 })
	case k.listed(written):
		return k.boolean(written)
	}
	return k.missing(name)
}
