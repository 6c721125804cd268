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
	ClosedHosts Outlook = "closed-hosts" // it also needs closed or unavailable hosts back
	Never       Outlook = "never"        // it cannot fit on these hosts, however idle
	Unknown     Outlook = "unknown"      // the input does not settle it
)

// Reason is the one cause that leads the explanation of a pend.
type Reason struct {
	Code     string `json:"code"`
	Text     string `json:"text"`
	Resource string `json:"resource,omitempty"`
	// LSF is what bjobs -p would print, where that is known.
	LSF string `json:"lsf,omitempty"`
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
}

// Dependence is another value of a setting that would change the answer.
type Dependence struct {
	Setting string  `json:"setting"`
	Value   string  `json:"value"`
	Verdict Verdict `json:"verdict"`
	Tasks   int     `json:"tasks"`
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
