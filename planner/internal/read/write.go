package read

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Renaming replaces the names in what is written.
type Renaming = paste.Renaming

// Writer is what is written anew, and how.
type Writer = paste.Writer

// Write writes the part of a site that belongs in one text, from what was read.
// Prompts, and all else that was passed over, are not in it.
func Write(w *Writer, input source.Input) string {
	w.Reset()
	for _, format := range formats {
		if format.WrittenTo == input {
			format.Write(w)
		}
	}
	return w.String()
}

// WriteJob writes one listed job, with another command.
func WriteJob(listed *paste.Job, command string, rename Renaming) string {
	w := Writer{Rename: rename}
	lsfout.WriteJob(&w, listed, command)
	return strings.TrimSpace(w.String())
}
