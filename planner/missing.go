package planner

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/read"
)

// Missing says, in a clause each, which commands failed or were cut short, and whether many jobs are not listed.
// With any, that no job is found to be stuck proves nothing.
func (s *Snapshot) Missing() (missing []string) {
	for _, missed := range read.Failures(s.pasted) {
		missing = append(missing, read.FailureText(missed))
	}
	if s.pasted.IsCutCapture {
		missing = append(missing, explain.CaptureIsCut)
	}
	if pending, running := read.Unlisted(s.pasted, s.listed); pending.IsLarge() || running.IsLarge() {
		missing = append(missing, explain.UnlistedSlots(pending.Unlisted, running.Unlisted, s.policy.HidesJobs))
	}
	return missing
}

// missingJobs says, in a clause each, why the jobs that are listed may not be all.
func (s *Snapshot) missingJobs() (missing []string) {
	for _, missed := range read.Failures(s.pasted) {
		if read.IsOfJobs(missed) {
			missing = append(missing, read.FailureText(missed))
		}
	}
	if s.pasted.IsCutCapture {
		missing = append(missing, explain.CaptureIsCut)
	}
	if pending, running := read.Unlisted(s.pasted, s.listed); pending.Unlisted+running.Unlisted > 0 {
		missing = append(missing, explain.UnlistedSlots(pending.Unlisted, running.Unlisted, s.policy.HidesJobs))
	}
	return slices.Compact(missing)
}
