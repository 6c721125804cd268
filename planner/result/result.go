// Package result holds the planner's answers. Its JSON form is what the command
// line, the HTTP API and the playground all give. Fields and codes may be added
// in later releases; none is removed or renamed.
package result

// Verdict is the outcome of planning one job.
type Verdict string

// The verdicts.
const (
	Fits     Verdict = "fits"     // a placement exists now
	Pends    Verdict = "pends"    // valid, but it cannot be placed now
	Rejected Verdict = "rejected" // the scheduler would refuse it
	Accepted Verdict = "accepted" // valid, and no hosts were given
	Invalid  Verdict = "invalid"  // the input cannot be read
)

// GPUSharing is in Unchecked when the placement takes a busy GPU, and nothing shows whether that can be shared.
const GPUSharing = "gpu sharing"

// Result is the whole answer for one job.
type Result struct {
	Version int     `json:"version"`
	Verdict Verdict `json:"verdict"`
	Summary string  `json:"summary"`
	// Brief is the rest of the short answer. It and Reply are absent for an input that cannot be read.
	Brief   *Brief  `json:"brief,omitempty"`
	Reply   *Reply  `json:"reply,omitempty"`
	Request Request `json:"request"`
	// Ending is set for a job that has finished.
	Ending *Ending `json:"ending,omitempty"`
	// Changes words those of the input.
	Changes []string `json:"changes,omitempty"`

	// Allowed depends on the request and the policy, never on free capacity.
	Allowed   []Run  `json:"allowed,omitempty"`
	Tasks     int    `json:"tasks,omitempty"`
	Placement []Part `json:"placement,omitempty"`
	// Plans are for Tasks, or else for the smallest allowed count.
	Plans []Plan `json:"plans,omitempty"`

	// Refusal is set when the input has the cluster's own refusal.
	Refusal *Refusal `json:"refusal,omitempty"`

	Reason *Reason `json:"reason,omitempty"`
	// Also lists every other cause that would hold the job by itself.
	Also        []Reason `json:"also,omitempty"`
	Groups      []Group  `json:"groups,omitempty"`
	Clauses     []Clause `json:"clauses,omitempty"`
	Outlook     Outlook  `json:"outlook,omitempty"`
	OutlookText string   `json:"outlook_text,omitempty"`
	// Unless is set on a never that rests on a guess: it is the value of unit or reserve that would overturn it.
	Unless *Dependence `json:"unless,omitempty"`
	Timing
	Wait

	// Reported holds the pend reasons that the cluster itself printed in the paste.
	Reported []string `json:"reported,omitempty"`
	// ClusterReasons explains those, and Agreement says how ours stand to them.
	ClusterReasons []ClusterReason `json:"cluster_reasons,omitempty"`
	Agreement      Agreement       `json:"agreement,omitempty"`
	AgreementText  string          `json:"agreement_text,omitempty"`
	Room           *Room           `json:"room,omitempty"`
	Next           []Command       `json:"next,omitempty"`
	// Alternatives tells why each alternative that did not win lost.
	Alternatives []Alternative `json:"alternatives,omitempty"`

	Fixes []Fix `json:"fixes,omitempty"`
	// LaterFixes do not make it start now, but sooner. For a job that never starts, they make it start at all.
	LaterFixes []Fix        `json:"later_fixes,omitempty"`
	FreeUp     []Release    `json:"free_up,omitempty"`
	FreeUpText string       `json:"free_up_text,omitempty"`
	Depends    []Dependence `json:"depends,omitempty"`
	Projects   []Project    `json:"projects,omitempty"`
	// Limits are those that the job counts against, but for the projects': those that bind come first.
	Limits []Limit `json:"limits,omitempty"`

	Unchecked []string `json:"unchecked,omitempty"`
	// UncheckedText says the same in plain words, each a phrase that can follow "We could not check".
	UncheckedText []string     `json:"unchecked_text,omitempty"`
	Diagnostics   []Diagnostic `json:"diagnostics"`
	Trace         []Step       `json:"trace,omitempty"`
}

// Request is the job as the planner understood it.
type Request struct {
	// Min and Max are the task counts as written.
	Min int `json:"min"`
	Max int `json:"max"`
	// Resreq is the effective request in canonical form; Sections takes it apart.
	Resreq   string    `json:"resreq"`
	Sections []Section `json:"sections,omitempty"`
	// Reading is the request in plain English.
	Reading  string            `json:"reading,omitempty"`
	Queue    string            `json:"queue,omitempty"`
	Project  string            `json:"project,omitempty"`
	Settings map[string]string `json:"settings"`
	User     string            `json:"user,omitempty"`
	// JobID and Status are set for a job that the cluster lists. Status is LSF's word, such as PEND.
	JobID  string `json:"job_id,omitempty"`
	Status string `json:"status,omitempty"`
	// Waiting is set when that status is one of a job that has not started.
	Waiting bool `json:"waiting,omitempty"`
	// Running is set for a job that is on its hosts, even if suspended. The verdict is then that of a new submission.
	Running bool `json:"running,omitempty"`
}

// Section is one section of the effective request, and the levels that gave it:
// "job", "application", "queue", "setting", or "site" for what the cluster shows as added.
type Section struct {
	Text   string   `json:"text"`
	Levels []string `json:"levels"`
}

// Run is the counts From, From+Step, … up to To.
type Run struct {
	From int `json:"from"`
	To   int `json:"to"`
	Step int `json:"step"`
}

// Part is the tasks that one host takes.
type Part struct {
	Host  string `json:"host"`
	Tasks int    `json:"tasks"`
}

// Plan is one heuristic's attempt. Shape lists its parts, largest first.
type Plan struct {
	Heuristic string `json:"heuristic"`
	Shape     []int  `json:"shape"`
	Fits      bool   `json:"fits"`
	Chosen    bool   `json:"chosen"`
	// Missed marks a plan that fits, but whose heuristic the settings leave out.
	Missed    bool   `json:"missed,omitempty"`
	Placement []Part `json:"placement,omitempty"`
	Text      string `json:"text"`
}

// Step is one line of the decision trace. Plan counts from 1, and is 0 on a
// line that belongs to no plan.
type Step struct {
	Text string `json:"text"`
	Plan int    `json:"plan,omitempty"`
	Host string `json:"host,omitempty"`
}

// Project is one node of the project tree, parents first.
type Project struct {
	Path        string `json:"path"`
	Description string `json:"description,omitempty"`
	Depth       int    `json:"depth"`
	// Current marks the job's own project.
	Current bool    `json:"current,omitempty"`
	Limits  []Limit `json:"limits,omitempty"`
}

// Limit is the use of one resource against one limit. Sizes are in MB.
type Limit struct {
	Name     string  `json:"name"`
	Code     string  `json:"code"`
	Resource string  `json:"resource"`
	Amount   float64 `json:"amount"`
	Held     float64 `json:"held"`
	Text     string  `json:"text"`
	// Asked is what the job would add. Binds is set when that is more than is left.
	Asked float64 `json:"asked,omitempty"`
	Binds bool    `json:"binds,omitempty"`
	// AskedText says that in words.
	AskedText string `json:"asked_text,omitempty"`
	// AtLeast is set when more may be held than the paste shows.
	AtLeast bool `json:"at_least,omitempty"`
	// Host is the host that the numbers are for, under a limit on each host.
	Host string `json:"host,omitempty"`
}
