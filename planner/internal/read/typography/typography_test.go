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

func TestAQuotedWordMayHoldANewline(t *testing.T) {
	for _, text := range []string{
		"bsub -J \"x\n\" -o \"9’\"",
		"bsub -J \"x\r\n\r\n–y\" -o \"9’\"",
		"[a@b ~]$ bsub -J'x\n“y”'z -o '9”'",
		"bsub -n 2 \\\r\n  a\"x\n\\\" –y\"z",
		"bsub -J \"x\\\n –y\"",
		"name='x\n –y'; bsub",
	} {
		_, repairs := RepairSyntax(source.Verbatim(source.Job, 0, text))
		assert.Empty(t, repairs, text)
	}
}

func TestAStrayQuoteEndsWithItsLine(t *testing.T) {
	for _, before := range []string{
		"It's pending, and I ran bsub -n 4, which isn't much", "the users' jobs", `a 5" disk`, `He said "look`,
		"# bsub isn't run", "bsub -n 2 # don't", "#BSUB -J 'x", "back in the '90s",
	} {
		repaired, _ := RepairSyntax(source.Verbatim(source.Job, 0, before+"\nbsub –n 4 -J 'a' -o \"b\""))
		assert.Equal(t, before+"\nbsub -n 4 -J 'a' -o \"b\"", repaired.Value)
	}
	repaired, _ := RepairSyntax(source.Verbatim(source.Job, 0, "bsub -J \"x\nbsub –n 4"))
	assert.Equal(t, "bsub -J \"x\nbsub -n 4", repaired.Value)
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
