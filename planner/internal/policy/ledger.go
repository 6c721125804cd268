package policy

import (
	"iter"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
)

// This file is the one place that says what a job's charges count against a limit. It serves running jobs, a
// placement that is being tried, and the jobs of a forecast.

// AllHosts is the host of an entry under a limit that has one tally for all its hosts.
const AllHosts = -1

// Entries gives what a job's charges add to a limit: under a limit on each host an amount for every host that the job
// is on, and under any other its Total.
func (l *Limit) Entries(charges []cluster.Charge) iter.Seq2[int, amount.Amount] {
	return func(yield func(host int, added amount.Amount) bool) {
		if !l.Hosts.Each {
			yield(AllHosts, l.Total(charges))
			return
		}
		for _, charge := range charges {
			if added := l.counted(charge); added > 0 && charge.Host >= 0 && !yield(charge.Host, added) {
				return
			}
		}
	}
}

// Total is what a job's charges add to a limit, on all the hosts that it covers.
func (l *Limit) Total(charges []cluster.Charge) (total amount.Amount) {
	for _, charge := range charges {
		if l.Covers(charge.Host) {
			total += l.counted(charge)
		}
	}
	// However many hosts it has, it is one job.
	if l.Resource == Jobs && (total > 0 || !l.OnHosts()) {
		return amount.One
	}
	return total
}

func (l *Limit) counted(charge cluster.Charge) amount.Amount {
	switch {
	case l.Resource == Jobs && charge.Resource == "slots":
		return amount.One
	case l.Resource == charge.Resource:
		return charge.Amount
	}
	return 0
}
