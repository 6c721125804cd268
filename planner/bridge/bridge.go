// Package bridge is the site's way into the planner: the playground calls it in
// WebAssembly, and the site's build calls it to draw examples. Beside the
// planner's answers it gives every size and time in words, so that the page words none.
//
// Its methods and their JSON follow the site's needs, and may change in any
// release. Other programs should use package planner.
package bridge

import (
	"encoding/json"
	"fmt"
)

// NewSession gives a function that runs one method, with JSON in and out. A large
// text, or a file's bytes, comes as it is in bulk. The function is for one
// goroutine. progress hears of a forecast's or a triage's progress, and may be nil.
func NewSession(progress func(started, jobs int)) func(method, arguments, bulk string) (string, error) {
	s := &session{progress: progress}
	return s.call
}

// methods is the protocol. `make generate` writes its TypeScript types from this table.
var methods = map[string]handler{
	"load":        withJSON((*session).load),
	"plan":        withJSON((*session).plan),
	"times":       withJSON((*session).times),
	"spanTimes":   withJSON((*session).spanTimes),
	"explore":     withJSON((*session).explore),
	"findHost":    withJSON((*session).findHost),
	"findJobs":    withJSON((*session).findJobs),
	"lists":       withJSON((*session).lists),
	"assist":      withJSON((*session).assist),
	"adjust":      withJSON((*session).adjust),
	"ticket":      withJSON((*session).ticket),
	"forecast":    withJSON((*session).forecast),
	"available":   withJSON((*session).available),
	"askFor":      withJSON((*session).askFor),
	"cluster":     withJSON((*session).cluster),
	"useCluster":  withJSON((*session).useCluster),
	"choose":      withJSON((*session).choose),
	"triage":      withJSON((*session).triage),
	"triageTimes": withJSON((*session).triageTimes),
	"triageRows":  withJSON((*session).triageRows),
	"triageFile":  withJSON((*session).triageFile),
	"open":        withJSON((*session).open),
	"export":      withJSON((*session).export),
	"reduce":      withJSON((*session).reduce),
	"anonymize":   withJSON((*session).anonymize),
	"overrides":   withJSON((*session).overrides),
}

type handler func(s *session, arguments string) ([]byte, error)

func withJSON[Arguments, Answer any](method func(*session, Arguments) (Answer, error)) handler {
	return func(s *session, encoded string) ([]byte, error) {
		var arguments Arguments
		if err := json.Unmarshal([]byte(encoded), &arguments); err != nil {
			return nil, err
		}
		answer, err := method(s, arguments)
		if err != nil {
			return nil, err
		}
		return json.Marshal(answer)
	}
}

func (s *session) call(method, arguments, bulk string) (string, error) {
	handle, known := methods[method]
	if !known {
		return "", fmt.Errorf("there is no method %q", method)
	}
	s.bulk = bulk
	answer, err := handle(s, arguments)
	s.bulk = ""
	return string(answer), err
}
