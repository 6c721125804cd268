package resreq

import "slices"

// Renaming replaces the words of a request that a site or a user chose.
type Renaming struct {
	// Name takes a resource, or the value of a built-in one such as type.
	Name func(name string) string
	// Compared has the new text for each operand of select that is a value, and no resource.
	Compared map[*Expr]string
}

// Renamed is a copy of the request with every such word replaced.
func (r Request) Renamed(n Renaming) Request {
	renamed := r.Map(n.sections)
	for i := range renamed.Alternatives {
		renamed.Alternatives[i].Outer = n.sections(renamed.Alternatives[i].Outer)
	}
	return renamed
}

func mapped[T any](values []T, change func(T) T) []T {
	values = slices.Clone(values)
	for i := range values {
		values[i] = change(values[i])
	}
	return values
}

func (n Renaming) sections(s Sections) Sections {
	if s.Select != nil {
		s.Select = &Select{Clauses: mapped(s.Select.Clauses, n.expr)}
	}
	if s.Order != nil {
		key := func(key OrderKey) OrderKey { return OrderKey{Name: n.Name(key.Name), Reversed: key.Reversed} }
		s.Order = &Order{Keys: mapped(s.Order.Keys, key), PerJob: s.Order.PerJob}
	}
	if s.Usage != nil {
		s.Usage = &Usage{Branches: mapped(s.Usage.Branches, n.Items)}
	}
	if s.Span != nil {
		s.Span = new(*s.Span)
		s.Span.PtileBy = mapped(s.Span.PtileBy, func(by TypedPtile) TypedPtile { return TypedPtile{n.Name(by.Name), by.Ptile} })
	}
	if s.Same != nil {
		s.Same = &Same{Names: mapped(s.Same.Names, n.Name)}
	}
	if s.Units != nil {
		s.Units = new(*s.Units)
		s.Units.Type = n.Name(s.Units.Type)
	}
	return s
}

// Items renames the entries of a rusage.
func (n Renaming) Items(items []Item) []Item {
	return mapped(items, func(item Item) Item {
		if !item.Qualifies() {
			item.Name = n.Name(item.Name)
		}
		return item
	})
}

func (n Renaming) expr(e *Expr) *Expr {
	renamed := *e
	renamed.Operands = mapped(e.Operands, n.expr)
	if value, isValue := n.Compared[e]; isValue {
		renamed.Text = value
	} else if e.Kind == KindName || e.Kind == KindString || e.Kind == KindDefined {
		renamed.Text = n.Name(e.Text)
	}
	return &renamed
}
