package result

// Hosts is how the host text was read.
type Hosts struct {
	Hosts []Host `json:"hosts"`
	Pools []Pool `json:"pools,omitempty"`
	Table
	Diagnostics []Diagnostic `json:"diagnostics"`
}

// Table describes the host text as a whole.
type Table struct {
	Summary string `json:"summary"`
	// Cluster is the name that lsid printed, and Captured the time of a capture, in RFC 3339.
	Cluster  string `json:"cluster,omitempty"`
	Captured string `json:"captured,omitempty"`
	// Date is what the command date printed.
	Date string `json:"date,omitempty"`
	// Sources names each table found in the text, with its line and columns.
	Sources []string `json:"sources,omitempty"`
	// Blocks lists every block of every text, in order: what it was taken for, or that it was passed over.
	Blocks []Block `json:"blocks,omitempty"`
	// Missing names common facts that the text lacks, and Capture is the one
	// command line that prints them all.
	Missing []string `json:"missing,omitempty"`
	Capture string   `json:"capture,omitempty"`
	Partial bool     `json:"partial,omitempty"`
}

// Block is a run of pasted lines that belong together. Its position is that of its first line.
type Block struct {
	Position
	// Format names what it was read as, and is "" for a block that was passed over.
	Format string `json:"format,omitempty"`
	Text   string `json:"text"`
}

// Host is one host. Sizes are in MB, and an unknown amount is absent.
type Host struct {
	Name       string             `json:"name"`
	Status     string             `json:"status"`
	Usable     bool               `json:"usable"`
	Free       map[string]float64 `json:"free"`
	Total      map[string]float64 `json:"total"`
	Attributes map[string]string  `json:"attributes"`
}

// Pool is a resource that several hosts share. No Hosts means all of them.
type Pool struct {
	Name  string   `json:"name"`
	Free  float64  `json:"free"`
	Hosts []string `json:"hosts,omitempty"`
}

// HostSearch is the hosts that a name finds, each as one job sees it.
type HostSearch struct {
	Summary string         `json:"summary"`
	Hosts   []HostStanding `json:"hosts"`
}

// HostStanding is one host as a job sees it.
type HostStanding struct {
	Name string `json:"name"`
	// State is its status and what is free on it, in words.
	State string `json:"state"`
	// Room is the tasks that it could take, and Tasks those that it gets.
	Room  int `json:"room"`
	Tasks int `json:"tasks"`
	// Code is a Group's code. Text says why the host was or was not used. Both are empty without a job to plan.
	Code string `json:"code,omitempty"`
	Text string `json:"text,omitempty"`
}
