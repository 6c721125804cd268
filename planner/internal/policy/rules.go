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
	At    source.Range
	// FromFile marks a row of lsb.users.
	FromFile bool
}

// LimitRule is a limit on one resource, as a Limit section, the YAML policy or blimits gives it.
type LimitRule struct {
	// Name may be "".
	Name                                         string
	Users, Queues, Hosts, Projects, Applications Consumers
	// Resource is "slots", "jobs", or the canonical name of what jobs reserve.
	Resource string
	Amount   amount.Amount
	// Bare marks a size that had no unit, and was read as MB. It takes the unit setting.
	Bare bool
	// Percent makes Amount a percentage of what each host has, and PerProcessor an amount for each of its CPUs.
	Percent, PerProcessor bool
	// Held is set on a row of blimits. Such a row gives the use of the rule of its name, if there is one.
	Held *amount.Amount
	// Unchecked marks a rule that cannot be applied: one inside #if time(…), or on a consumer that jobs do not show.
	Unchecked bool
	// AddedHosts are those that a what-if made like the one host of a row. Each has the row's amount, and holds nothing.
	AddedHosts []string
	// FromFile marks one that no command printed.
	FromFile bool
	At       source.Range
}

// Consumers is whom of one kind a limit covers.
type Consumers struct {
	// Names are as written: all, names, groups (perhaps ending in /), and ~name to leave one out. Nil is everyone.
	Names []string
	// Each gives every one of them a counter of its own, as PER_USER does. Otherwise they share one.
	Each bool
}
