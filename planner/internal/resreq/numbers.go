package resreq

import "slices"

// WithNumbers is a copy with every amount changed. u may be nil.
func (u *Usage) WithNumbers(change func(Number) Number) *Usage {
	if u == nil {
		return nil
	}
	changed := &Usage{Origin: u.Origin}
	for _, branch := range u.Branches {
		branch = slices.Clone(branch)
		for i := range branch {
			branch[i].Phases = slices.Clone(branch[i].Phases)
			for phase, number := range branch[i].Phases {
				branch[i].Phases[phase] = change(number)
			}
		}
		changed.Branches = append(changed.Branches, branch)
	}
	return changed
}

// WithNumbers is a copy with every number changed. s may be nil.
func (s *Select) WithNumbers(change func(Number) Number) *Select {
	if s == nil {
		return nil
	}
	return &Select{Origin: s.Origin, Clauses: withNumbers(s.Clauses, change)}
}

func withNumbers(expressions []*Expr, change func(Number) Number) (changed []*Expr) {
	for _, e := range expressions {
		copied := *e
		if e.Kind == KindNumber {
			copied.Number = change(e.Number)
		}
		copied.Operands = withNumbers(e.Operands, change)
		changed = append(changed, &copied)
	}
	return changed
}
