package planner

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Input is everything that a user pastes, as pasted. Only Job is required.
type Input struct {
	Job      string `json:"job"`
	Hosts    string `json:"hosts,omitempty"`
	Policy   string `json:"policy,omitempty"`
	Workload string `json:"workload,omitempty"`
	// User is who submits the job.
	User string `json:"user,omitempty"`
	// JobID picks one of the jobs that the texts list. Without it, the job is the last of the job text.
	JobID string `json:"job_id,omitempty"`
	// Changes asks what if: one change to the cluster a line, such as "close n01". Every answer lists them.
	Changes string `json:"changes,omitempty"`
	// Now is the time at the site, as in 2026-03-02 10:00 or in RFC 3339. Without it, now is when the texts were made.
	Now string `json:"now,omitempty"`
	// Settings outrank those of the policy, which outrank the dialect's defaults.
	Settings map[string]string `json:"settings,omitempty"`
}

// ParseInput reads an Input from JSON. Unlike json.Unmarshal it refuses a field
// that it does not know, which would otherwise be a silent misread.
func ParseInput(data []byte) (Input, error) {
	var read struct {
		Input
		// Job hides Input.Job, to tell a missing job from an empty one.
		Job *string `json:"job"`
	}
	withoutBOM := bytes.TrimPrefix(data, []byte("\uFEFF"))
	decoder := json.NewDecoder(bytes.NewReader(withoutBOM))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&read); err != nil {
		return Input{}, wordJSONError(err, data)
	}
	if read.Job == nil {
		return Input{}, errors.New(`the field "job" is missing`)
	}
	_, err := decoder.Token()
	if !errors.Is(err, io.EOF) {
		return Input{}, errors.New("more follows the JSON object")
	}
	read.Input.Job = *read.Job
	return read.Input, nil
}

// wordJSONError says what is wrong in the terms of the input, not of Go's types.
func wordJSONError(err error, data []byte) error {
	var wrongType *json.UnmarshalTypeError
	var syntax *json.SyntaxError
	switch {
	case errors.As(err, &wrongType):
		if wrongType.Field == "" {
			return errors.New(`it must be a JSON object, as in {"job": "bsub -n 4"}`)
		}
		field := strings.TrimPrefix(wrongType.Field, "Input.")
		return fmt.Errorf("%s has a value of the wrong type; "+
			"every value is a string, and settings is an object of strings", field)
	case errors.As(err, &syntax):
		before := data[:min(len(data), int(syntax.Offset))]
		line := 1 + bytes.Count(before, []byte("\n"))
		return fmt.Errorf("line %d: %w", line, err)
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON is empty or cut short")
	}
	cause := strings.TrimPrefix(err.Error(), "json: ")
	return fmt.Errorf("%s; the fields are job, hosts, policy, workload, user, job_id, changes, now and settings", cause)
}
