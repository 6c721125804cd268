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

func TestOnlySyntaxIsRepaired(t *testing.T) {
	for text, want := range map[string]string{
		"–n 4 -R‘span[hosts=1]’ -J “Bo’s – run”": `-n 4 -R'span[hosts=1]' -J "Bo’s - run"`,
		"-J 'Bo’s &amp; “my” run' –x":            "-J 'Bo’s &amp; “my” run' -x",
		"-J Bo’s 2019–20 5”\n–q “a”":             "-J Bo’s 2019–20 5”\n-q \"a\"",
		"#BSUB–R &quot;a&gt;b&quot;":             `#BSUB-R "a>b"`,
	} {
		repaired, _ := RepairSyntax(source.Verbatim(source.Job, 0, text))
		assert.Equal(t, want, repaired.Value)
	}
}
