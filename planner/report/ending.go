package report

import (
	"github.com/spanplan/spanplan/planner/result"
)

// ending is what stands under the headline of a finished job.
func (p *page) ending(e *result.Ending) {
	if e == nil {
		return
	}
	for _, line := range e.Lines {
		p.line("%s", line)
	}
	p.fixes("To submit it again", e.Resubmissions, func(fix result.Fix) string { return fix.Command })
	for _, note := range e.Notes {
		p.line("%s", note)
	}
	if e.Unchanged != "" {
		p.blank()
		p.line("%s", e.Unchanged)
	}
}
