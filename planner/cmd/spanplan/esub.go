package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/capture"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/spanplan/spanplan/planner/scenario"
)

// hookPatience is the longest that a submission is kept waiting. Tests lengthen it, so that a busy machine fails none.
var hookPatience = time.Second

// hook is the flags of esub.
type hook struct {
	cluster  string
	settings []string
	refuses  bool
}

func esubCommand() *cobra.Command {
	var h hook
	command := &cobra.Command{
		Use:   "esub [flags]",
		Short: "Tell a user, as bsub's submission hook, that a job can never start",
		Long: `Plan the job of $LSB_SUB_PARM_FILE against a cluster file. If it can never start,
say so on the standard error, with what would. In every other case, and on any
doubt, fault or delay, print nothing and exit with 0.`,
		Example: `  spanplan esub --cluster /shared/spanplan/cluster.txt
  LSB_SUB_PARM_FILE=parm.txt spanplan esub --cluster cluster.txt --explain`,
		// A bad flag must be as silent as any other fault.
		DisableFlagParsing: true,
		RunE:               func(command *cobra.Command, args []string) error { return h.run(command, args).asError() },
	}
	flags := command.Flags()
	flags.StringVar(&h.cluster, "cluster", "", "a cluster `file` that is kept fresh (default $SPANPLAN_CLUSTER)")
	flags.StringArrayVar(&h.settings, "set", nil, "a setting, as `name=value`; may be repeated")
	flags.BoolVar(&h.refuses, "refuse", false, "also have bsub refuse the job, by exiting with $LSB_SUB_ABORT_VALUE")
	flags.Bool("explain", false, "say why, when there is nothing else to say")
	return command
}

func (h *hook) run(command *cobra.Command, args []string) exitStatus {
	// bsub takes death by a signal for a refusal, and the standard output for data.
	signal.Ignore(syscall.SIGPIPE)
	stderr := command.ErrOrStderr()
	command.SetOut(stderr)
	if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
		_ = command.Help() // it reports its own error
		return exitFits
	}
	// It is looked for by hand, so that it explains a bad flag too.
	explains := slices.Contains(args, "--explain")
	lines, silence := contained(command.Context(), hookPatience, func(ctx context.Context) ([]string, error) {
		if err := command.Flags().Parse(args); err != nil {
			return nil, err
		}
		if command.Flags().NArg() > 0 {
			return nil, fmt.Errorf("%q is not a flag", command.Flags().Arg(0))
		}
		return h.check(ctx)
	})
	if silence != nil {
		if explains {
			warn(stderr, "esub is silent: "+silence.Error())
		}
		return exitFits
	}
	for _, line := range lines {
		warn(stderr, strings.ReplaceAll(line, "\n", " "))
	}
	if !h.refuses {
		return exitFits
	}
	abort, err := strconv.ParseUint(os.Getenv("LSB_SUB_ABORT_VALUE"), 10, 8)
	if err != nil {
		if explains {
			warn(stderr, "esub does not refuse the job: $LSB_SUB_ABORT_VALUE is not an exit status")
		}
		return exitFits
	}
	return exitStatus(abort)
}

// contained turns a panic or a delay into an error. Work that is late is left behind, as it may hang on a file server.
func contained(
	ctx context.Context, patience time.Duration, work func(context.Context) ([]string, error),
) ([]string, error) {
	type outcome struct {
		lines []string
		err   error
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	done := make(chan outcome, 1)
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				done <- outcome{err: fmt.Errorf("spanplan has a fault: %v", fault)}
			}
		}()
		lines, err := work(ctx)
		done <- outcome{lines, err}
	}()
	select {
	case o := <-done:
		return o.lines, o.err
	case <-ctx.Done():
		return nil, fmt.Errorf("there was no answer within %s", patience)
	}
}

// check gives what to tell the user. Its error is the reason to say nothing.
func (h *hook) check(ctx context.Context) ([]string, error) {
	line, err := submitted()
	if err != nil {
		return nil, err
	}
	snapshot, err := h.load()
	if err != nil {
		return nil, err
	}
	lines, err := snapshot.NeverStarts(ctx, line)
	if err != nil {
		return nil, fmt.Errorf("%w\nspanplan: the job was read as: %s", err, line)
	}
	return lines, nil
}

// submitted is the bsub line of the job that the hook was called for.
func submitted() (string, error) {
	if caller := os.Getenv("LSF_INVOKE_CMD"); caller != "" && filepath.Base(caller) != "bsub" {
		return "", fmt.Errorf("the caller is %s, not bsub", caller)
	}
	if changes, err := os.Stat(os.Getenv("LSB_SUB_MODIFY_FILE")); err == nil && changes.Size() > 0 {
		return "", errors.New("another esub is changing the job")
	}
	path := os.Getenv("LSB_SUB_PARM_FILE")
	if path == "" {
		return "", errors.New("$LSB_SUB_PARM_FILE is not set")
	}
	files := &files{stdinRead: true}
	parameters := files.read(path, source.MaxJob)
	if files.err != nil {
		return "", files.err
	}
	line, err := planner.SubmissionOf(parameters, os.Getenv)
	if err != nil {
		return "", fmt.Errorf("the parameter file: %w", err)
	}
	return line, nil
}

// load reads the cluster file without its jobs, if it is fresh.
func (h *hook) load() (*planner.Snapshot, error) {
	in := planner.Input{User: os.Getenv("USER")}
	if err := applySettings(&in, h.settings); err != nil {
		return nil, err
	}
	path := clusterPath(h.cluster)
	if path == "" {
		return nil, errors.New("there is no cluster file: give --cluster")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	text, err := capture.WithoutJobs(io.LimitReader(file, source.MaxCluster+1))
	if err != nil {
		return nil, err
	}
	c, err := scenario.ParseCluster(text)
	if err != nil {
		return nil, fmt.Errorf("the cluster file %s: %w", path, err)
	}
	snapshot := planner.Loader{Cluster: c.Input}.Load(in)
	table := snapshot.SomeHosts(0, 0).Table
	table.Captured = cmp.Or(strings.TrimSpace(c.Input.Now), table.Captured)
	return snapshot, checkFresh(table)
}

func checkFresh(table result.Table) error {
	made, known := planner.MadeAt(table, time.Local)
	switch age := time.Since(made); {
	case !known:
		return errors.New("the cluster file does not say when it was made, in a zone that is known")
	case age > scenario.StaleAfter:
		return fmt.Errorf("the cluster file is stale: it was captured %s ago", clock.Seconds(int64(age.Minutes())*60))
	case age < -scenario.StaleAfter:
		return errors.New("the cluster file's time is in the future, so its age is not known")
	}
	return nil
}
