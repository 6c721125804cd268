package fix

import "slices"

// This file orders fixes by how much of the job they keep.

// Keeps is the least part that a fix leaves of the job's tasks or of an amount. It is 1 if it leaves them whole.
func (f Fix) Keeps() float64 {
	keeps := 1.0
	for _, edit := range f.Edits {
		switch edit.Kind {
		case AskForTasks, AskForRange, AskForHosts:
			keeps = min(keeps, float64(edit.Count)/float64(edit.Count+edit.Lost))
		case ReserveLess:
			keeps = min(keeps, float64(edit.Amount/edit.Need.Amount))
		case DropAmounts, NoGPUs, DropRequest:
			keeps = 0
		}
	}
	return keeps
}

// IsDrastic reports a fix that leaves under a tenth of the job.
func (f Fix) IsDrastic() bool { return f.Keeps() < 0.1 }

func (f Fix) isMild() bool { return !f.IsDrastic() }

// IsLike reports whether two fixes change the same thing, so that a short answer needs only one of them.
func (f Fix) IsLike(other Fix) bool {
	return f.option() == other.option() && (f.option() != "-R" || f.Edits[0].isOnSpan() == other.Edits[0].isOnSpan())
}

func (e Edit) isOnSpan() bool { return e.Kind == UseSpan || e.Kind == DropSpan || e.Kind == CancelSpan }

// option is the one that a fix changes first.
func (f Fix) option() string {
	if changes := f.Edits[0].changes; changes != nil && f.Edits[0].request == nil {
		return changes[0].Option
	}
	return "-R"
}

// ranked puts those that give up more than half after all others, and drops any that leaves under a tenth if a better
// one exists.
func ranked(fixes []Fix) []Fix {
	if !slices.ContainsFunc(fixes, Fix.isMild) {
		return fixes[:min(len(fixes), mostFixes)]
	}
	var first, last []Fix
	for _, f := range fixes {
		switch {
		case f.Keeps() >= 0.5:
			first = append(first, f)
		case f.isMild():
			last = append(last, f)
		}
	}
	fixes = append(first, last...)
	return fixes[:min(len(fixes), mostFixes)]
}

// WithoutDrastic drops the fixes that leave under a tenth of the job, if one of some others leaves more.
func WithoutDrastic(fixes, others []Fix) []Fix {
	if !slices.ContainsFunc(others, Fix.isMild) {
		return fixes
	}
	return slices.DeleteFunc(fixes, Fix.IsDrastic)
}
