package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/capture"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/scenario"
)

// clusterFlags say where a command gets its cluster from: a file, or LSF itself.
type clusterFlags struct {
	file    string
	live    bool
	timeout time.Duration
	// endedRecord is set by a live capture for a job that has ended.
	endedRecord string
}

const clusterUsage = "a cluster `file`: a terminal log, or a scenario without a job (default $SPANPLAN_CLUSTER)"

func (f *clusterFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.file, "cluster", "", clusterUsage)
	command.Flags().BoolVar(&f.live, "live", false, "run LSF's read-only commands, in place of a cluster file")
	addTimeout(command, &f.timeout)
	command.MarkFlagsMutuallyExclusive("cluster", "live")
}

func addTimeout(command *cobra.Command, timeout *time.Duration) {
	command.Flags().DurationVar(timeout, "timeout", 20*time.Second,
		"the `time` that each of LSF's commands may take; a list of all jobs may take three times as long")
}

func clusterPath(flag string) string { return cmp.Or(flag, os.Getenv("SPANPLAN_CLUSTER")) }

func (f *clusterFlags) given() bool { return f.live || clusterPath(f.file) != "" }

// loader gives the cluster, if there is one. jobs says which jobs a capture needs.
func (f *clusterFlags) loader(command *cobra.Command, files *files, jobs capture.Options) (planner.Loader, error) {
	if f.live {
		jobs.Timeout = f.timeout
		captured, err := runCapture(command, jobs)
		f.endedRecord = captured.EndedRecord
		return planner.Loader{Cluster: planner.Input{Hosts: captured.Log}}, err
	}
	path := clusterPath(f.file)
	if path == "" {
		return planner.Loader{}, nil
	}
	return files.loader(path)
}

// loader reads a cluster file.
func (f *files) loader(path string) (planner.Loader, error) {
	text := f.cluster(path)
	if f.err != nil {
		return planner.Loader{}, f.err
	}
	c, err := scenario.ParseCluster(text)
	if err != nil {
		return planner.Loader{}, fmt.Errorf("the cluster file %s: %w", path, err)
	}
	return planner.Loader{Cluster: c.Input}, nil
}

// load reads an input over the cluster, if there is one.
func (f *clusterFlags) load(
	command *cobra.Command, files *files, jobs capture.Options, in planner.Input,
) (*planner.Snapshot, error) {
	loader, err := f.loader(command, files, jobs)
	if err != nil {
		return nil, err
	}
	snapshot := loader.Load(in)
	if f.given() {
		warnIfStale(command.ErrOrStderr(), snapshot)
	}
	return snapshot, nil
}

func warnIfStale(stderr io.Writer, snapshot *planner.Snapshot) {
	made, known := planner.MadeAt(snapshot.SomeHosts(0, 0).Table, time.Local)
	if age := time.Since(made); known && age > scenario.StaleAfter {
		elapsed := clock.Seconds(int64(age.Minutes()) * 60).String()
		warn(stderr, "the snapshot is stale: it was captured "+elapsed+" ago")
	}
}

// runCapture ends LSF's commands too if it is itself told to end.
func runCapture(command *cobra.Command, options capture.Options) (capture.Capture, error) {
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	captured, err := capture.Run(ctx, options)
	if ctx.Err() != nil {
		return capture.Capture{}, errors.New("the capture was interrupted")
	}
	for _, complaint := range captured.Complaints {
		warn(command.ErrOrStderr(), complaint)
	}
	return captured, err
}
