package policy

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/job"
)

// AtPendingLimit is the code of a submission whose user, or a group of theirs, may have no more pending.
const AtPendingLimit job.Code = "pending-limit"

// PendingLimit is the most jobs or slots that a user or a group may have pending, with the number that are.
type PendingLimit struct {
	// Name is as in a UserLimit.
	Name, Resource string
	Pending, Most  amount.Amount
}

// admitPending refuses the next job of a user who is at such a limit. One that bsub has taken is past it.
func (p *Policy) admitPending(e *Effective) {
	if e.Listing != nil || e.ID != "" {
		return
	}
	for _, limit := range p.PendingLimits {
		if limit.Pending < limit.Most {
			continue
		}
		switch resolve([]string{limit.Name}, p.UserGroups).has(e.User) {
		case Yes:
			e.Refuse(job.Finding{
				Code: AtPendingLimit, At: e.Whole, Name: limit.Resource, Owner: limit.owner(e.User),
				Value: limit.Pending.Whole(), Limit: limit.Most.Whole(),
			})
			return
		case Maybe:
			e.Gaps = e.Gaps.With(job.RuleNotApplied, "the limit on pending jobs")
		}
	}
}

func (l PendingLimit) owner(user string) string {
	if l.Name == user {
		return "user " + user
	}
	return "group " + strings.TrimSuffix(l.Name, "/")
}
