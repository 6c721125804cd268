package explain

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner/internal/refusal"
)

func TestTheCatalogueHasTheWordsOfOurOwnRefusals(t *testing.T) {
	for code, words := range findings {
		if entry := refusal.Parse(words.lsf).Entry; words.lsf != "" && assert.NotNil(t, entry, words.lsf) {
			assert.Contains(t, entry.Explained, string(code))
		}
	}
}
