package main

import (
	"bufio"
	"io"
	"time"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// offeredScript is the script on the standard input, or "". A line such as bsub -n 8 is a whole job without one, and
// may run under ssh or in a loop, whose input is not meant for it. So unless a script is required, a silent pipe is not
// waited for; and a file that holds no script is left where it was.
func (f *files) offeredScript(isRequired bool) string {
	if file, canSeek := f.stdin.(io.Seeker); canSeek {
		if start, err := file.Seek(0, io.SeekCurrent); err == nil {
			script := f.scriptOnStdin()
			if script == "" {
				_, _ = file.Seek(start, io.SeekStart) // it has just sought
			}
			return script
		}
	}
	pipe := bufio.NewReader(f.stdin)
	f.stdin = pipe
	if !isRequired && !speaksSoon(pipe) {
		f.stdinRead = true
		return ""
	}
	return f.scriptOnStdin()
}

func (f *files) scriptOnStdin() string {
	if text := f.read("-", source.MaxJob); planner.IsScript(text) {
		return text
	}
	return ""
}

// speaksSoon reports whether a pipe has input, or ends, within half a second. If not, nothing else may read it.
func speaksSoon(pipe *bufio.Reader) bool {
	heard := make(chan struct{})
	go func() {
		_, _ = pipe.Peek(1) // an error shows again when the pipe is read
		close(heard)
	}()
	select {
	case <-heard:
		return true
	case <-time.After(time.Second / 2):
		return false
	}
}
