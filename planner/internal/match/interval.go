package match

import (
	"math"

	"github.com/spanplan/spanplan/planner/internal/amount"
)

// interval is every value that an expression may have, in ticks. One type thus
// serves known values, gaps in the table, and "any value up to installed".
type interval struct{ low, high float64 }

const one = float64(amount.One)

var (
	no       = interval{0, 0}
	yes      = interval{one, one}
	maybe    = interval{0, one}
	anything = interval{math.Inf(-1), math.Inf(1)}
)

func exactly(value float64) interval { return interval{value, value} }

// truth is yes if it holds throughout, no if it holds nowhere, and else maybe.
func truth(always, ever bool) interval {
	switch {
	case always:
		return yes
	case ever:
		return maybe
	}
	return no
}

func (a interval) isTrue() bool  { return a.low > 0 || a.high < 0 }
func (a interval) isFalse() bool { return a == no }

func not(a interval) interval { return truth(a.isFalse(), !a.isTrue()) }

func equal(a, b interval) interval {
	return truth(a.low == a.high && a == b, a.low <= b.high && b.low <= a.high)
}

func operation(operator string) func(a, b interval) interval {
	switch operator {
	case "||":
		return func(a, b interval) interval { return truth(a.isTrue() || b.isTrue(), !a.isFalse() || !b.isFalse()) }
	case "&&":
		return func(a, b interval) interval { return truth(a.isTrue() && b.isTrue(), !a.isFalse() && !b.isFalse()) }
	case "!=":
		return func(a, b interval) interval { return not(equal(a, b)) }
	case "<":
		return func(a, b interval) interval { return truth(a.high < b.low, a.low < b.high) }
	case "<=":
		return func(a, b interval) interval { return truth(a.high <= b.low, a.low <= b.high) }
	case ">":
		return func(a, b interval) interval { return truth(a.low > b.high, a.high > b.low) }
	case ">=":
		return func(a, b interval) interval { return truth(a.low >= b.high, a.high >= b.low) }
	case "+":
		return func(a, b interval) interval { return hull(a.low+b.low, a.high+b.high) }
	case "-":
		return func(a, b interval) interval { return hull(a.low-b.high, a.high-b.low) }
	case "*":
		return func(a, b interval) interval {
			return hull(a.low*b.low/one, a.low*b.high/one, a.high*b.low/one, a.high*b.high/one)
		}
	case "/":
		return divide
	}
	return equal
}

func divide(a, b interval) interval {
	if !b.isTrue() {
		return anything
	}
	return hull(a.low*one/b.low, a.low*one/b.high, a.high*one/b.low, a.high*one/b.high)
}

func hull(values ...float64) interval {
	h := exactly(values[0])
	for _, value := range values {
		if math.IsNaN(value) {
			return anything
		}
		h = interval{min(h.low, value), max(h.high, value)}
	}
	return h
}
