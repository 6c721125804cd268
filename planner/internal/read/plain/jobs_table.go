package plain

import (
	"io"
	"strconv"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/table"
)

// WriteJobs writes the jobs of a table that a person made, without the columns that are not read,
// which may hold anything.
func WriteJobs(to io.Writer, jobs []*job.Record) {
	out := table.NewCSV(to)
	out.Row("job", "user", "stat", "project", "queue", "application", "hosts", "time_left", "mem", "gpus")
	for _, j := range jobs {
		timeLeft := ""
		if j.TimeLeft != nil {
			timeLeft = strconv.FormatInt(int64(*j.TimeLeft), 10) + "s"
		}
		out.Row(j.ID, j.User, string(j.Status), j.Option("-P"), j.Option("-q"), j.Option("-app"), j.Hosts, timeLeft,
			perTaskText(j, "mem"), perTaskText(j, "gpus"))
	}
}

func perTaskText(j *job.Record, resource string) string {
	each, given := j.PerTask[resource]
	if !given {
		return ""
	}
	return table.AmountText(each, resource == "mem")
}
