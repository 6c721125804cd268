package capture

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/paste"
)

// WithoutJobs reads a capture, and passes over its lists of jobs, which are nine tenths of a large one.
// Any other text is read whole, as only in a capture is it plain where a list ends.
func WithoutJobs(from io.Reader) (string, error) {
	lines := bufio.NewReaderSize(from, 64<<10)
	var kept strings.Builder
	start, _ := lines.Peek(len(paste.CaptureStart)) // a shorter text is no capture
	isCapture := string(start) == paste.CaptureStart
	inJobs, atLineStart := false, true
	for {
		// A long line comes in several pieces.
		piece, err := lines.ReadSlice('\n')
		if isCapture && atLineStart && startsSection(piece) {
			inJobs = bytes.HasPrefix(piece, []byte("$ bjobs "))
		}
		if !inJobs {
			kept.Write(piece)
		}
		atLineStart = err == nil
		switch {
		case err == nil || errors.Is(err, bufio.ErrBufferFull):
		case errors.Is(err, io.EOF):
			return kept.String(), nil
		default:
			return "", err
		}
	}
}

func startsSection(line []byte) bool {
	return bytes.HasPrefix(line, []byte("$ ")) || bytes.HasPrefix(line, []byte(paste.CaptureEnd))
}
