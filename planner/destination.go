package planner

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Destination tells which text of an Input a file belongs in, by what it holds: "job", "hosts", "policy" or "workload",
// or "" if nothing shows. withHosts is set for a job text that has its own hosts too.
func Destination(text string) (input string, withHosts bool) {
	asJob := read.Read(source.Job, text, source.Bounds{})
	site := read.Unjoined(asJob)
	jobs := submit.Read(submit.Pasted{Text: text, Output: asJob.Output}, nil)
	waiting := slices.DeleteFunc(slices.Clone(site.Jobs), func(listed *job.Record) bool {
		return !listed.Status.Waits()
	})
	isJob := jobs.AnyWritten() || (len(site.Jobs) == 1 && site.Jobs[0].HasRequest) || len(waiting) == 1
	switch {
	case isJob:
		return source.Job.String(), site.Hosts.HasHosts()
	case site.DescribesHosts():
		return source.Hosts.String(), false
	case len(waiting) > 0:
		return source.Job.String(), false
	case site.Jobs != nil:
		return source.Workload.String(), false
	case asJob.Output != nil:
		return source.Policy.String(), false
	case Load(Input{Hosts: text}).site.Cluster != nil:
		return source.Hosts.String(), false
	}
	return "", false
}
