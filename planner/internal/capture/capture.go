// Package capture runs LSF's read-only commands, and writes what planning needs of their output as one terminal log.
package capture

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"sync"
	"time"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read"
)

// Options says what to capture beside the hosts, the rules and the jobs that hold slots.
type Options struct {
	// Pending adds every pending job, and Finished those that have lately ended.
	Pending, Finished bool
	// ForTime adds both, as a start time needs them, unless the job of JobID is held or runs.
	ForTime bool
	// JobID adds one job, in full.
	JobID string
	// JobText has submissions. The jobs that they depend on are added, as are those of JobID.
	JobText string
	// Timeout is for each command. A list of jobs may take listsTakeLonger times as long.
	Timeout time.Duration
}

// Capture is what the commands printed.
type Capture struct {
	Log string
	// Complaints has what each command that failed said of it. The log has only the kind of failure.
	Complaints []string
	// EndedRecord is all that LSF printed of the job of JobID, if that has ended. Unlike the log, it has its command.
	EndedRecord string
	// missed names the commands that printed nothing of use, or only a part.
	missed []string
	// unfit tells that it lacks the queues or the jobs, or is nil.
	unfit error
}

// atOnce keeps a capture from loading the scheduler.
const atOnce = 3

var errNoLSF = errors.New(`there is no LSF here: bhosts is not on PATH.
Run this on a login node of the cluster. Or run the line below there, and paste what it prints into
the playground, or save it and give it with --hosts FILE:
  ` + read.CaptureLine + "; bjobs -l JOBID")

// Run captures the cluster. A command that is missing, fails or hangs becomes a note in the log. But it stops at once,
// with an error, if LSF is down, if bhosts fails, or if LSF does not know the job.
func Run(ctx context.Context, o Options) (Capture, error) {
	// The id becomes an argument, so it must not pass for an option.
	if o.JobID != "" && !job.IsID(o.JobID) {
		return Capture{}, fmt.Errorf("%s is not a job id; write it as in 4410 or 4410[3]", phrase.Quote(o.JobID))
	}
	if _, err := exec.LookPath("bhosts"); err != nil {
		return Capture{}, errNoLSF
	}
	return runWith(ctx, o, execute)
}

// executor runs one command for at most some time.
type executor func(ctx context.Context, words []string, timeout time.Duration) execution

func runWith(ctx context.Context, o Options, execute executor) (Capture, error) {
	started := time.Now()
	s := &session{Options: o, execute: execute, listsChosen: make(chan struct{})}
	s.ctx, s.stop = context.WithCancelCause(ctx)
	defer s.stop(nil)
	texts := s.runAll(steps)
	if err := context.Cause(s.ctx); err != nil {
		return Capture{}, err
	}
	texts, site := s.withQueuesCountedAgain(texts)
	c := Capture{Log: logOf(texts, started), Complaints: s.complaints, unfit: checkFit(site)}
	c.EndedRecord = s.endedRecord
	for _, missed := range site.Missed {
		c.missed = append(c.missed, missed.Command)
	}
	slices.Sort(c.Complaints)
	return c, context.Cause(s.ctx)
}

// session is one capture under way.
type session struct {
	Options
	execute executor
	ctx     context.Context
	stop    context.CancelCauseFunc
	// listsChosen is closed once Pending and Finished are settled.
	listsChosen chan struct{}
	endedRecord string

	mutex      sync.Mutex
	complaints []string
	// unanswered counts the commands that hung, or said that LSF is down.
	unanswered int
}

// step runs one command, or a few that belong together.
type step func(s *session) []*read.Text

// runAll gives the texts in the order of the steps.
func (s *session) runAll(steps []step) []*read.Text {
	texts := make([][]*read.Text, len(steps))
	turns := make(chan struct{}, atOnce)
	var all sync.WaitGroup
	for i, run := range steps {
		turns <- struct{}{}
		all.Go(func() {
			texts[i] = run(s)
			<-turns
		})
	}
	all.Wait()
	return slices.Concat(texts...)
}
