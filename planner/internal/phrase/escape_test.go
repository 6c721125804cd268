package phrase_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/spanplan/spanplan/planner/internal/phrase"
)

func TestEscapedJSONHasTheSameValueHoweverItIsCut(t *testing.T) {
	characters := rapid.RuneFrom([]rune("a\\\"\n\x1b\x7f\u0085\u009b\u061c\u200f\u2028\u202e\u2069é😀\ufffd"))
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(characters).Draw(t, "text")
		encoded, err := json.Marshal(text)
		require.NoError(t, err)
		var out bytes.Buffer
		escaping := phrase.EscapingJSON(&out)
		for piece := range slices.Chunk(encoded, rapid.IntRange(1, 20).Draw(t, "size")) {
			n, err := escaping.Write(piece)
			require.NoError(t, err)
			require.Len(t, piece, n)
		}
		require.False(t, strings.ContainsFunc(out.String(), phrase.IsUnprintable))
		var decoded string
		require.NoError(t, json.Unmarshal(out.Bytes(), &decoded))
		require.Equal(t, text, decoded)
	})
}
