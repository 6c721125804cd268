package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"golang.org/x/sync/semaphore"

	"github.com/spanplan/spanplan/planner/internal/phrase"
)

const (
	// mostBuffered bounds the bodies that are being received or wait for a slot, in bytes.
	mostBuffered = 512 << 20
	// longestBody is one byte past the API's limit, which the API then names.
	longestBody = 8<<20 + 1
)

// throttle lets only a few requests compute at once, as each may hold a large table in memory.
// A request has a slot neither while it is received nor while its answer is sent, so a slow client delays no other.
type throttle struct {
	next     http.Handler
	slots    chan struct{}
	buffered *semaphore.Weighted
}

func newThrottle(next http.Handler, slots int, buffered int64) throttle {
	return throttle{next, make(chan struct{}, slots), semaphore.NewWeighted(buffered)}
}

func (t throttle) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer := &heldAnswer{ResponseWriter: w}
	t.compute(answer, r)
	_, _ = answer.body.WriteTo(w) // it can only be that the client has gone
}

func (t throttle) compute(w http.ResponseWriter, r *http.Request) {
	body := &countedBody{budget: t.buffered}
	defer func() { t.buffered.Release(int64(len(body.data))) }()
	_, err := io.Copy(body, io.LimitReader(r.Body, longestBody))
	switch {
	case errors.Is(err, errBusy):
		w.Header().Set("Retry-After", "10")
		refuse(w, http.StatusServiceUnavailable, "The server is busy with other requests. Try again shortly.")
		return
	case err != nil:
		refuse(w, http.StatusBadRequest, "The body did not arrive whole.")
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body.data))
	select {
	case t.slots <- struct{}{}:
		defer func() { <-t.slots }()
		t.next.ServeHTTP(w, r)
	case <-r.Context().Done():
	}
}

func refuse(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	encoder := json.NewEncoder(phrase.EscapingJSON(w))
	_ = encoder.Encode(map[string]string{"error": message}) // it can only be that the client has gone
}

var errBusy = errors.New("too many bytes are buffered")

// countedBody is charged for the bytes that have come, so a stalled upload costs only those.
type countedBody struct {
	data   []byte
	budget *semaphore.Weighted
}

func (b *countedBody) Write(p []byte) (int, error) {
	if !b.budget.TryAcquire(int64(len(p))) {
		return 0, errBusy
	}
	b.data = append(b.data, p...)
	return len(p), nil
}

type heldAnswer struct {
	http.ResponseWriter
	body bytes.Buffer
}

func (a *heldAnswer) Write(p []byte) (int, error) { return a.body.Write(p) }
