package place

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func listed(counts Counts) (all []int) {
	for i := range counts.Len() {
		all = append(all, counts.At(i))
	}
	return all
}

func anyPart(int, int, bool) bool { return true }

func TestAllowed(t *testing.T) {
	for name, c := range map[string]struct {
		layout Layout
		want   []int
	}{
		"ptile takes the maximum too": {Layout{Ptile: 4}, []int{4, 8, 12, 14}},
		"block does not":              {Layout{Block: 4}, []int{4, 8, 12}},
		"a host limit caps ptile":     {Layout{Ptile: 4, MaxHosts: 2}, []int{4, 8}},
		"a host minimum raises it":    {Layout{Ptile: 4, MinHosts: 3}, []int{12, 14}},
		"a capped stripe":             {Layout{Stripe: true, StripeCap: 2, MaxHosts: 2}, []int{1, 2, 3, 4}},
		"a minimum above the limit":   {Layout{MinHosts: 3, MaxHosts: 2}, nil},
	} {
		assert.Equal(t, c.want, listed(Allowed(1, 14, c.layout, false)), name)
	}
	assert.Equal(t, []int{3, 4, 5}, listed(Allowed(3, 5, Layout{Ptile: 4}, true)))
}

func TestCountsKeepTheirSteps(t *testing.T) {
	counts := Allowed(1, 14, Layout{Ptile: 4}, false)
	assert.Equal(t, []int{4, 8}, listed(counts.UpTo(11)))
	assert.Equal(t, []int{5, 9, 13, 15}, listed(counts.Plus(1)))
}

func TestEachHeuristicSplitsInItsOwnWay(t *testing.T) {
	fits := []int32{4, 8, 3, 2}
	for _, c := range []struct {
		heuristic string
		layout    Layout
		want      []Part
	}{
		{MinHosts, Layout{}, []Part{{1, 8}, {0, 2}}},
		{Balanced, Layout{}, []Part{{1, 6}, {0, 4}}},
		{BestFit, Layout{}, []Part{{1, 8}, {3, 2}}},
		{Even, Layout{}, []Part{{0, 4}, {1, 3}, {2, 3}}},
		{InOrder, Layout{}, []Part{{0, 4}, {1, 6}}},
		{Ptile, Layout{Ptile: 4}, []Part{{0, 4}, {1, 4}, {2, 2}}},
		{Ptile, Layout{Ptile: 4, FullLast: true}, nil},
		{Stripe, Layout{Stripe: true}, []Part{{0, 3}, {1, 3}, {2, 2}, {3, 2}}},
		{MinHosts, Layout{MinHosts: 3}, []Part{{1, 8}, {0, 1}, {2, 1}}},
		{MinHosts, Layout{Block: 5}, nil},
	} {
		capacities := NewCapacities(fits, nil, c.layout)
		assert.Equal(t, c.want, capacities.Plan(c.heuristic, 10, anyPart).Parts, "%s %+v", c.heuristic, c.layout)
		assert.Equal(t, c.want != nil, capacities.Fits(10, []string{c.heuristic}))
	}
}

func TestTheFirstHostIsOneThatMayLead(t *testing.T) {
	plan := NewCapacities([]int32{8, 2}, []bool{false, true}, Layout{}).Plan(MinHosts, 6, anyPart)
	assert.Equal(t, []Part{{1, 2}, {0, 4}}, plan.Parts)
	assert.Zero(t, NewCapacities([]int32{8}, []bool{false}, Layout{}).Total())
}

func TestAWalkThatIsTooLongKeepsItsShape(t *testing.T) {
	plan := NewCapacities([]int32{2, 4, 4, 8}, nil, Layout{MaxHosts: 2}).Plan(InOrder, 10, anyPart)
	assert.Equal(t, Plan{Heuristic: InOrder, Shape: []int{4, 4, 2}, Most: 3}, plan)
}

func TestLargestAsksForTheEndsFirst(t *testing.T) {
	layout := Layout{Ptile: 4}
	tasks, probes := NewCapacities([]int32{9, 7, 3}, nil, layout).Largest(Allowed(1, 99, layout, false), nil)
	assert.Equal(t, 8, tasks)
	assert.Equal(t, []Probe{{4, true}, {16, false}, {8, true}, {12, false}}, probes)
}

func TestBySizeIsAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, bound := range []int32{4, 300, 1 << 30} {
		var fits, want []int32
		for host := range int32(500) {
			fits = append(fits, random.Int32N(bound))
			if fits[host] > 0 {
				want = append(want, host)
			}
		}
		slices.SortStableFunc(want, func(a, b int32) int { return cmp.Compare(fits[b], fits[a]) })
		require.Equal(t, want, BySize(fits))
	}
}

func TestCheapestFreesTheFewestSlots(t *testing.T) {
	busy := []Offer{{Slots: 1, Now: 1, Most: 8}, {Slots: 3, Now: 3, Most: 4}, {Slots: 2, Now: 2, Most: 8}}
	assert.Equal(t, []Part{{2, 7}}, Cheapest(busy, 7, 1, Layout{MaxHosts: 1}, -1))
	assert.Equal(t, []Part{{0, 7}}, Cheapest(busy, 7, 1, Layout{MaxHosts: 1}, 0), "the lead must be used")
	assert.Equal(t, []Part{{1, 4}, {2, 3}}, Cheapest(busy, 7, 1, Layout{MaxHosts: 2}, -1))
	assert.Equal(t, []Part{{1, 4}, {2, 2}}, Cheapest(busy, 6, 1, Layout{Ptile: 4}, -1))
	assert.Equal(t, []Part{{0, 2}, {1, 3}, {2, 2}}, Cheapest(busy, 7, 1, Layout{}, -1))
	assert.Nil(t, Cheapest(busy, 21, 1, Layout{}, -1))
}

func TestCheapestAmongManyHosts(t *testing.T) {
	tolled := slices.Repeat([]Offer{{Slots: 4, Most: 4, Toll: 3}}, 200)
	tolled[150].Toll = 1
	assert.Equal(t, []Part{{150, 4}}, Cheapest(tolled, 4, 1, Layout{}, -1))

	small := slices.Repeat([]Offer{{Slots: 2, Now: 2, Most: 2}}, 200)
	small[150] = Offer{Most: 8}
	assert.Equal(t, []Part{{150, 7}, {0, 2}}, Cheapest(small, 9, 1, Layout{MaxHosts: 2}, -1))
}

func TestSubsets(t *testing.T) {
	var seen [][]int
	visit := func(set []int) { seen = append(seen, slices.Clone(set)) }
	assert.False(t, Subsets([]int{5, 6, 7}, 2, 2, visit))
	assert.True(t, Subsets([]int{5, 6, 7}, 2, 3, visit))
	assert.Equal(t, [][]int{{5, 6}, {5, 7}, {6, 7}}, seen)
}
