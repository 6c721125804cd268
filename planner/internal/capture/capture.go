// Package capture runs LSF's read-only commands, and writes their output as one terminal log.
package capture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Options says what to capture beside the hosts, the rules and the running jobs.
type Options struct {
	// Pending adds every pending job, and JobID one job.
	Pending bool
	JobID   string
	// Timeout is for each command.
	Timeout time.Duration
}

const (
	// atOnce keeps a capture from loading the scheduler.
	atOnce         = 3
	pendingCommand = "bjobs -u all -p -l"
)

var errNoLSF = errors.New(`there is no LSF here: bhosts is not on PATH.
Run this on a login node of the cluster. Or run the line below there, and paste what it prints into
the playground, or save it and give it with --hosts FILE:
  ` + read.CaptureLine() + "; bjobs -l JOBID")

// Run gives the log. A command that is missing, fails or hangs becomes a note in it.
func Run(ctx context.Context, o Options) (string, error) {
	commands := read.CaptureCommands()
	if o.JobID != "" {
		// The id becomes an argument, so it must not pass for an option.
		if !job.IsID(o.JobID) {
			return "", fmt.Errorf("%s is not a job id; write it as in 4410 or 4410[3]", phrase.Quote(o.JobID))
		}
		commands = append(commands, []string{"bjobs -l " + o.JobID, pendingCommand})
	} else if o.Pending {
		commands = append(commands, []string{pendingCommand, "bjobs -u all -p"})
	}
	if _, err := exec.LookPath("bhosts"); err != nil {
		return "", errNoLSF
	}
	started := time.Now().UTC().Format(time.RFC3339)
	blocks := make([]string, len(commands))
	turns := make(chan struct{}, atOnce)
	var all sync.WaitGroup
	for i, forms := range commands {
		turns <- struct{}{}
		all.Go(func() {
			blocks[i] = block(ctx, forms, o.Timeout)
			<-turns
		})
	}
	all.Wait()
	// The prompt ends the last block.
	return read.CaptureStart + started + "\n" + strings.Join(blocks, "") + "$\n" + read.CaptureEnd + "\n", ctx.Err()
}

// block is the output of the first form of a command that works, under its prompt, or else a note.
func block(ctx context.Context, forms []string, timeout time.Duration) string {
	var first error
	for _, form := range forms {
		output, err := run(ctx, form, timeout)
		if err == nil {
			return "$ " + form + "\n" + strings.TrimRight(output, "\n") + "\n"
		}
		first = cmp.Or(first, err)
		if errors.Is(err, errHangs) {
			break
		}
	}
	return fmt.Sprintf("$ %s\n%s%[1]s (%[3]v)\n", forms[0], read.NotCaptured, first)
}

var (
	errHangs = errors.New("no answer")
	// nothingToList is how the commands fail when a list is empty.
	nothingToList = regexp.MustCompile(`^No [\w/ ]+ (found|defined|configured)\.?$`)
)

func run(ctx context.Context, line string, timeout time.Duration) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	words := strings.Fields(line)
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	// A user's own choice of columns would replace the usual ones.
	command.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool { return formatVariable.MatchString(pair) })
	// A wrapper script's children may keep the pipes open after it is killed.
	command.WaitDelay = time.Second
	var output, complaint bounded
	command.Stdout, command.Stderr = &output, &complaint
	err := command.Run()
	said, _, _ := strings.Cut(strings.TrimSpace(complaint.text.String()+output.text.String()), "\n")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("no such command")
	case ctx.Err() != nil:
		return "", fmt.Errorf("%w within %s", errHangs, timeout)
	case output.overflowed:
		return "", errTooLong
	case nothingToList.MatchString(said) && strings.Count(output.text.String(), "\n") < 2:
		return said, nil
	case err != nil:
		return "", fmt.Errorf("%w%s", err, phrase.If(said == "", "", ": "+phrase.Clip(said)))
	case output.text.Len() == 0 && said != "":
		return "", errors.New(phrase.Clip(said))
	}
	return output.text.String(), nil
}

var (
	formatVariable = regexp.MustCompile(`^LS[BF]_\w+_FORMAT=`)
	errTooLong     = fmt.Errorf("it prints more than the limit of %d MiB", source.MaxTable>>20)
)

// bounded takes no more than the planner would read.
type bounded struct {
	text       strings.Builder
	overflowed bool
}

func (b *bounded) Write(data []byte) (int, error) {
	if b.overflowed = b.text.Len()+len(data) > source.MaxTable; b.overflowed {
		return 0, errTooLong
	}
	return b.text.Write(data)
}

// AgeOf is how long ago a log was captured, or 0 if it does not tell.
func AgeOf(log string) time.Duration {
	first, _, _ := strings.Cut(log, "\n")
	when, err := time.Parse(time.RFC3339, strings.TrimSpace(strings.TrimPrefix(first, read.CaptureStart)))
	if err != nil {
		return 0
	}
	return time.Since(when)
}

// NoteOnHosts says why a log lacks the command that lists the hosts' slots, or is "".
func NoteOnHosts(log string) string {
	_, after, missed := strings.Cut(log, "\n"+read.NotCaptured+read.HostsCommand)
	why, _, _ := strings.Cut(after, "\n")
	return phrase.If(missed, read.HostsCommand+why, "")
}
