package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
)

func TestJSONCannotDriveTheTerminal(t *testing.T) {
	const name, escaped = "a\x7f\u009b\u202e\u2066é", `a\u007f\u009b\u202e\u2066é`
	in := planner.Input{Job: "bsub -J '" + name + "'", Hosts: "host,slots\n" + name + ",4"}
	body, err := json.Marshal(in)
	require.NoError(t, err)
	for _, command := range []string{"plan", "forecast", "triage"} {
		_, printed := spanplan(string(body), command, "--input", "-", "--json")
		response := httptest.NewRecorder()
		request := httptest.NewRequest(http.MethodPost, "/api/v1/"+command, strings.NewReader(string(body)))
		routes(nil, nil).ServeHTTP(response, request)
		for _, answer := range []string{printed, response.Body.String()} {
			assert.Contains(t, answer, escaped, command)
			assert.Equal(t, printable(answer), answer, command)
		}
	}
	// A long table is written another way.
	for _, more := range []string{"", "\nn[1-20001],1"} {
		_, printed := spanplan(in.Hosts+more, "hosts", "-", "--json")
		assert.True(t, strings.Contains(printed, escaped))
	}
}

func TestAFileNameCannotTurnTheText(t *testing.T) {
	_, output := spanplan("", "verify", "no\u202esuch")
	assert.Contains(t, output, "no?such")
}
