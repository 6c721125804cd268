package phrase

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNumbers(t *testing.T) {
	assert.Equal(t, "1,234,567", Number(1234567))
	assert.Equal(t, "-123", Number(-123))
	assert.Equal(t, "1 slot", Count(1, "slot"))
	assert.Equal(t, "0 slots", Count(0, "slot"))
}

func TestLists(t *testing.T) {
	assert.Equal(t, "a", List([]string{"a"}, "or"))
	assert.Equal(t, "a, b or c", List([]string{"a", "b", "c"}, "or"))
	assert.Equal(t, "a, b and c", Some([]string{"a", "b", "c"}, 2))
	assert.Equal(t, "a, b and 2 more", Some([]string{"a", "b", "c", "d"}, 2))
	assert.Equal(t, []string{"b", "a"}, Unique([]string{"b", "a", "b"}))
}

func TestClipCutsNoCharacterInHalf(t *testing.T) {
	start := strings.Repeat("a", 79)
	assert.Equal(t, start+"…", Clip(start+"éé"))
	assert.Equal(t, start+"a", Clip(start+"a"))
}

func TestNearest(t *testing.T) {
	known := []string{"hosts", "ptile", "x"}
	for typo, want := range map[string]string{"host": "hosts", "PTLIE": "ptile", "y": "", "memory": ""} {
		assert.Equal(t, want, Nearest(typo, known), typo)
	}
}

func TestShape(t *testing.T) {
	assert.Equal(t, "[4,4,4,4,4,2]", Shape([]int{4, 4, 4, 4, 4, 2}))
	assert.Equal(t, "[4×6,2]", Shape([]int{4, 4, 4, 4, 4, 4, 2}))
	assert.Equal(t, "[13,12,11,10,9,8,7,6,5,4,3,2,…]", Shape([]int{13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1}))
}
