package result

// Ending is how a finished job ended. The Summary then says that, and the Verdict and the rest of the Result are about
// the same job, submitted again.
type Ending struct {
	Succeeded bool `json:"succeeded,omitempty"`
	// Word is LSF's TERM_ word, as printed. Signal is a number or a name.
	Word     string `json:"word,omitempty"`
	ExitCode int    `json:"exit_code,omitempty"`
	Signal   string `json:"signal,omitempty"`
	// PeakMemory is in MB, and RunTime in seconds.
	PeakMemory float64 `json:"peak_memory,omitempty"`
	RunTime    int64   `json:"run_time,omitempty"`
	// Lines follow the Summary: what is known of the cause and of the need, and what to do.
	Lines []string `json:"lines,omitempty"`
	// Resubmissions were each planned, and have their bsub line in Command. Notes say what those lines leave out.
	Resubmissions []Fix    `json:"resubmissions,omitempty"`
	Notes         []string `json:"notes,omitempty"`
	// Unchanged says what would become of the same job now. It is absent where its request is not shown.
	Unchanged string `json:"unchanged,omitempty"`
}
