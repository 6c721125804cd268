package read

import (
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Writer is what is written anew, and how.
type Writer = paste.Writer

// Write writes the part of a site that belongs in one text, from what was read.
// Prompts, and all else that was passed over, are not in it.
func Write(w *Writer, input source.Input) string {
	w.Reset()
	for _, format := range formats {
		if format.WrittenTo == input {
			// A prompt ends the output above it.
			before := w.Len()
			format.Write(w)
			if w.Len() > before {
				w.Line("$")
			}
		}
	}
	return w.String()
}
