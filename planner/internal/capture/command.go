package capture

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// outcome is what came of one command.
type outcome struct {
	// text is its output, or stands for its failure.
	text *read.Text
	// failure is nil if it worked. said is then its first line of complaint, and complaint a sentence about that.
	failure         *paste.Failure
	said, complaint string
	// unanswered is set when it hung, or said that LSF is down.
	unanswered bool
}

func (o outcome) worked() bool { return o.failure == nil }

func (o outcome) isLacking() bool { return o.failure != nil && o.failure.IsLacking() }

func (o outcome) isDown() bool { return o.failure != nil && o.failure.IsDown() }

// listsTakeLonger is how many times the usual time a list of all jobs may take.
const listsTakeLonger = 3

var errDown = errors.New("LSF is down or does not answer")

// run runs a command through no shell, and reads what it prints.
func (s *session) run(words []string) outcome {
	timeout := s.Timeout
	if words[0] == "bjobs" && slices.Contains(words, "all") {
		timeout *= listsTakeLonger
	}
	ran := s.execute(s.ctx, words, timeout)
	line := commandLine(words)
	why := ran.failure(words, timeout)
	o := outcome{said: ran.said, unanswered: ran.hung}
	if why != "" {
		o.failure = &paste.Failure{Why: why}
		o.text = read.Failed(line, *o.failure)
	} else {
		o.text = read.Output(line, source.Decode(ran.output))
		o.failure = o.text.Failure()
	}
	if !o.worked() {
		o.unanswered = o.unanswered || o.isDown()
		name, _, _ := strings.Cut(line, " -o ")
		o.complaint = name + ": " + cmp.Or(o.said, o.failure.Why)
		s.noteFailure(o)
	}
	return o
}

// commandLine is how the log shows a command. The list of fields is in the header of its table.
func commandLine(words []string) string {
	if last := len(words) - 1; last > 0 && words[last-1] == "-o" {
		words = append(words[:last:last], "fields")
	}
	return strings.Join(words, " ")
}

// noteFailure ends the capture once a few commands have gone unanswered, so that the rest need not time out too.
func (s *session) noteFailure(o outcome) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !o.isLacking() {
		s.complaints = append(s.complaints, o.complaint)
	}
	if o.unanswered {
		s.unanswered++
	}
	if s.unanswered > atOnce {
		s.stopAsDown(o)
	}
}

func (s *session) stopAsDown(o outcome) { s.stop(fmt.Errorf("%w (%s)", errDown, o.complaint)) }

// execution is a process that has ended.
type execution struct {
	output string
	// said is its first line of complaint, or "".
	said string
	err  error
	hung bool
}

func execute(ctx context.Context, words []string, timeout time.Duration) execution {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	// A user's own choice of columns would replace the usual ones.
	command.Env = slices.DeleteFunc(os.Environ(), formatVariable.MatchString)
	killWithItsChildren(command)
	// A child that has left the group may keep the pipes open.
	command.WaitDelay = time.Second
	output := &bounded{most: source.MaxCluster}
	complaints := &watched{bounded{most: 1 << 20}, cancel}
	command.Stdout, command.Stderr = output, complaints
	ran := execution{err: command.Run(), hung: errors.Is(ctx.Err(), context.DeadlineExceeded)}
	if output.overflowed {
		ran.err = errTooLong
		return ran
	}
	ran.output = output.String()
	ran.said = firstComplaint(complaints.String(), ran.output != "")
	return ran
}

// firstComplaint passes over what LSF says while it works, and over ids that it does not know beside some that it does.
func firstComplaint(stderr string, printed bool) string {
	for line := range strings.Lines(stderr) {
		line = strings.TrimSpace(line)
		isChatter := strings.HasPrefix(line, "LSF is processing") || strings.HasPrefix(strings.ToLower(line), "warning")
		if line != "" && !isChatter && (!printed || !isNotFound(line)) {
			return clipped(line)
		}
	}
	return ""
}

// exitError is that of a process which ran, such as an exec.ExitError.
type exitError interface {
	error
	Exited() bool
}

// failure tells why the output is of no use, or gives "".
// Where the command says that it has none, that becomes its output.
func (e *execution) failure(words []string, timeout time.Duration) string {
	if e.said == "" && strings.Count(strings.TrimSpace(e.output), "\n") == 0 && (e.err != nil || isNotFound(e.output)) {
		// Some commands complain on their standard output.
		e.said, e.output = clipped(strings.TrimSpace(e.output)), ""
	}
	known, isKnown := paste.FailureIn(e.said)
	var exit exitError
	switch {
	case errors.Is(e.err, exec.ErrNotFound):
		return paste.NoSuchCommand
	case isKnown:
		return known.Why
	case e.hung:
		return fmt.Sprintf("no answer within %s", timeout)
	case paste.SaysNone(e.said) && e.output == "":
		e.output = e.said + "\n"
		return ""
	case e.said == "" && errors.As(e.err, &exit) && exit.Exited() &&
		slices.Equal(words[:min(2, len(words))], recordOfOneJob):
		// With LSB_BJOBS_CONSISTENT_EXIT_CODE, bjobs fails after it has printed the record of a finished job.
		return ""
	case errors.As(e.err, &exit):
		return strings.ReplaceAll(exit.Error(), ":", "")
	case errors.Is(e.err, errTooLong):
		return errTooLong.Error()
	case e.err != nil:
		e.said = e.err.Error()
		return "it could not be run"
	case e.said != "":
		return "it reported an error"
	case strings.TrimSpace(e.output) == "":
		return paste.PrintedNothing
	}
	return ""
}

var (
	recordOfOneJob = []string{"bjobs", "-l"}
	formatVariable = regexp.MustCompile(`^LS[BF]_\w+_FORMAT=`)
	errTooLong     = fmt.Errorf("it prints more than the limit of %s", source.SizeText(source.MaxCluster))
)

// bounded takes no more than the planner would read.
// It keeps pieces, as a buffer that doubles would need twice as much.
type bounded struct {
	pieces     []string
	size, most int
	overflowed bool
}

func (b *bounded) Write(data []byte) (int, error) {
	b.size += len(data)
	if b.size > b.most {
		b.overflowed, b.pieces = true, nil
		return 0, errTooLong
	}
	b.pieces = append(b.pieces, string(data))
	return len(data), nil
}

func (b *bounded) String() string { return strings.Join(b.pieces, "") }

// watched ends a command that says that LSF is down, as it would go on trying for as long as that lasts.
type watched struct {
	bounded
	end func()
}

func (w *watched) Write(data []byte) (int, error) {
	if failure, found := paste.FailureIn(string(bytes.TrimSpace(data))); found && failure.IsDown() {
		w.end()
	}
	return w.bounded.Write(data)
}

// clipped keeps a complaint to the length of a line or two.
func clipped(line string) string { return fmt.Sprintf("%.200s", line) }
