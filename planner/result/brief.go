package result

// Brief is the short answer: what follows the Summary, in the order of its worth.
type Brief struct {
	// Lines are a second cause, the time or the outlook, and what else could change the answer.
	Lines []string `json:"lines,omitempty"`
	// Changes are the best one or two. Each is a command, or for a job that is not submitted the options that change.
	Changes []Command `json:"changes,omitempty"`
	// Picture is the drawing that best explains the answer. It is absent where none does.
	Picture Picture `json:"picture,omitempty"`
}

// Picture names a drawing of an answer.
type Picture string

// The pictures.
const (
	OfHosts    Picture = "hosts"
	OfLimits   Picture = "limits"
	OfTimeline Picture = "timeline"
)

// Reply is the text of a reply to the job's owner. It quotes no command or path, and names no other user.
type Reply struct {
	// Doubts are for the engineer who sends it, and no part of it.
	Doubts []string `json:"doubts,omitempty"`
	// Paragraphs come first. ChangesLead introduces Changes, each a sentence and its command or options.
	Paragraphs  []string  `json:"paragraphs"`
	ChangesLead string    `json:"changes_lead,omitempty"`
	Changes     []Command `json:"changes,omitempty"`
	// Closing has what else bears on the cause, the time of the snapshot, and the site's guide and signature.
	Closing []string `json:"closing,omitempty"`
}
