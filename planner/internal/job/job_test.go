package job

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGapsKeepOrderAndTellKindsApart(t *testing.T) {
	first := Gaps{}.With(NotInTable, "share", "mem")
	both := first.With(PercentShare, "share").With(NotInTable, "mem")
	assert.Equal(t, Gaps{{Kind: NotInTable, Name: "share"}, {Kind: NotInTable, Name: "mem"}, {Kind: PercentShare, Name: "share"}}, both)
	assert.Len(t, first, 2)
}

func TestArrayElements(t *testing.T) {
	array := Array{Runs: []IndexRun{{1, 6, 2}, {15, 15, 0}}}
	assert.Equal(t, []int{1, 3, 5, 15}, array.Indices())
	assert.Equal(t, 4, array.Size())
}

func TestOptionValues(t *testing.T) {
	assert.Equal(t, "4", Counts(4, 4))
	assert.Equal(t, "4,16", Counts(4, 16))
	assert.Equal(t, "26:05", Minutes(26*3600+5*60+59))
}
