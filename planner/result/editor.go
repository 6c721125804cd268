package result

// Assistance is what an editor needs to show and complete a job text.
type Assistance struct {
	Tokens []Token `json:"tokens"`
	// Completions may replace the range Completing, which is the word at the cursor.
	Completions []Completion `json:"completions"`
	Completing  Position     `json:"completing"`
	// Controls is nil when the text cannot be set by controls.
	Controls *Controls `json:"controls,omitempty"`
}

// Token is a stretch of the job text. Kind is "flag", "section", "option",
// "resource", "number", "string" or "operator".
type Token struct {
	Position
	Kind string `json:"kind"`
	// Help is a hover text, and Link the page of the manual that says more.
	Help string `json:"help,omitempty"`
	Link string `json:"link,omitempty"`
}

// Completion is one offer at the cursor.
type Completion struct {
	Text string `json:"text"`
	Kind string `json:"kind"`
	Help string `json:"help,omitempty"`
}

// Controls is a job's task count and span, for those who do not know the syntax.
type Controls struct {
	Min int `json:"min"`
	Max int `json:"max"`
	// Span is "none", "one-host", "ptile", "block", "stripe", or "other" for any
	// span that controls leave alone. Size is the value of ptile or block.
	Span string `json:"span"`
	Size int    `json:"size"`
}

// Exploration looks around one job: the hosts, its other counts, and other spans.
type Exploration struct {
	// Tasks is the count that Plans, Trace and Rows are for.
	Tasks  int          `json:"tasks"`
	Plans  []Plan       `json:"plans"`
	Trace  []Step       `json:"trace"`
	Rows   []HostRow    `json:"rows"`
	Counts []Count      `json:"counts"`
	Spans  []SpanOption `json:"spans"`
	// Why says why the count that was asked for does not fit now.
	Why string `json:"why,omitempty"`
}

// HostRow is hosts that are alike, as the job sees them. Amounts count slots,
// and are -1 when unknown.
type HostRow struct {
	Hosts []string `json:"hosts"`
	Total int      `json:"total"`
	Free  int      `json:"free"`
	Taken int      `json:"taken"`
	// Tasks is the tasks in the slots taken: fewer than those, where a task takes several.
	Tasks int `json:"tasks,omitempty"`
	// Code is a Group's code, and Text says what limits each of these hosts.
	Code string `json:"code"`
	Text string `json:"text"`
}

// Count is one allowed count. AfterGap is set when counts before it are left out.
type Count struct {
	Tasks    int  `json:"tasks"`
	Fits     bool `json:"fits"`
	AfterGap bool `json:"after_gap,omitempty"`
	// Alternative numbers, from 1, the alternative by which it fits, if that is not the answer's own.
	Alternative int `json:"alternative,omitempty"`
}

// SpanOption is the job under another span. Job is the whole text with that span.
type SpanOption struct {
	Span    string  `json:"span"`
	Current bool    `json:"current"`
	Verdict Verdict `json:"verdict"`
	Tasks   int     `json:"tasks"`
	Hosts   int     `json:"hosts"`
	Shape   string  `json:"shape"`
	Job     string  `json:"job"`
	// Layout is the kind of span, as in Controls. Why says why it is refused or does not fit now.
	Layout string `json:"layout"`
	Why    string `json:"why,omitempty"`
	// When is "never" for a span that cannot fit.
	Timing
}
