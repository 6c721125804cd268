package main

import (
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// guarded is the server as it would be on an address. Nothing listens there.
func guarded(t *testing.T, ip string, allowed ...string) http.Handler {
	g, err := newGuard(allowed)
	require.NoError(t, err)
	return g.protect(routes(nil, nil), &net.TCPAddr{IP: net.ParseIP(ip), Port: 8080})
}

func askToPlan(server http.Handler, host string, headers http.Header) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodPost, "/api/v1/plan", strings.NewReader(`{"job":"bsub"}`))
	request.Host = host
	request.Header = headers
	response := httptest.NewRecorder()
	server.ServeHTTP(response, request)
	return response
}

func TestServeAnswersOnlyToItsNames(t *testing.T) {
	for _, c := range []struct{ ip, allowed, answered, refused string }{
		{"127.0.0.1", "", "localhost LOCALHOST.:9 a.localhost 127.0.0.1:8080 127.0.1.1 [::1]:8080 [::1]",
			"other.example other.example:8080 localhost.other.example 127.0.0.1.other.example notlocalhost 0.0.0.0"},
		{"::1", "", "localhost", "other.example"},
		{"127.0.0.1", "Plan.example b.example:8443", "plan.example:80 b.example localhost", "a.plan.example"},
		{"::", "", "other.example", ""},
		{"0.0.0.0", "plan.example", "plan.example:8080 localhost", "other.example"},
	} {
		server := guarded(t, c.ip, strings.Fields(c.allowed)...)
		for host := range strings.FieldsSeq(c.answered) {
			assert.Equal(t, http.StatusOK, askToPlan(server, host, nil).Code, "%s on %s", host, c.ip)
		}
		for host := range strings.FieldsSeq(c.refused) {
			response := askToPlan(server, host, nil)
			assert.Equal(t, http.StatusForbidden, response.Code, "%s on %s", host, c.ip)
			assert.Contains(t, response.Body.String(), "--allow-host")
		}
	}
}

func TestServeRefusesAnotherOrigin(t *testing.T) {
	for _, ip := range []string{"127.0.0.1", "0.0.0.0"} {
		server := guarded(t, ip)
		for _, headers := range []http.Header{{"Origin": {"http://other.example"}}, {"Sec-Fetch-Site": {"same-site"}}} {
			response := askToPlan(server, "localhost:8080", headers)
			assert.Equal(t, http.StatusForbidden, response.Code)
			assert.Contains(t, response.Body.String(), "another origin")
		}
		own := http.Header{"Origin": {"http://localhost:8080"}}
		assert.Equal(t, http.StatusOK, askToPlan(server, "localhost:8080", own).Code)
	}
}

func TestServeWorksBehindAProxy(t *testing.T) {
	const public = "plan.example:8443"
	server := httptest.NewServer(guarded(t, "127.0.0.1", public))
	defer server.Close()
	target, err := url.Parse(server.URL)
	require.NoError(t, err)
	// A proxy passes Host on, drops its port, or puts the server's own address there.
	for _, host := range []string{public, "plan.example", target.Host} {
		proxy := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Host = host
		}}
		assert.Equal(t, http.StatusOK, askToPlan(proxy, public, http.Header{"Origin": {"http://" + public}}).Code, host)
		other := http.Header{"Origin": {"http://other.example"}}
		assert.Equal(t, http.StatusForbidden, askToPlan(proxy, public, other).Code, host)
	}
}

func TestAllowHostTakesOneName(t *testing.T) {
	for _, value := range []string{"", "https://plan.example", "plan.example/x", "*.example", "a,b", ":80"} {
		status, output := spanplan("", "serve", "--addr", "127.0.0.1:0", "--allow-host", value)
		assert.Equal(t, exitInvalid, status, value)
		assert.Contains(t, output, "--allow-host takes one name", value)
	}
}
