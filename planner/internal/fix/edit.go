package fix

import (
	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// Kind is what an edit does. Package explain has the words for each.
type Kind uint8

// The kinds, with the facts of an Edit that each sets.
const (
	AskForTasks Kind = iota // Count, and Lost if the job pends
	AskForRange             // Value, Count as the tasks that it gets now, and Term
	AskForHosts             // Count and Lost

	UseSpan // Span and Term
	DropSpan
	CancelSpan
	CancelAnySpan
	OrderBySlots
	DropSame
	DropUnits

	ReserveLess    // Need and Amount
	ReserveOnce    // Need
	ReserveAllowed // Resource, Amount, and Asked
	DropAmounts    // Names
	DropAffinity
	NoGPUs
	LowerMemoryLimit // Value

	DropClause // Value
	DropSelect
	AnyType
	AnyHost
	NotExclusive

	AskOnlyFor   // Value, which is empty for nothing
	DropSections // Names
	DropRequest
	PlainNumbers
	Mend

	MoveToQueue   // Value
	MoveToProject // Value
	NoApplication
	DefaultQueue
	NoDependency
	NoEstimate
	OneRequest // Value
	WithoutHold
	WithoutStartTime
	ShortenRunLimit // Value and RunLimit
	GiveRunLimit    // Value
	RenumberArray   // Value and Count

	ReserveMore       // Need, Amount, MemoryLimit and Bound
	LengthenRunLimit  // RunLimit and Bound
	ReserveAsBefore   // Need, Amount, MemoryLimit and Evidence
	RunAsLongAsBefore // RunLimit and Evidence

	// Kinds is the number of kinds.
	Kinds
)

// Edit is one change to a job, as facts.
type Edit struct {
	Kind Kind
	// Value is that of the option which it sets, or else a part of the request.
	Value         string
	Names         []string
	Count, Lost   int
	Resource      string
	Amount, Asked amount.Amount
	RunLimit      clock.Seconds
	// MemoryLimit is the -M that goes with another reservation, or 0.
	MemoryLimit amount.Amount
	Need        *engine.Need
	Term        *engine.Term
	Span        resreq.Span
	Bound       Bound
	Evidence    Evidence

	changes []job.Change
	// request changes the job's own request.
	request func(resreq.Sections) resreq.Sections
}

// setting is an edit that sets an option, or with no value removes it.
func setting(kind Kind, option, value string) Edit {
	return Edit{Kind: kind}.setting(option, value)
}

func (e Edit) setting(option, value string) Edit {
	e.Value = value
	e.changes = []job.Change{{Option: option, Value: value}}
	return e
}

// onSections is the edit, made by a change to the sections of every term.
func (e Edit) onSections(change func(*resreq.Sections)) Edit {
	e.request = func(s resreq.Sections) resreq.Sections {
		change(&s)
		return s
	}
	return e
}

func onSections(kind Kind, change func(*resreq.Sections)) Edit {
	return Edit{Kind: kind}.onSections(change)
}
