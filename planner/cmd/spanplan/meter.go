package main

import (
	"fmt"
	"io"
	"time"

	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// meter shows how far a long run has got, on one line of a terminal. A short run, or one into a file, shows nothing.
type meter struct {
	out  io.Writer
	verb string
	// next is when to draw again.
	next          time.Time
	enabled, used bool
}

func newMeter(out io.Writer, verb string) *meter {
	return &meter{out: out, verb: verb, next: time.Now().Add(time.Second / 2), enabled: isTerminal(out)}
}

func (m *meter) show(done, jobs int) {
	if m.enabled && time.Now().After(m.next) {
		m.next = time.Now().Add(time.Second / 10)
		m.used = true
		_, _ = fmt.Fprintf(m.out, "\r%s of %s %s (Ctrl-C stops it)\x1b[K",
			phrase.Number(done), phrase.Count(jobs, "job"), m.verb)
	}
}

func (m *meter) clear() {
	if m.used {
		_, _ = io.WriteString(m.out, "\r\x1b[K")
	}
}
