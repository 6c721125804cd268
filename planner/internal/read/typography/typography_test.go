package typography

import (
	"testing"

	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/stretchr/testify/assert"
)

func TestRepairKeepsThePlaces(t *testing.T) {
	const damaged = "–R “a&amp;gt;b”\u200B"
	text, repairs := Repair(source.Verbatim(source.Job, 0, damaged))
	assert.Equal(t, `-R "a>b"`, text.Value)
	assert.Len(t, repairs, 5)
	at := text.Range(5, 6)
	assert.Equal(t, "&amp;gt;", damaged[at.Start:at.End])
}
