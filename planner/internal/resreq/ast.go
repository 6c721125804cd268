// Package resreq reads and prints resource requirement strings, the value of
// bsub -R. It knows the grammar, and nothing of hosts or settings.
package resreq

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Limits of a request.
const (
	MaxNesting = 100
	MaxTerms   = 64
)

// Request is one or more alternatives, tried left to right. Trees are not
// changed once parsed: an edit copies the path to what it changes.
type Request struct{ Alternatives []Alternative }

// Alternative is a simple request, which has one term, or a compound one.
type Alternative struct {
	Terms    []Term
	Compound bool
	// Outer holds the same and cu that stand outside a compound's braces.
	Outer Sections
	// Delay is the minutes after @.
	Delay int
	At    source.Range
}

// Term is the sections that apply to Count tasks. A Count of 0 was left out.
type Term struct {
	Count int
	Sections
	At source.Range
}

// Sections holds each section, or nil.
type Sections struct {
	Select   *Select
	Order    *Order
	Usage    *Usage
	Span     *Span
	Same     *Same
	Units    *Units
	Affinity *Affinity
}

// Level is a set of the places that a section came from.
type Level uint8

// The levels.
const (
	FromJob Level = 1 << iota
	FromApplication
	FromQueue
	FromSetting
	// FromSite is what the cluster shows as added to a job that it lists.
	FromSite
)

// Origin is where a section was written.
type Origin struct {
	At    source.Range
	Level Level
}

// Select is select[…], as the clauses of its outermost &&.
type Select struct {
	Origin
	Clauses []*Expr
}

// Order is order[…]. PerJob is its ! mark.
type Order struct {
	Origin
	Keys   []OrderKey
	PerJob bool
}

// OrderKey is one resource to sort by.
type OrderKey struct {
	Name     string
	Reversed bool
	At       source.Range
}

// Usage is rusage[…], as the branches of its ||.
type Usage struct {
	Origin
	Branches [][]Item
}

// Item is one name=value of rusage. It has either Phases or a Word.
type Item struct {
	Name   string
	Phases []Number
	Word   string
	// Per is "task", "host", "job" or "".
	Per string
	// NewGroup is set when a comma, not a colon, stands before the item.
	NewGroup bool
	At       source.Range
}

// Timing reports whether the item is a duration or a decay.
func (i Item) Timing() bool { return i.Name == "duration" || i.Name == "decay" }

// Qualifies reports whether the item is no resource, but says more of the one before it.
func (i Item) Qualifies() bool { return i.Timing() || i.Name == "threshold" }

// Number is a literal, with the unit it was written in, if any.
type Number struct {
	Value  float64
	Suffix string
}

// In is the number's amount, where bare is the unit of a number without suffix.
func (n Number) In(bare amount.Amount) amount.Amount {
	if unit, sized := amount.Unit(n.Suffix); sized {
		return amount.Scaled(n.Value, unit)
	}
	return amount.Scaled(n.Value, bare)
}

// Span is span[…]. A zero field was not given.
type Span struct {
	Origin
	// MaxHosts is -1 for hosts=-1.
	MinHosts, MaxHosts int
	Ptile              int
	// WholeHost is ptile='!'.
	WholeHost bool
	PtileBy   []TypedPtile
	Block     int
	Stripe    bool
	StripeCap int
	Gtile     string
	// HostsAt is the hosts option; ShapeAt is ptile, block or stripe.
	HostsAt, ShapeAt source.Range
}

// TypedPtile is the ptile of one host type or model.
type TypedPtile struct {
	Name  string
	Ptile int
}

// PtileVaries reports whether ptile depends on the host.
func (s *Span) PtileVaries() bool { return s != nil && (s.WholeHost || s.PtileBy != nil) }

// Reshaped is another span with this one's gtile, which is about GPUs and not about tasks. Either may be nil.
func (s *Span) Reshaped(other *Span) *Span {
	if s == nil || s.Gtile == "" {
		return other
	}
	reshaped := *cmp.Or(other, &Span{})
	reshaped.Gtile = s.Gtile
	return &reshaped
}

// Same is same[…].
type Same struct {
	Origin
	Names []string
}

// Units is cu[…].
type Units struct {
	Origin
	Type, Prefer       string
	Max, UsableSlots   int
	Balance, Exclusive bool
}

// Affinity is affinity[…]. Cores is what one task takes, or 0.
type Affinity struct {
	Origin
	Text  string
	Cores int
	// More is set when it asks for anything but cores.
	More bool
}

// Kind tells the forms of an Expr apart.
type Kind uint8

// The kinds of expression.
const (
	KindNumber  Kind = iota
	KindName         // a resource, or an unquoted string on the right of ==
	KindString       // quoted, or a word that cannot be a name
	KindDefined      // defined(Text)
	KindUnary        // Ops[0] Operands[0]
	KindChain        // Operands[0] Ops[0] Operands[1] …, all of one precedence
)

// Expr is a node of a select expression. Operators of one precedence form a
// flat chain, so the depth of a tree is bounded by the nesting limit.
type Expr struct {
	Kind     Kind
	Text     string
	Number   Number
	Operands []*Expr
	Ops      []string
	At       source.Range
}

// Walk calls visit on e and on everything under it.
func (e *Expr) Walk(visit func(*Expr)) {
	visit(e)
	for _, operand := range e.Operands {
		operand.Walk(visit)
	}
}

// Simple wraps sections as a whole request.
func Simple(sections Sections) Request {
	only := Alternative{Terms: []Term{{Sections: sections}}}
	return Request{Alternatives: []Alternative{only}}
}

// AsSimple gives the sections of a request with one alternative of one term.
func (r Request) AsSimple() (sections Sections, ok bool) {
	if len(r.Alternatives) != 1 || r.Alternatives[0].Compound {
		return Sections{}, false
	}
	return r.Alternatives[0].Terms[0].Sections, true
}

// Map is a copy of r with the sections of every term passed through edit.
func (r Request) Map(edit func(Sections) Sections) Request {
	var mapped Request
	for _, alternative := range r.Alternatives {
		alternative.Terms = slices.Clone(alternative.Terms)
		for i, term := range alternative.Terms {
			alternative.Terms[i].Sections = edit(term.Sections)
		}
		mapped.Alternatives = append(mapped.Alternatives, alternative)
	}
	return mapped
}

// Clauses lists the && clauses of every select in the request.
func (r Request) Clauses() (clauses []*Expr) {
	for _, alternative := range r.Alternatives {
		for _, term := range alternative.Terms {
			if term.Select != nil {
				clauses = append(clauses, term.Select.Clauses...)
			}
		}
	}
	return clauses
}

// Selects reports whether the request has a clause that reads the same.
func (r Request) Selects(clause *Expr) bool {
	return slices.ContainsFunc(r.Clauses(), func(own *Expr) bool { return own.String() == clause.String() })
}

// Items lists the entries of every rusage in the request.
func (r Request) Items() (items []Item) {
	for _, alternative := range r.Alternatives {
		for _, term := range alternative.Terms {
			if term.Usage != nil {
				items = append(items, slices.Concat(term.Usage.Branches...)...)
			}
		}
	}
	return items
}
