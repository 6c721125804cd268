package read

import (
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file has what a capture needs to know of formats.

// CaptureLine prints all that the planner can use, for a person to paste. A capture has cheaper forms of some.
const CaptureLine = "date; lsid; bhosts -X -w; lshosts -w; lsload -l; bhosts -X -l; bhosts -s; bhosts -gpu; " +
	"bmgroup -w; bmgroup -cu; brsvs -w; bqueues -r; bapp -l; bugroup -w; busers -w all; bjgroup; " +
	"blimits -c; blimits -w; bparams -a; bjobs -u all -X -w"

// Output reads exactly what one command printed.
func Output(command, output string) *Text { return splitter.ReadOutput(command, output) }

// Failed stands for a command that printed nothing of use.
func Failed(command string, failure paste.Failure) *Text { return splitter.Failed(command, failure) }

// Awaited lists the ids that the submissions of a job text, and some listed jobs, depend on.
func Awaited(jobText string, listed []*job.Record) []string {
	text := Read(source.Job, source.Decode(jobText), source.Bounds{})
	return submit.Awaited(submit.Pasted{Text: text.Value, Output: text.Output}, listed)
}
