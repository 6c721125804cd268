package result

// Severity grades a Diagnostic.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Reader is whom a Diagnostic is for.
type Reader string

// The readers.
const (
	Owner    Reader = "owner"    // whoever submits the job
	Engineer Reader = "engineer" // whoever answers them
	Reading  Reader = "reading"  // whoever pasted: it tells how the input was read
)

// Position is a range of one input text, as it was pasted. Lines and columns
// count from 1, in code points, and the end is exclusive. Line is 0 when there
// is no place to point at.
type Position struct {
	// Input is "job", "hosts", "policy", "workload", "changes", "settings", or "cluster" for a cluster file.
	Input     string `json:"input,omitempty"`
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	EndLine   int    `json:"end_line,omitempty"`
	EndColumn int    `json:"end_column,omitempty"`
}

// Diagnostic is a remark on the input.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Code     string   `json:"code"`
	Reader   Reader   `json:"reader"`
	Position
	Message string `json:"message"`
	// Reply stands for Message in a reply, where that may quote a command or a path.
	Reply string `json:"reply,omitempty"`
	// Replacement, when set, mends the fault if put in place of the range.
	Replacement *string `json:"replacement,omitempty"`
}
