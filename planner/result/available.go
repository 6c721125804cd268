package result

// Available is what one user can get in each queue.
type Available struct {
	Version int `json:"version"`
	// Summary is empty unless there is no queue to show, or a doubt that bears on every figure.
	Summary string `json:"summary,omitempty"`
	// Now is the time at the site, where that is known.
	Now    string           `json:"now,omitempty"`
	User   string           `json:"user,omitempty"`
	Queues []AvailableQueue `json:"queues"`
	// LeftOut lists the queues that would refuse the user, or the options that narrow the question.
	LeftOut []RefusingQueue `json:"left_out,omitempty"`
	// Options are those that narrow the question, as bsub takes them.
	Options string `json:"options,omitempty"`
	// Units states the site's unit, and its way of reserving memory.
	Units       string            `json:"units"`
	Settings    map[string]string `json:"settings"`
	Changes     []string          `json:"changes,omitempty"`
	Diagnostics []Diagnostic      `json:"diagnostics"`
}

// AvailableQueue is what one queue offers. Its Name is empty on a cluster without queues.
type AvailableQueue struct {
	Name string `json:"name"`
	// IsDefault marks the queue that takes the job as it was written.
	IsDefault bool `json:"is_default,omitempty"`
	// Now is what fits, and is not taken first by the backlog.
	// Ever is what is accepted, and not found to be impossible.
	Now  Sizes `json:"now"`
	Ever Sizes `json:"ever"`
	// Backfills marks a queue whose jobs may borrow reserved slots, while some slots are idle.
	// A short run limit may then start more now.
	Backfills bool `json:"backfills,omitempty"`
	// IfShort is the largest job of Waits that starts now only with a short run limit, at the longest such limit.
	IfShort *Size `json:"if_short,omitempty"`
	// Waits is a grid, row by row: each run limit, with each task count. It is empty where only sizes were asked for.
	Waits []Cell `json:"waits"`
	// UsualRunLimit is the row of Waits to show where there is room for only one, in seconds.
	UsualRunLimit int64 `json:"usual_run_limit,omitempty"`
}

// RefusingQueue is a queue that takes no such job.
type RefusingQueue struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Sizes is the largest job, in each of five ways. One that is zero or unknown is absent.
type Sizes struct {
	// Tasks is in any layout that the question allows.
	Tasks      *Size `json:"tasks,omitempty"`
	OneHost    *Size `json:"one_host,omitempty"`
	WholeHosts *Size `json:"whole_hosts,omitempty"`
	// Mem is for one task, in MB, and GPUs are on one host.
	Mem  *Size `json:"mem,omitempty"`
	GPUs *Size `json:"gpus,omitempty"`
}

// All lists the figures that are present.
func (s Sizes) All() (all []Size) {
	for _, size := range []*Size{s.Tasks, s.OneHost, s.WholeHosts, s.Mem, s.GPUs} {
		if size != nil {
			all = append(all, *size)
		}
	}
	return all
}

// Size is one figure, with the bsub line that asks for it.
type Size struct {
	Most int    `json:"most"`
	Job  string `json:"job"`
	// Text is as in "4 whole hosts of 64 slots".
	Text string `json:"text"`
}

// Cell is the wait of one job of a grid.
type Cell struct {
	Tasks int `json:"tasks"`
	// RunLimit is in seconds.
	RunLimit int64 `json:"run_limit"`
	Timing
	Prospect Prospect `json:"prospect"`
	// Label is the wait in a word or two, as in "now" or "40 min". Text is a whole sentence.
	Label      string `json:"label"`
	Text       string `json:"text"`
	Backfilled bool   `json:"backfilled,omitempty"`
	Job        string `json:"job"`
	// IsWritten marks the cell with the queue, the task count and the run limit of the job as it was written.
	IsWritten bool `json:"is_written,omitempty"`
}

// Prospect is what becomes of a cell's job.
type Prospect string

// The prospects.
const (
	StartsNow Prospect = "now"
	// StartsLater has no Start where the times of running jobs are not known.
	StartsLater Prospect = "later"
	// MayStart is a job of which we cannot tell whether waiting helps, or that needs someone to act.
	MayStart    Prospect = "unknown"
	CannotStart Prospect = "never"
	IsRefused   Prospect = "refused"
)
