package result

// Refusal is the words with which the cluster or the site turned a job away, and what they mean.
type Refusal struct {
	// Text is as it was printed, on one line. Code is "reported" for words that we do not know.
	Text string `json:"text"`
	Code string `json:"code"`
	// Lines follow the Summary: what the words mean, and then the cause that we find or what to do.
	Lines []string `json:"lines"`
	// Confirmed is set when we find the same cause. Without it, a fix is not known to be accepted.
	Confirmed bool `json:"confirmed,omitempty"`
	// OfChange is set where a change to a job was refused, as by bmod, and not a submission.
	OfChange bool `json:"of_change,omitempty"`
}
