package engine

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
)

// Relief is what running jobs must give back under one limit.
type Relief struct {
	Allowance policy.Allowance
	Short     amount.Amount
	// Jobs names running jobs that hold enough. It is nil where the paste shows none that do.
	Jobs []string
}

// ToFree is all that must be given back for a job to fit.
type ToFree struct {
	Reliefs []Relief
	// ForLimits is the hosts' side of the reliefs, and ForRoom what hosts must give back beyond that.
	ForLimits, ForRoom []cluster.Release
}

// ToFree finds what must be released: first by the jobs that hold a limit that
// binds, and then on the hosts. idle is the world in which all jobs have ended.
func (s *Site) ToFree(j *Prepared, now, idle *World) (found ToFree, ok bool) {
	r := reliever{Site: s, job: j, given: map[givenKey]amount.Amount{}}
	if j.Allowances != nil || now.Cluster.Pools != nil {
		won := leastPlacement(j, now, idle)
		if won == nil {
			return ToFree{}, false
		}
		r.relieve(won)
		pools := r.refill(won, now.Cluster)
		if r.Reliefs != nil {
			now = NewWorld(now.Cluster.Released(r.ForLimits).WithPools(pools))
		}
		if pools != nil {
			idle = NewWorld(idle.Cluster.WithPools(pools))
		}
	}
	r.ForRoom, ok = now.releases(r.job, idle)
	return r.ToFree, ok
}

// leastPlacement places the job's smallest count with nothing held against its limits, on idle hosts if today's will
// not do. What is charged on each host is known only from a placement.
func leastPlacement(j *Prepared, now, idle *World) *Attempt {
	least := j.WithUse(func(a policy.Allowance) policy.Allowance {
		if a.OnHosts() {
			return a
		}
		return a.WithHeld(0)
	})
	least.Choices = nil
	for _, choice := range j.Valid() {
		least.Choices = append(least.Choices, choice.Exactly(choice.Counts.Min()))
	}
	if won := NewWorld(now.Cluster.WithPools(idle.Cluster.Pools)).Decide(least, 0).Winner; won != nil {
		return won
	}
	return idle.Decide(least, 0).Winner
}

type reliever struct {
	*Site
	ToFree
	// job has its limits as they stand after the reliefs so far.
	job   *Prepared
	given map[givenKey]amount.Amount
}

type givenKey struct {
	running  *job.RunningJob
	resource string
}

// relieve clears one limit at a time, as the jobs that give way under one may also clear another.
func (r *reliever) relieve(won *Attempt) {
	for range len(r.job.Allowances) {
		binding := choiceLimits{choice: won.Choice, allowances: r.job.Allowances}.exceeded(won.ByTerm())
		if binding == nil {
			break
		}
		limit := slices.MinFunc(binding, CompareLimits)
		relief := Relief{Allowance: limit.Allowance, Short: limit.Asked - limit.Allowance.Left()}
		relief.Jobs = r.takeBack(limit.Allowance.Counter, relief.Short)
		r.Reliefs = append(r.Reliefs, relief)
	}
}

// refill gives the pools with as much more free as a placement lacks, and adds a relief for each resource.
func (r *reliever) refill(won *Attempt, c *cluster.Cluster) []cluster.Pool {
	pools := slices.Clone(c.Pools)
	drawn := make([]amount.Amount, len(pools))
	for _, charge := range won.Charges(c) {
		if charge.Pool >= 0 {
			drawn[charge.Pool] += charge.Amount
		}
	}
	short := map[string]amount.Amount{}
	for i, pool := range pools {
		if drawn[i] > 0 && drawn[i] > pool.Free {
			short[pool.Name] += drawn[i] - pool.Free
			pools[i].Free = drawn[i]
		}
	}
	for _, name := range cluster.SortedKeys(short) {
		r.Reliefs = append(r.Reliefs, Relief{Allowance: poolAllowance(c, won.Choice, name), Short: short[name]})
	}
	return pools
}

// takeBack takes an amount from the running jobs under a counter, and names them if they hold that much.
func (r *reliever) takeBack(counter policy.Counter, short amount.Amount) (names []string) {
	for _, running := range r.Use.Holders(counter) {
		key := givenKey{running, counter.Resource}
		give := min(short, counter.Total(running.Charges)-r.given[key])
		if give <= 0 {
			continue
		}
		r.ForLimits = append(r.ForLimits, returned(running, counter.Resource, r.given[key], give)...)
		r.given[key] += give
		r.lower(r.Limits.CountingRunning(running), counter.Resource, give)
		names = append(names, running.Label)
		short -= give
		if short == 0 {
			return names
		}
	}
	// The cluster printed more use than the pasted jobs hold.
	r.lower([]policy.Counter{counter}, counter.Resource, short)
	return nil
}

func (r *reliever) lower(counters []policy.Counter, resource string, by amount.Amount) {
	r.job = r.job.WithUse(func(a policy.Allowance) policy.Allowance {
		if a.Resource == resource && !a.OnHosts() && slices.Contains(counters, a.Counter) {
			return a.WithHeld(a.Held - by)
		}
		return a
	})
}

// returned is the hosts' side of a job giving back part of a resource, after an earlier part.
func returned(running *job.RunningJob, resource string, earlier, give amount.Amount) (releases []cluster.Release) {
	for _, release := range running.Returns {
		if release.Resource != resource {
			continue
		}
		skipped := min(earlier, release.Amount)
		earlier -= skipped
		release.Amount = min(release.Amount-skipped, give)
		give -= release.Amount
		if release.Amount > 0 {
			releases = append(releases, release)
		}
	}
	return releases
}
