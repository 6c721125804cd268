package result

// Timing is when a job would start, counting the backlog. Times are in seconds from now.
type Timing struct {
	// Start has every job run to its limit or its estimate. It is absent for a job without a time.
	Start *int64 `json:"start,omitempty"`
	// LikelyStart has each job run as long as its user's finished ones did. It is absent without such evidence.
	LikelyStart *int64 `json:"likely_start,omitempty"`
	// When says both in a few words, as in "about 14:20, in 2 h" or "between 13:10 and 14:20".
	When string `json:"when,omitempty"`
}

// Wait is what stands between a job and its start.
type Wait struct {
	// StartText says when it starts, or why there is no time and what would give one.
	StartText string `json:"start_text,omitempty"`
	// Ahead has the first 100 of the pending jobs that go first, and AheadCount counts them all.
	Ahead      []string `json:"ahead,omitempty"`
	AheadCount int      `json:"ahead_count,omitempty"`
	// WaitsFor has the jobs whose end gives it its place. WaitsForText names their users, so it is not for a reply.
	WaitsFor     []string `json:"waits_for,omitempty"`
	WaitsForText string   `json:"waits_for_text,omitempty"`
	// RankText says where the user stands in a fairshare queue, and why.
	RankText string `json:"rank_text,omitempty"`
	// TimeNotes say what the time rests on, and what it leaves out.
	TimeNotes []string `json:"time_notes,omitempty"`
	// Timeline has some of the jobs that it waits for, some of those ahead, and last the job itself.
	Timeline []Bar `json:"timeline,omitempty"`
	// Now is the site's time in RFC 3339, without an offset where that is not known.
	Now string `json:"now,omitempty"`
	// Waited is how long a listed job has pended.
	Waited *int64 `json:"waited,omitempty"`
	// PredictedStart is the cluster's own estimate, which is shown and never used.
	PredictedStart *int64 `json:"predicted_start,omitempty"`
}

// Role is what a Bar's job is to the one asked about.
type Role string

// The roles.
const (
	Awaited Role = "waits-for"
	IsAhead Role = "ahead"
	Own     Role = "own"
)

// Bar is one job's time on the hosts. Start is 0 for one that runs now, and End is absent where none is known.
type Bar struct {
	ID    string `json:"id"`
	Role  Role   `json:"role"`
	Start int64  `json:"start"`
	End   *int64 `json:"end,omitempty"`
	// Text is as in "runs until 14:20".
	Text string `json:"text"`
}
