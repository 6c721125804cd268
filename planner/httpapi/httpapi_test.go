package httpapi_test

import (
	"context"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner/httpapi"
)

func TestACancelledRequestIsNotAnswered(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, route := range []string{"plan", "forecast", "triage", "triage?when=true", "available"} {
		body := strings.NewReader(`{"job":"bsub -W 1\nbsub","hosts":"1"}`)
		response := httptest.NewRecorder()
		httpapi.Handler{}.ServeHTTP(response, httptest.NewRequestWithContext(ctx, "POST", "/api/v1/"+route, body))
		assert.Equal(t, 503, response.Code, route)
	}
}

func TestAPlanHasItsStartUnlessThatIsLeftOut(t *testing.T) {
	for route, hasStart := range map[string]bool{"plan": true, "plan?when=true": true, "plan?when=false": false} {
		body := strings.NewReader(`{"job":"bsub -W 1\nbsub","hosts":"1"}`)
		response := httptest.NewRecorder()
		httpapi.Handler{}.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), "POST", "/api/v1/"+route, body))
		assert.Contains(t, response.Body.String(), `"verdict":"fits"`, route)
		assert.Equal(t, hasStart, strings.Contains(response.Body.String(), `"start":60`), route)
	}
}

func TestRoutes(t *testing.T) {
	for _, c := range []struct {
		method, route, body string
		status              int
		says                string
	}{
		{"POST", "plan", `{"job":"bsub -n 5","hosts":"4,1"}`, 200, `"placement":[{"host":"h1","tasks":4},{"host":"h2","tasks":1}]`},
		{"POST", "plan", `{"job":"bsub -n $N"}`, 200, `"verdict":"invalid"`},
		{"POST", "plan", `{"job":"bsub","hosts":"n[1-50001] 1"}`, 200, "limit of 50,000 hosts"},
		{"POST", "forecast", `{"job":"bsub -W 1\nbsub","hosts":"1"}`, 200, `"start":60`},
		{"POST", "triage", `{"job":"bsub\nbsub -n 2","hosts":"1","changes":"add b like h1"}`, 200, `"gain_room":1`},
		{"POST", "triage?when=true", `{"job":"bsub -W 1\nbsub","hosts":"1"}`, 200, `"start":60`},
		{"POST", "triage?when=soon", `{"job":"bsub"}`, 400, "when takes true or false"},
		{"POST", "forecast", `{"job":"bsub -W 60\nbsub","hosts":"1","now":"2026-03-02 10:00"}`, 200, "about 11:00"},
		{"POST", "available", `{"job":"","hosts":"4,1"}`, 200, `"now":{"tasks":{"most":5,"job":"bsub -n 5"`},
		{"POST", "available", `{"job":"span[hosts=1]","hosts":"4,1"}`, 200, `"now":{"tasks":{"most":4,`},
		{"POST", "available", `{"job":"","hosts":"4,1"}`, 200, `"prospect":"now"`},
		{"POST", "available", `{"job":""}`, 200, "we need the hosts"},
		{"POST", "available", `{"job":"","hosts":"n[1-40000] 1","policy":"queues: [{name: a}, {name: b}, {name: c}]"}`, 200, "limit of 2 queues"},
		{"POST", "available?when=false", `{"job":"","hosts":"4,1"}`, 200, `"waits":[]`},
		{"GET", "available", "", 405, "only POST"},
		{"GET", "openapi.json", "", 200, `"/api/v1/available"`},
		{"POST", "plan", ``, 400, "empty"},
		{"POST", "plan", `[]`, 400, "must be a JSON object"},
		{"POST", "plan", `null`, 400, `\"job\" is missing`},
		{"POST", "plan", `{"job":4}`, 400, "job has a value of the wrong type"},
		{"POST", "plan", `{"job":"bsub","host":"4"}`, 400, "unknown field"},
		{"POST", "plan", `{"job":"bsub"} x`, 400, "more follows"},
		{"POST", "plan", strings.Repeat(" ", 8<<20+1), 413, "8 MiB"},
		{"GET", "plan", "", 405, "only POST"},
		{"POST", "openapi.json", "", 405, "only GET"},
		{"GET", "openapi.json", "", 200, `"openapi"`},
		{"GET", "nosuch", "", 404, "no such route"},
	} {
		response := httptest.NewRecorder()
		httpapi.Handler{LittleMemory: true}.ServeHTTP(response, httptest.NewRequest(c.method, "/api/v1/"+c.route, strings.NewReader(c.body)))
		assert.Equal(t, c.status, response.Code, c.says)
		assert.Contains(t, response.Body.String(), c.says)
		assert.Equal(t, "application/json", response.Header().Get("Content-Type"))
	}
}
