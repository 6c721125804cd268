package read

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Renaming replaces the names in what is written.
type Renaming = paste.Renaming

// Write writes one text anew from what was read in it. Prompts, and all else that was passed over, are not in it.
// pasted is that text as it was read.
func Write(site *Site, input source.Input, pasted string, rename Renaming) string {
	w := &paste.Writer{Site: site, Input: input, Pasted: pasted, Rename: rename}
	if input != source.Policy {
		w.Cluster = site.Cluster
	}
	for _, format := range formats {
		if format.Write != nil && slices.Contains(format.In, input) {
			format.Write(w)
		}
	}
	return w.String()
}
