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
	// Settings outrank those of the policy, which outrank the dialect's defaults.
	Settings map[string]string `json:"settings,omitempty"`
}

// ParseInput reads an Input from JSON. Unlike json.Unmarshal it refuses a field
// that it does not know, which would otherwise be a silent misread.
func ParseInput(data []byte) (Input, error) {
	var read struct {
		Input
		Job *string `json:"job"`
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\uFEFF"))))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&read)
	var wrongType *json.UnmarshalTypeError
	var syntax *json.SyntaxError
	switch {
	case errors.As(err, &wrongType) && wrongType.Field == "":
		return Input{}, errors.New(`it must be a JSON object, as in {"job": "bsub -n 4"}`)
	case errors.As(err, &wrongType):
		return Input{}, fmt.Errorf("%s has a value of the wrong type; every value is a string, and settings is an object of strings", strings.TrimPrefix(wrongType.Field, "Input."))
	case errors.As(err, &syntax):
		return Input{}, fmt.Errorf("line %d: %w", 1+bytes.Count(data[:min(len(data), int(syntax.Offset))], []byte("\n")), err)
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return Input{}, errors.New("the JSON is empty or cut short")
	case err != nil:
		return Input{}, fmt.Errorf("%s; the fields are job, hosts, policy, workload, user and settings", strings.TrimPrefix(err.Error(), "json: "))
	case read.Job == nil:
		return Input{}, errors.New(`the field "job" is missing`)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return Input{}, errors.New("more follows the JSON object")
	}
	read.Input.Job = *read.Job
	return read.Input, nil
}
