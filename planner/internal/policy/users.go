package policy

import (
	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// UserLimit is a row of busers. A nil amount is no limit, or is not known.
type UserLimit struct {
	// Name is a user, a group, or "default". A / at its end marks a group.
	Name string
	// EachMember gives each member of a group the whole amount.
	EachMember               bool
	Slots, SlotsPerProcessor *amount.Amount
	// InUse is running, suspended and reserved slots, never pending ones.
	InUse *amount.Amount
	// Pending has the limits of busers -w.
	Pending []PendingLimit
	At      source.Range
	// FromFile marks a row of lsb.users.
	FromFile bool
}
