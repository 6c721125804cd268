package result

// Score is how right a forecast from one capture was, going by a later one. Times are in seconds from the earlier.
// It has no name or id unless those were asked for.
type Score struct {
	Version int    `json:"version"`
	Summary string `json:"summary"`
	// Apart is the time between the captures, and Pending counts the jobs that pended in the earlier.
	Apart   int64 `json:"apart"`
	Pending int   `json:"pending"`
	Accuracy
	// Queues has the same for each queue, the one with the most jobs compared first.
	Queues []QueueScore `json:"queues"`
	// NotDue counts the jobs that still pend, as was forecast.
	NotDue int `json:"not_due"`
	// Never counts the jobs that were said never to start, and NeverStarted lists those that did all the same.
	Never        int         `json:"never"`
	NeverStarted []ScoredJob `json:"never_started"`
	// Worst has the ten largest misses of over 30 s.
	Worst       []ScoredJob   `json:"worst"`
	NotCompared []NotCompared `json:"not_compared"`
	// Newcomers counts the jobs that came after the earlier capture and have started. No forecast could count them.
	Newcomers int `json:"newcomers"`
}

// Accuracy is how near to their forecasts some jobs started. A forecast is the likely start, or else the start.
type Accuracy struct {
	// Started counts the jobs that had a time and have started. The bands and the median are of these.
	Started     int    `json:"started"`
	Bands       []Band `json:"bands"`
	MedianError *int64 `json:"median_error,omitempty"`
	// Sooner and Later count those that started over 30 s before their forecast, and after it.
	Sooner int `json:"sooner"`
	Later  int `json:"later"`
	// Overdue counts the jobs that still pend over 30 s after their forecast.
	Overdue int `json:"overdue"`
}

// Band counts the jobs that started within some seconds of their forecast, those of narrower bands too.
type Band struct {
	Within int64 `json:"within"`
	Jobs   int   `json:"jobs"`
}

// QueueScore is one queue's accuracy. Without names, Queue is as in "queue 1".
type QueueScore struct {
	Queue string `json:"queue"`
	Accuracy
}

// ScoredJob is one job's forecast and its real start. Either is absent where there is none.
type ScoredJob struct {
	ID       string `json:"id,omitempty"`
	User     string `json:"user,omitempty"`
	Queue    string `json:"queue"`
	Forecast *int64 `json:"forecast,omitempty"`
	Started  *int64 `json:"started,omitempty"`
	// Error is positive for a job that started late. For one that still pends it is the least that it can be.
	Error int64 `json:"error"`
}

// NotCompared counts the jobs that one cause keeps out of a score. Text follows the number.
type NotCompared struct {
	// Code is gone, removed, changed, no-time or no-start-shown.
	Code string `json:"code"`
	Jobs int    `json:"jobs"`
	Text string `json:"text"`
}
