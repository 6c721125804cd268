// Package enginetest builds small sites and jobs for the tests of the engine and
// the packages above it, without going through any pasted format.
package enginetest

import (
	"cmp"
	"strconv"
	"testing"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/match"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/stretchr/testify/require"
)

// Host is one host. Sizes are in MB, and a MaxMem of 0 leaves memory unknown.
type Host struct {
	Slots, MaxSlots int
	Mem, MaxMem     int
	Status, Rack    string
}

// Cluster names the hosts h1, h2 and so on.
func Cluster(hosts ...Host) *cluster.Cluster {
	var names []string
	for i := range hosts {
		names = append(names, "h"+strconv.Itoa(i+1))
	}
	c := cluster.New(names)
	c.Status = cluster.NewAttribute(len(hosts))
	racks := cluster.NewAttribute(len(hosts))
	c.Attributes["rack"] = racks
	slots := c.Slots()
	mem := &cluster.Resource{Size: true}
	for i, host := range hosts {
		status := cmp.Or(host.Status, "ok")
		state, _ := cluster.StateOf(status)
		c.Status.Codes[i] = c.Status.Code(status)
		c.States = append(c.States, state)
		slots.Free = append(slots.Free, amount.Of(host.Slots))
		slots.Total = append(slots.Total, amount.Of(max(host.MaxSlots, host.Slots)))
		mem.Free = append(mem.Free, amount.Of(host.Mem))
		mem.Total = append(mem.Total, amount.Of(host.MaxMem))
		if host.MaxMem > 0 {
			c.Resources["mem"] = mem
		}
		if host.Rack != "" {
			racks.Codes[i] = racks.Code(host.Rack)
		}
	}
	return c
}

// Site compiles a policy, which may be nil, against some hosts.
func Site(t testing.TB, c *cluster.Cluster, p *policy.Policy, workload ...job.RunningJob) *engine.Site {
	t.Helper()
	p = cmp.Or(p, &policy.Policy{})
	p.Index()
	var report source.Report
	limits := p.Compile(c, amount.MB, source.Bounds{}, &report)
	require.Empty(t, report.Errors())
	return &engine.Site{Cluster: c, Policy: p, Limits: limits, Use: limits.Tally(c, workload), Workload: workload}
}

// Slots is a share of that many slots.
func Slots(n int) policy.Shares { return policy.Shares{"slots": {Value: amount.Of(n)}} }

// Running is a job that holds slots on one host for that many seconds.
func Running(name string, holder policy.Holder, host, slots int, seconds clock.Seconds) job.RunningJob {
	record := &job.Record{ID: name, User: holder.User}
	record.Put("-P", source.Text{Value: holder.Project})
	record.Put("-q", source.Text{Value: holder.Queue})
	return job.RunningJob{
		Record: record, Label: name, End: seconds,
		Allocations: []job.Allocation{{Host: host, Slots: slots}},
		Charges:     []cluster.Charge{cluster.OnHost(host, "slots", amount.Of(slots))},
		Returns:     []cluster.Release{{Host: host, Resource: "slots", Amount: amount.Of(slots)}},
	}
}

// Job asks for exactly that many tasks, under a request that may be empty.
func Job(t testing.TB, tasks int, request string) *job.Job {
	t.Helper()
	var texts []source.Text
	if request != "" {
		texts = append(texts, source.Verbatim(source.Job, 0, request))
	}
	var report source.Report
	parsed := resreq.Parse(texts, resreq.FromJob, &report, nil)
	require.Empty(t, report.Errors())
	return &job.Job{Min: tasks, Max: tasks, Request: parsed}
}

// Admit takes a job through a site's policy, under the default settings.
func Admit(site *engine.Site, j *job.Job) engine.Admission {
	set := settings.Resolve(nil, &source.Report{})
	return site.Admit(j, &set, match.Lists{})
}
