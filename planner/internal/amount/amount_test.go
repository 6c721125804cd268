package amount

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDecimalsDivideExactly(t *testing.T) {
	assert.Equal(t, 3, Scaled(0.3, One).Times(Scaled(0.1, One)))
	assert.Equal(t, 4, GB.Times(256*MB))
	assert.Equal(t, 3, (GB - KB).Times(256*MB))
}

func TestHoldsStaysWithinTheTaskCounts(t *testing.T) {
	assert.Equal(t, MaxTasks, Unbounded().Times(One))
	assert.Equal(t, MaxTasks, Unknown().Times(One))
	assert.Equal(t, MaxTasks, Of(0).Times(0))
	assert.Equal(t, 0, Of(-3).Times(One))
}

func TestATinyAmountIsNotNothing(t *testing.T) {
	assert.Equal(t, Amount(1), Scaled(1e-12, One))
}

func TestOrReplacesOnlyTheUnknown(t *testing.T) {
	assert.Equal(t, GB, Unknown().Or(GB))
	assert.Equal(t, Of(0), Of(0).Or(GB))
}

func TestUnit(t *testing.T) {
	for suffix, want := range map[string]Amount{"k": KB, "MB": MB, "GiB": GB, "t": TB} {
		unit, ok := Unit(suffix)
		assert.True(t, ok, suffix)
		assert.Equal(t, want, unit, suffix)
	}
	for _, suffix := range []string{"", "B", "Gi", "GBs", "X"} {
		_, ok := Unit(suffix)
		assert.False(t, ok, suffix)
	}
}

func TestWordsForSizes(t *testing.T) {
	for _, c := range []struct {
		amount        Amount
		size, literal string
	}{
		{512 * KB, "512 KB", "512KB"},
		{1536 * MB, "1.5 GB", "1536MB"},
		{2 * GB, "2 GB", "2GB"},
		{36000 * MB, "36,000 MB", "35GB"},
		{1280 * GB, "1,280 GB", "1280GB"},
		{2 * TB, "2 TB", "2048GB"},
		{10*TB + 512*GB, "10.5 TB", "10752GB"},
	} {
		assert.Equal(t, c.size, c.amount.Size())
		assert.Equal(t, c.literal, c.amount.Literal())
	}
	assert.Equal(t, "1,280.25", Scaled(1280.25, One).String())
}
