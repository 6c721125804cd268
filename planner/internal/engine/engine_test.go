package engine_test

import (
	"testing"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/enginetest"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type host = enginetest.Host

func TestAHostIsRuledOutByTheFirstFilterThatItFails(t *testing.T) {
	c := enginetest.Cluster(
		host{Status: "unavail"}, host{Status: "closed_Adm"}, host{Status: "closed_Excl"}, host{Slots: 1},
		host{Slots: 1}, host{Slots: 4, MaxSlots: 8}, host{Slots: 4},
	)
	written := enginetest.Job(t, 1, "select[slots>2]")
	written.Hosts, written.Exclusive = []string{"h[5-7]"}, true
	j := enginetest.Admit(enginetest.Site(t, c, nil), written).Job
	candidates := engine.NewWorld(c).Candidates(j, j.Choices[0].Terms[0])
	for i, want := range []engine.Obstacle{
		{Code: engine.HostUnavailable, ClearedBy: engine.Person},
		{Code: engine.HostClosed, ClearedBy: engine.Person},
		{Code: engine.HostClosed, ClearedBy: engine.HostEmptying},
		{Code: engine.HostNotListed, ClearedBy: engine.Nothing},
		{Code: engine.HostNotSelected, ClearedBy: engine.JobsEnding},
		{Code: engine.HostNotIdle, ClearedBy: engine.HostEmptying},
	} {
		assert.Equal(t, want.Code, candidates.RuledOut(i).Code, c.Names[i])
		assert.Equal(t, want.ClearedBy, candidates.RuledOut(i).ClearedBy, c.Names[i])
	}
	assert.Equal(t, []int32{6}, candidates.Usable)
}

// capped is a queue of 10 slots, of which job 7 holds 6 on the one host.
func capped(t *testing.T) *engine.Site {
	p := &policy.Policy{DefaultQueue: "q", Queues: []*policy.Queue{{Name: "q", Share: enginetest.Slots(10)}}}
	running := enginetest.Running("7", policy.Holder{Queue: "q"}, 0, 6, -1)
	return enginetest.Site(t, enginetest.Cluster(host{Slots: 26, MaxSlots: 32}), p, running)
}

func TestALimitHoldsAJobOrCutsItsRange(t *testing.T) {
	site := capped(t)
	decide := func(low, high int) *engine.Attempt {
		j := enginetest.Job(t, low, "")
		j.Max = high
		return engine.NewWorld(site.Cluster).Decide(enginetest.Admit(site, j).Job, 0).Lead()
	}
	assert.Equal(t, 4, decide(1, 20).Tasks)
	held := decide(5, 5).Obstacles[0]
	assert.Equal(t, policy.QueueShare, held.Code)
	assert.Equal(t, []amount.Amount{amount.Of(5), amount.Of(6), amount.Of(10)},
		[]amount.Amount{held.Asked, held.Allowance.Held, held.Allowance.Amount})
	assert.Equal(t, engine.JobsEnding, held.ClearedBy)
	assert.Equal(t, engine.Nothing, decide(11, 11).Obstacles[0].ClearedBy)
}

func TestToFreeTakesFromTheJobsUnderTheLimit(t *testing.T) {
	site := capped(t)
	idle, _ := site.Cluster.Recovered(cluster.JobsEnd, []string{"slots"})
	j := enginetest.Admit(site, enginetest.Job(t, 7, "")).Job
	found, ok := site.ToFree(j, engine.NewWorld(site.Cluster), engine.NewWorld(idle))
	require.True(t, ok)
	assert.Equal(t, []string{"7"}, found.Reliefs[0].Jobs)
	assert.Equal(t, []cluster.Release{{Resource: "slots", Amount: amount.Of(3)}}, found.ForLimits)
	assert.Empty(t, found.ForRoom)
}

func TestNeedsOnlyRoom(t *testing.T) {
	c := enginetest.Cluster(host{Slots: 4, Mem: 8, MaxMem: 8, Rack: "a"})
	for request, want := range map[string]bool{
		"span[ptile=2] rusage[mem=1]": true,
		"select[rack==a]":             true,
		"select[mem<4]":               false,
		"cu[type=rack:balance]":       false,
	} {
		j := enginetest.Admit(enginetest.Site(t, c, nil), enginetest.Job(t, 4, request)).Job
		assert.Equal(t, want, j.MoreRoomOnlyHelps(c, func(name string) bool { return name == "mem" }), request)
	}
}

func TestFitsAgreesWithADecisionWhereverTheRoomIs(t *testing.T) {
	for _, free := range [][]int{{4, 4, 4, 4, 4, 4}, {1, 1, 1, 1, 1, 4}, {1, 1, 1, 1, 2, 2}, {1, 1, 1, 1, 1, 1}} {
		var hosts []host
		for _, slots := range free {
			hosts = append(hosts, host{Slots: slots})
		}
		c := enginetest.Cluster(hosts...)
		for _, request := range []string{"", "span[hosts=1]", "span[ptile=2]", "span[block=2]"} {
			j := enginetest.Admit(enginetest.Site(t, c, nil), enginetest.Job(t, 4, request)).Job
			assert.Equal(t, engine.NewWorld(c).Decide(j, 0).Winner != nil, engine.NewWorld(c).Fits(j, 0), "%v %s", free, request)
		}
	}
}
