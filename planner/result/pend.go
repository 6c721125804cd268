package result

import (
	"encoding/json"
	"fmt"
)

// Outlook says whether waiting helps a job that pends.
type Outlook string

// The outlooks.
const (
	Waits       Outlook = "waits"        // it fits once running jobs end
	NeedsAction Outlook = "needs-action" // it starts only once a person does something
	ClosedHosts Outlook = "closed-hosts" // it also needs closed or unavailable hosts back
	Never       Outlook = "never"        // it cannot fit on these hosts, however idle
	Unknown     Outlook = "unknown"      // the input does not settle it
)

// Agreement says how our arithmetic stands to the reasons that the cluster printed.
type Agreement string

// The agreements.
const (
	Agrees  Agreement = "agrees"  // we find the cause that it names, or both blame the hosts
	Adds    Agreement = "adds"    // it names a cause that the paste cannot confirm
	Differs Agreement = "differs" // it blames the hosts, and we find room
)

// ClusterReason is one reason that the cluster printed, beside what it means.
type ClusterReason struct {
	// Text is the cluster's own line. Code is "reported", and Meaning empty, for one that we do not know.
	Text    string `json:"text"`
	Code    string `json:"code"`
	Meaning string `json:"meaning,omitempty"`
}

// Room is what the hosts alone would give a job that something else holds.
type Room struct {
	Tasks     int    `json:"tasks"`
	Placement []Part `json:"placement"`
}

// Command is a command to run next, with what it would show or do.
type Command struct {
	Command string `json:"command"`
	Text    string `json:"text"`
	// Acts is set on one that changes the job, and does not only show something.
	Acts bool `json:"acts,omitempty"`
	// Fix numbers, from 1, the fix that a change of the short answer stands for: in Fixes, and then on in LaterFixes.
	Fix int `json:"fix,omitempty"`
}

// Reason is one cause of a pend.
type Reason struct {
	Code     string `json:"code"`
	Text     string `json:"text"`
	Resource string `json:"resource,omitempty"`
	// Detail names who holds what a limit allows. It is no part of a reply.
	Detail string `json:"detail,omitempty"`
	// Reply stands for Text in a reply, where that speaks to the owner.
	Reply string `json:"reply,omitempty"`
	// LSF is what bjobs -p would print, where that is known.
	LSF string `json:"lsf,omitempty"`
	// Basis is "reported" for a cause that rests on the cluster's word alone.
	Basis string `json:"basis,omitempty"`
	// LimitName names a limit. Asked, Held and Limit are its numbers, where known; sizes are in MB.
	LimitName string   `json:"limit_name,omitempty"`
	Asked     *float64 `json:"asked,omitempty"`
	Held      *float64 `json:"held,omitempty"`
	Limit     *float64 `json:"limit,omitempty"`
	Position
}

// Group is the hosts that stand in the same way toward the job. Every host is
// in exactly one group; several groups may share a code.
type Group struct {
	Code       string      `json:"code"`
	Text       string      `json:"text"`
	LSF        string      `json:"lsf,omitempty"`
	Hosts      []string    `json:"hosts"`
	Shortfalls []Shortfall `json:"shortfalls,omitempty"`
	// Bears marks the groups that a cause of the pend is about.
	Bears bool `json:"bears,omitempty"`
}

// Shortfall is the hosts of a group that are short by the same amount.
type Shortfall struct {
	Text  string   `json:"text"`
	Hosts []string `json:"hosts"`
}

// Clause is one && clause of select, with the number of hosts that it alone admits.
type Clause struct {
	Text   string `json:"text"`
	Admits int    `json:"admits"`
	Of     int    `json:"of"`
	Position
}

// Alternative is an alternative of the request that could not be placed.
type Alternative struct {
	Resreq string `json:"resreq"`
	Reason Reason `json:"reason"`
}

// Fix is an edit that was planned again before it was offered. Job is a whole
// job text, to use in place of the input's.
type Fix struct {
	Text string `json:"text"`
	Job  string `json:"job"`
	// Command makes the change to a job that the cluster lists: a bmod or bswitch line.
	Command string `json:"command,omitempty"`
	// Change is the least that shows the edit: the Command, or else the submission's lines that changed.
	Change string `json:"change,omitempty"`
	// Options is for a reply: the Command, or else only the options that change, a line each.
	Options string `json:"options,omitempty"`
	// Timing is absent where no forecast was made, or the job would start no sooner.
	Timing
}

// Dependence is another value of a setting that would change the answer.
type Dependence struct {
	Setting string  `json:"setting"`
	Value   string  `json:"value"`
	Verdict Verdict `json:"verdict"`
	Tasks   int     `json:"tasks"`
	// Outlook is set when the job would pend.
	Outlook Outlook `json:"outlook,omitempty"`
	Text    string  `json:"text"`
}

// Release is what one host must give back. In JSON the other resources stand
// by name beside "host" and "slots"; sizes are in MB.
type Release struct {
	Host      string
	Slots     int
	Resources map[string]float64
}

// MarshalJSON writes the flat form.
func (r Release) MarshalJSON() ([]byte, error) {
	flat := make(map[string]any, len(r.Resources)+2)
	for name, value := range r.Resources {
		flat[name] = value
	}
	flat["host"] = r.Host
	flat["slots"] = r.Slots
	return json.Marshal(flat)
}

// UnmarshalJSON reads the flat form.
func (r *Release) UnmarshalJSON(data []byte) error {
	var flat map[string]any
	if err := json.Unmarshal(data, &flat); err != nil {
		return err
	}
	*r = Release{}
	r.Host, _ = flat["host"].(string)
	delete(flat, "host")
	for name, value := range flat {
		number, ok := value.(float64)
		switch {
		case !ok:
			return fmt.Errorf("free_up: %s is not a number", name)
		case name == "slots":
			r.Slots = int(number)
		case r.Resources == nil:
			r.Resources = map[string]float64{name: number}
		default:
			r.Resources[name] = number
		}
	}
	return nil
}
