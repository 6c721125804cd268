package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/spanplan/spanplan/planner/httpapi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The timeout is far more than any of these requests takes, and less than the server's timeouts.
var client = &http.Client{Timeout: 20 * time.Second}

func post(t *testing.T, address, route, body string) (status int, answer string) {
	response, err := client.Post("http://"+address+"/api/v1/"+route, "application/json", strings.NewReader(body))
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, string(data)
}

// send writes a request, and returns once the first byte of any reply has come.
func send(t *testing.T, address, headers, body string) {
	connection, err := net.Dial("tcp", address)
	require.NoError(t, err)
	t.Cleanup(func() { _ = connection.Close() })
	require.NoError(t, connection.SetDeadline(time.Now().Add(client.Timeout)))
	_, err = fmt.Fprintf(connection, "POST /api/v1/plan HTTP/1.1\r\nHost: here\r\n%s\r\n\r\n%s", headers, body)
	require.NoError(t, err)
	_, err = connection.Read(make([]byte, 1))
	require.NoError(t, err)
}

// stallUpload returns once the server waits for a body that never comes.
func stallUpload(t *testing.T, address string) {
	send(t, address, "Content-Length: 100\r\nExpect: 100-continue", "")
}

func throttled(t *testing.T, next http.Handler, buffered int64) (address string) {
	server := httptest.NewServer(newThrottle(next, 1, buffered))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func TestStalledClientsDelayNoOther(t *testing.T) {
	address := throttled(t, httpapi.Handler{}, mostBuffered)
	for range 8 {
		stallUpload(t, address)
	}
	// This answer is far larger than a socket's buffers, and is never read.
	wide := `{"job": "bsub -n 200000", "hosts": "n[1-200000] 1"}`
	send(t, address, fmt.Sprint("Content-Length: ", len(wide)), wide)
	_, answer := post(t, address, "plan", `{"job": "bsub"}`)
	assert.Contains(t, answer, `"verdict":"accepted"`)
}

func TestWaitingBodiesAreBounded(t *testing.T) {
	address := throttled(t, httpapi.Handler{}, 20)
	status, answer := post(t, address, "plan", `{"job": "bsub -n 1 -W 10"}`)
	assert.Equal(t, http.StatusServiceUnavailable, status)
	assert.Contains(t, answer, "busy")
	for range 3 {
		status, _ = post(t, address, "plan", `{"job": "bsub"}`)
		assert.Equal(t, http.StatusOK, status, "an answered request gives its bytes back")
	}
}

func TestAClientThatLeavesStopsItsForecast(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	status := make(chan int, 1)
	address := throttled(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		leave()
		recorder := httptest.NewRecorder()
		httpapi.Handler{}.ServeHTTP(recorder, r)
		status <- recorder.Code
	}), mostBuffered)
	long := `{"hosts": "n[1-2000] 1", "job": "` + strings.Repeat(`bsub -n 2000 -W 1 -J a[1-1000]\n`, 50) + `"}`
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+address+"/api/v1/forecast", strings.NewReader(long))
	require.NoError(t, err)
	_, err = client.Do(request) //nolint:bodyclose // the request fails, so there is no body
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, http.StatusServiceUnavailable, <-status)
}

func TestAStalledClientDoesNotFailTheShutdown(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- serve(ctx, listener, routes(nil, nil), time.Millisecond) }()
	stallUpload(t, listener.Addr().String())
	stop()
	assert.NoError(t, <-stopped)
}

func TestServeFinishesARequestBeforeItStops(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- serve(ctx, listener, routes(nil, nil), time.Minute) }()

	// The client sends its body only once the handler asks for it, so the request is then under way.
	body, writer := io.Pipe()
	request, err := http.NewRequest(http.MethodPost, "http://"+listener.Addr().String()+"/api/v1/plan", body)
	require.NoError(t, err)
	request.Header.Set("Expect", "100-continue")
	request.ContentLength = int64(len(`{"job":"bsub"}`))
	go func() {
		_, _ = io.WriteString(writer, `{"job":`)
		stop()
		_, _ = io.WriteString(writer, `"bsub"}`)
		_ = writer.Close()
	}()
	response, err := (&http.Client{Transport: &http.Transport{ExpectContinueTimeout: 1 << 40}}).Do(request)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	assert.Contains(t, string(answer), `"verdict":"accepted"`)
	assert.NoError(t, <-stopped)
}
