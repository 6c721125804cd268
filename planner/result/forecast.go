package result

// Forecast estimates when each of several jobs would start. Times are in
// seconds from now.
type Forecast struct {
	Version int    `json:"version"`
	Summary string `json:"summary"`
	// Now is as in a Result.
	Now string `json:"now,omitempty"`
	// Reached is where the forecast stopped, if it did so at its limit of work.
	Reached *int64 `json:"reached,omitempty"`
	// Changes words those of the input.
	Changes []string `json:"changes,omitempty"`
	// Jobs are in submission order. There are none when the input is invalid.
	Jobs []ForecastJob `json:"jobs"`
	// Running are the jobs of the workload.
	Running []RunningJob `json:"running,omitempty"`
	// Holes describes the room that the first cycle leaves for a wide job.
	Holes       string            `json:"holes,omitempty"`
	Assumptions []string          `json:"assumptions,omitempty"`
	Settings    map[string]string `json:"settings"`
	Unchecked   []string          `json:"unchecked,omitempty"`
	Diagnostics []Diagnostic      `json:"diagnostics"`
}

// ForecastJob is one job, or one element of an array. Verdict and Reason are
// those of the first cycle.
type ForecastJob struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	Timing
	// End is absent for a job that never ends. Never is set on one that cannot start at all.
	End   *int64 `json:"end,omitempty"`
	Never bool   `json:"never,omitempty"`
	Tasks int    `json:"tasks,omitempty"`
	// Hosts counts the parts of the placement, which is absent past the limit on the answer's size.
	Hosts     int    `json:"hosts,omitempty"`
	Placement []Part `json:"placement,omitempty"`
	Queue     string `json:"queue,omitempty"`
	// Booked marks a job that waited with a reservation.
	Booked     bool     `json:"booked,omitempty"`
	Backfilled bool     `json:"backfilled"`
	Reason     *Reason  `json:"reason,omitempty"`
	Text       string   `json:"text"`
	Advice     []Advice `json:"advice,omitempty"`
}

// Advice is a change that was simulated and starts the job sooner.
type Advice struct {
	Text  string `json:"text"`
	Start int64  `json:"start"`
	// Delays names the other jobs that would then start later.
	Delays []string `json:"delays,omitempty"`
	// Job is the whole job text with the change, where the user can make it there.
	Job string `json:"job,omitempty"`
}

// RunningJob is a job that holds hosts now. Its parts count slots.
type RunningJob struct {
	Name      string `json:"name"`
	End       *int64 `json:"end,omitempty"`
	Placement []Part `json:"placement"`
}
