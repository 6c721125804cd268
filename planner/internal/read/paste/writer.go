package paste

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/read/renamer"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Writer is what a format needs to write its part of a site anew.
type Writer struct {
	strings.Builder
	Site *Site
	// Listed is the site's jobs, merged. Workload is those of them that run.
	Listed   []*Job
	Workload []cluster.RunningJob
	// Texts are those that the site was read from.
	Texts  *source.Texts
	Rename *renamer.Renamer
}

// Line writes some words as one line.
func (w *Writer) Line(words ...string) { w.WriteString(strings.Join(words, " ") + "\n") }
