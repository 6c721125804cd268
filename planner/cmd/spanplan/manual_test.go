package main

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var updatesManual = flag.Bool("update", false, "rewrite the answers of why that the manual shows")

// shownAnswer is a fenced block that starts with a prompt and a why.
var shownAnswer = regexp.MustCompile("(?s)```\n\\$ spanplan (why[^\n]*)\n.*?```")

// The manual's answers are those of user ana on a recorded cluster.
func TestTheManualShowsWhatWhyPrints(t *testing.T) {
	t.Setenv("USER", "ana")
	for _, path := range []string{"../../../README.md", "../../../content/why-it-pends.md"} {
		page, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Regexp(t, shownAnswer, string(page))
		want := shownAnswer.ReplaceAllStringFunc(string(page), func(block string) string {
			args := shownAnswer.FindStringSubmatch(block)[1]
			_, answer, _ := apart("", append(strings.Fields(args), "--cluster", earlier)...)
			return "```\n$ spanplan " + args + "\n" + strings.ReplaceAll(answer, " --cluster "+earlier, "") + "```"
		})
		if *updatesManual {
			require.NoError(t, os.WriteFile(path, []byte(want), 0o644))
			continue
		}
		assert.Equal(t, want, string(page), "go test ./planner/cmd/spanplan -run Manual -update rewrites "+path)
	}
}
