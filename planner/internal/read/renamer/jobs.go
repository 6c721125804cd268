package renamer

import (
	"strconv"
	"strings"
)

// Awaits tells of a job's name that some dependency tests. A * at its end matches any ending.
func (n *Renamer) Awaits(name string) {
	name, _, _ = strings.Cut(name, "[")
	if _, known := n.awaited[name]; !known && name != "" {
		n.awaited[name] = "job" + strconv.Itoa(len(n.awaited)+1)
	}
}

// JobName replaces a name without an index, or a pattern, so that each dependency matches the same jobs as before.
// It gives "" for a name that no dependency tests.
func (n *Renamer) JobName(name string) string {
	start, isPattern := strings.CutSuffix(name, "*")
	var renamed strings.Builder
	// The new name starts with a word for each pattern that matches it, the shortest first.
	const longest = 256
	for end := range min(len(start), longest) + 1 {
		if word := n.awaited[start[:end]+"*"]; word != "" {
			renamed.WriteString(word + "_")
		}
	}
	if isPattern {
		return renamed.String() + "*"
	}
	return renamed.String() + n.awaited[name]
}
