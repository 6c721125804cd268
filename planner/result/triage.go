package result

// Standing is the total of a triage that a job counts in.
type Standing string

// The standings, in the order that a triage lists them.
const (
	NeverStarts Standing = "never"        // its outlook is never, or it would be rejected
	NeedsPerson Standing = "needs-action" // its outlook is needs-action or closed-hosts
	Waiting     Standing = "waits"
	Undecided   Standing = "unknown" // the paste does not settle it
	HasRoom     Standing = "fits"
	Unreadable  Standing = "invalid"
)

// Triage judges every pending job alone. It is no forecast: two jobs that each fit may not fit together.
type Triage struct {
	Version int    `json:"version"`
	Summary string `json:"summary"`
	// User and Queue are set where the triage tells only of the jobs of that user, or in that queue.
	User  string `json:"user,omitempty"`
	Queue string `json:"queue,omitempty"`
	// Missing says why the jobs may not be all that pend, and Unchecked what no job could be checked against.
	Missing   []string `json:"missing,omitempty"`
	Unchecked []string `json:"unchecked,omitempty"`
	// Totals has the standings that some job is in.
	Totals []Total `json:"totals"`
	// Changes words those of the input, and Effect tells what they do.
	Changes []string `json:"changes,omitempty"`
	Effect  *Effect  `json:"effect,omitempty"`
	// Maintenance has an entry for each change that closes hosts.
	Maintenance []Closure `json:"maintenance,omitempty"`
	// Now is as in a Result. TimeText says how many jobs have a time, and what is missing for the others.
	// Both are absent unless times were asked for, as is Moves, which also needs changes.
	Now      string `json:"now,omitempty"`
	TimeText string `json:"time_text,omitempty"`
	Moves    *Moves `json:"moves,omitempty"`
	// Jobs are in the order pasted. There are none when the input is invalid.
	Jobs []TriageJob `json:"jobs"`
	// Groups put together the jobs that one cause holds, those that will never start first.
	Groups []TriageGroup `json:"groups"`
	// ReplyClosing ends each reply, as in a Result's.
	ReplyClosing []string          `json:"reply_closing,omitempty"`
	Settings     map[string]string `json:"settings"`
	Diagnostics  []Diagnostic      `json:"diagnostics"`
}

// Total counts the jobs in one standing. Text follows the number, as in "will never start".
type Total struct {
	Standing Standing `json:"standing"`
	Jobs     int      `json:"jobs"`
	Text     string   `json:"text"`
	// Guessed counts those of the jobs that have an Unless.
	Guessed int `json:"guessed,omitempty"`
	// Before is the count without the changes.
	Before *int `json:"before,omitempty"`
}

// Effect counts the jobs that changes give room, take it from, and leave no way ever to start.
type Effect struct {
	GainRoom int `json:"gain_room"`
	LoseRoom int `json:"lose_room"`
	// BecomeNever and LeaveNever count the jobs that join and leave the total of those that will never start.
	BecomeNever int `json:"become_never"`
	LeaveNever  int `json:"leave_never"`
	// NeedClosedHosts counts those that now fit only if a closed host comes back.
	NeedClosedHosts int `json:"need_closed_hosts"`
	// NoLonger counts those that now never start or need a closed host, and of which neither was true before.
	NoLonger int    `json:"no_longer"`
	Text     string `json:"text"`
}

// Moves counts the jobs whose start the changes move. One that gains a time is sooner, and one that loses it later.
type Moves struct {
	Sooner int    `json:"sooner"`
	Later  int    `json:"later"`
	Text   string `json:"text"`
	// Largest has the ten that move furthest.
	Largest []Move `json:"largest,omitempty"`
}

// Move is how far one job's start moves. Text follows its id: "starts about 14:20, in 3 h, which is 2 h later".
type Move struct {
	ID   string `json:"id"`
	User string `json:"user"`
	Text string `json:"text"`
	// By is in seconds, and negative for a sooner start. It is absent for a job that gains or loses its time.
	By *int64 `json:"by,omitempty"`
}

// Closure is what a close of some hosts means for the jobs that run on them now.
type Closure struct {
	// Names is the hosts as the change names them. Text names no job, so that it can go to any user.
	Names string `json:"names"`
	Text  string `json:"text"`
	// EmptyAt is when the last of those jobs ends, in seconds from now. It is absent where that is not known.
	EmptyAt *int64 `json:"empty_at,omitempty"`
	// Jobs would still run there when the closure begins, or have no known end. The last to end is first.
	Jobs []HitJob `json:"jobs"`
}

// HitJob is a running job that a closure finds on its hosts. Text follows its id, and End is absent if not known.
type HitJob struct {
	ID    string `json:"id"`
	User  string `json:"user"`
	Queue string `json:"queue"`
	Text  string `json:"text"`
	End   *int64 `json:"end,omitempty"`
}

// TriageJob is one job. Its verdict, reason and outlook are those that a plan for its id gives.
type TriageJob struct {
	// ID is the cluster's, or for a submission its place, as in #2.
	ID    string `json:"id"`
	User  string `json:"user"`
	Queue string `json:"queue"`
	Name  string `json:"name"`
	// Min and Max are 0 where the paste lacks the request.
	Min int `json:"min"`
	Max int `json:"max"`
	// Slots is the least that it asks for, where that is known.
	Slots int `json:"slots,omitempty"`
	Judged
	// Timing is there when times were asked for. That of a typed array is its first element's.
	Timing
	// Also and Agreement are as in a Result. A reason here has no position: the job has, by Input and Line.
	Also      []Reason  `json:"also,omitempty"`
	Agreement Agreement `json:"agreement,omitempty"`
	Unchecked []string  `json:"unchecked,omitempty"`
	// Group is its index in the groups.
	Group int    `json:"group"`
	Input string `json:"input"`
	Line  int    `json:"line"`
	// Before is the job without the changes, and BeforeStart its start then.
	Before      *Judged `json:"before,omitempty"`
	BeforeStart *int64  `json:"before_start,omitempty"`
}

// Judged is what is found of a job. Of one that is rejected or cannot be read, Reason is the first error.
type Judged struct {
	Standing Standing `json:"standing"`
	Verdict  Verdict  `json:"verdict"`
	Outlook  Outlook  `json:"outlook,omitempty"`
	Reason   *Reason  `json:"reason,omitempty"`
	// Unless is as in a Result.
	Unless *Dependence `json:"unless,omitempty"`
}

// TriageGroup is the jobs that one cause holds: one limit, one queue, or one kind of request.
type TriageGroup struct {
	Standing Standing `json:"standing"`
	Verdict  Verdict  `json:"verdict"`
	Outlook  Outlook  `json:"outlook,omitempty"`
	Code     string   `json:"code"`
	Text     string   `json:"text"`
	// Unless is that of its first job. All its jobs have the same setting and value there.
	Unless *Dependence `json:"unless,omitempty"`
	// Jobs holds ids. Slots adds up the least that each asks for, where that is known.
	Jobs  []string `json:"jobs"`
	Users []string `json:"users"`
	Slots int      `json:"slots"`
}

// JobChoice is one of several jobs that a paste holds, for a user to pick from.
type JobChoice struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	User string `json:"user,omitempty"`
}
