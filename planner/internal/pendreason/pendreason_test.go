package pendreason

import (
	"strings"
	"testing"

	"github.com/spanplan/spanplan/planner/result"
	"github.com/stretchr/testify/assert"
)

func TestEverySpellingFindsItsEntry(t *testing.T) {
	for i := range Catalogue {
		entry := &Catalogue[i]
		assert.NotEmpty(t, entry.Meaning)
		needsWords := entry.Outlook == result.NeedsAction || entry.Outlook == result.Never
		assert.Equal(t, needsWords, entry.Action != "", entry.Spellings[0])
		for _, spelling := range entry.Spellings {
			for ending, hosts := range map[string]int{";": 0, ".": 0, ": 12 hosts;": 12, ": a, b;": 2, " (Limit Value: 3): 1 host;": 1} {
				reason, ok := Parse(" " + strings.ReplaceAll(spelling, "%s", "mem") + ending)
				assert.True(t, ok && reason.Entry == entry, spelling+ending)
				assert.Equal(t, hosts, reason.Hosts, spelling+ending)
			}
		}
	}
}

func TestDetails(t *testing.T) {
	reason, _ := Parse("Resource limit defined on queue has been reached (Resource: ngpus_physical, Limit Name: cap1, Limit Value: 64);")
	assert.Equal(t, []any{"gpus", "cap1", 64.0}, []any{reason.Resource, reason.LimitName, *reason.LimitValue})
	reason, _ = Parse("Resource (slot) limit defined cluster-wide has been reached;")
	assert.Equal(t, "slots", reason.Resource)
}

func TestASitesOwnWordsAreKeptWhole(t *testing.T) {
	reason, _ := Parse("Stopped by the portal: quota;")
	assert.Equal(t, Reason{Line: reason.Line, Sentence: "Stopped by the portal: quota"}, reason)
	_, ok := Parse("Candidate host pending reasons (0 of 4 hosts).")
	assert.False(t, ok)
}
