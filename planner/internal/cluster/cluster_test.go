package cluster

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner/internal/amount"
)

// column takes -1 for unknown.
func column(values ...int) []amount.Amount {
	amounts := make([]amount.Amount, len(values))
	for i, value := range values {
		amounts[i] = amount.Of(value)
		if value < 0 {
			amounts[i] = amount.Unknown()
		}
	}
	return amounts
}

func fourHosts() *Cluster {
	c := New([]string{"busy", "unsized", "closed", "down"})
	c.States = []State{Occupied, Open, Closed, Unavailable}
	c.Slots().Free = column(6, 3, -1, -1)
	c.Slots().Total = column(8, -1, 4, -1)
	c.Pools = []Pool{{Name: "lic", Free: amount.Of(1), Reserved: amount.Of(2)}, {Name: "lic", Hosts: []int32{2}}}
	return c
}

func TestAvailableFallsBackAndSaysSo(t *testing.T) {
	slots := fourHosts().Slots()
	for host, want := range []amount.Amount{amount.Of(6), amount.Of(3), amount.Of(4), amount.Unbounded()} {
		available, known := slots.Available(host)
		assert.Equal(t, want, available)
		assert.Equal(t, host < 2, known)
	}
}

func TestEachRecoveryGivesMoreBack(t *testing.T) {
	c := fourHosts()
	resources := []string{"slots"}

	idle, leftOut := c.Recovered(JobsEnd, resources)
	assert.Equal(t, []State{Open, Open, Closed, Unavailable}, idle.States)
	assert.Equal(t, column(8, 3, 4), idle.Slots().Free[:3])
	assert.Equal(t, amount.Of(3), idle.Pools[0].Free)
	assert.Empty(t, leftOut)

	idle, leftOut = c.Recovered(HostsReturn, resources)
	assert.Equal(t, []State{Open, Open, Open, Unavailable}, idle.States)
	assert.Equal(t, []int{3}, leftOut)

	idle, _ = c.Recovered(HostsReturn|NoBounds, resources)
	assert.Equal(t, amount.Unbounded(), idle.Slots().Free[1])
	assert.Equal(t, amount.Unbounded(), idle.Pools[0].Free)

	assert.Equal(t, amount.Of(6), c.Slots().Free[0], "the original is untouched")
	assert.Equal(t, amount.Of(1), c.Pools[0].Free)
}

func TestAnOccupiedHostOpensOnceAllItsSlotsAreBack(t *testing.T) {
	c := fourHosts()
	one := Release{Host: 0, Resource: "slots", Amount: amount.One}
	assert.Equal(t, Occupied, c.Released([]Release{one}).States[0])
	assert.Equal(t, Open, c.Released([]Release{one, one}).States[0])
	assert.Equal(t, Occupied, c.States[0], "the original is untouched")
	assert.Equal(t, amount.Of(6), c.Slots().Free[0])
}

func TestAHostsOwnPoolOutranksTheGeneralOne(t *testing.T) {
	assert.Equal(t, []int32{0, 0, 1, 0}, fourHosts().PoolOf("lic"))
	assert.Equal(t, []int32{-1, -1, -1, -1}, fourHosts().PoolOf("other"))
}

func TestFindTakesAShortNameOnlyIfItIsUnique(t *testing.T) {
	c := New([]string{"a.east", "a.west", "B.east"})
	host, found := c.Find("b")
	assert.True(t, found)
	assert.Equal(t, 2, host)
	_, found = c.Find("a")
	assert.False(t, found)
}

func TestRanges(t *testing.T) {
	assert.Equal(t, []string{"n09", "n10", "n7"}, Expand("n[09-10,7]"))
	assert.Equal(t, []string{"r1n1x", "r1n2x", "r2n1x", "r2n2x"}, Expand("r[1-2]n[1-2]x"))
	size, err := RangeSize("n[1-99999][1-99999][1-99999][1-99999]")
	assert.NoError(t, err)
	assert.Equal(t, MaxHosts+1, size)
	for _, pattern := range []string{"n[2-1]", "n[1-2", "n[a]", "n[]"} {
		_, err := RangeSize(pattern)
		assert.Error(t, err, pattern)
	}
}

func TestMembersFollowsGroupsThatHoldEachOther(t *testing.T) {
	c := New([]string{"n1", "n2", "n3"})
	c.Groups = map[string][]string{"outer": {"inner", "n3"}, "inner": {"outer", "n[1-2]"}}
	budget := 3
	hosts, known := c.Members("outer", &budget)
	assert.ElementsMatch(t, []int{0, 1, 2}, hosts)
	assert.True(t, known)

	_, known = c.Members("n[1-2]", &budget)
	assert.False(t, known, "the budget is spent")
}

func TestStateOf(t *testing.T) {
	for status, want := range map[string]State{"OK": Open, "closed_Full": Full, "closed_Excl": Occupied, "closed_Adm": Closed} {
		state, known := StateOf(status)
		assert.Equal(t, want, state, status)
		assert.True(t, known, status)
	}
	state, known := StateOf("draining")
	assert.Equal(t, Closed, state)
	assert.False(t, known)
}

func TestBooleans(t *testing.T) {
	c := New([]string{"a", "b"})
	lists := NewAttribute(2)
	lists.Codes[0] = lists.Code("ssd !big")
	c.Attributes[Booleans] = lists
	assert.Equal(t, []string{"big", "ssd"}, c.BooleanNames())
	assert.True(t, ListsBoolean("ssd !big", "BIG"))
	_, known := lists.At(1)
	assert.False(t, known)
}
