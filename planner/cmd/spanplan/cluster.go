package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/capture"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/scenario"
	"github.com/spf13/cobra"
)

// clusterFlags say where a command gets its cluster from: a file, or LSF itself.
type clusterFlags struct {
	file    string
	live    bool
	timeout time.Duration
}

const clusterUsage = "a cluster `file`: a terminal log, or a scenario without a job (default $SPANPLAN_CLUSTER)"

func (f *clusterFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.file, "cluster", "", clusterUsage)
	command.Flags().BoolVar(&f.live, "live", false, "run LSF's read-only commands, in place of a cluster file")
	addTimeout(command, &f.timeout)
	command.MarkFlagsMutuallyExclusive("cluster", "live")
}

func addTimeout(command *cobra.Command, timeout *time.Duration) {
	command.Flags().DurationVar(timeout, "timeout", 20*time.Second, "the `time` that each of LSF's commands may take")
}

func clusterPath(flag string) string { return cmp.Or(flag, os.Getenv("SPANPLAN_CLUSTER")) }

func (f *clusterFlags) given() bool { return f.live || clusterPath(f.file) != "" }

// loader gives the cluster, if there is one. jobs says which pending jobs a capture needs.
func (f *clusterFlags) loader(command *cobra.Command, files *files, jobs capture.Options) (loader planner.Loader, err error) {
	if f.live {
		jobs.Timeout = f.timeout
		loader.Cluster.Hosts, err = capture.Run(command.Context(), jobs)
		return loader, err
	}
	path := clusterPath(f.file)
	if path == "" {
		return loader, nil
	}
	data := files.read(path, maxInput)
	if files.err != nil {
		return loader, files.err
	}
	c, err := scenario.ParseCluster([]byte(data))
	if err != nil {
		return loader, fmt.Errorf("the cluster file %s: %w", path, err)
	}
	if age := capture.AgeOf(c.Input.Hosts); age > scenario.StaleAfter {
		_, _ = fmt.Fprintf(command.ErrOrStderr(), "spanplan: the cluster file is stale: it was captured %s ago\n",
			phrase.Duration(int64(age.Minutes())*60))
	}
	return planner.Loader{Cluster: c.Input}, nil
}

// watchedFile is a cluster file that is read again when it changes. One that is unfit never replaces a good one.
type watchedFile struct {
	path string
	log  io.Writer

	mutex sync.Mutex
	// seen is the file when it was last read, well or not.
	seen os.FileInfo
	good goodFile
}

type goodFile struct {
	data     []byte
	input    planner.Input
	modified time.Time
}

func watchFile(path string, log io.Writer) (*watchedFile, error) {
	w := &watchedFile{path: path, log: log}
	if err := w.refresh(); err != nil {
		return nil, fmt.Errorf("the cluster file %s: %w", path, err)
	}
	return w, nil
}

func (w *watchedFile) refresh() error {
	info, err := os.Stat(w.path)
	switch {
	case err != nil && w.good.data != nil:
		// It may be about to be replaced.
		return nil
	case err != nil:
		return err
	case w.seen != nil && os.SameFile(info, w.seen) && info.ModTime().Equal(w.seen.ModTime()) && info.Size() == w.seen.Size():
		return nil
	}
	w.seen = info
	files := &files{}
	data := []byte(files.read(w.path, maxInput))
	c, _, err := scenario.ReadCluster(data)
	if endsLine := []byte("\n"); err == nil && bytes.HasSuffix(w.good.data, endsLine) && !bytes.HasSuffix(data, endsLine) {
		err = errors.New("it ends in the middle of a line")
	}
	if err = cmp.Or(files.err, err); err == nil {
		w.good = goodFile{data, c.Input, info.ModTime()}
	}
	return err
}

func (w *watchedFile) current() goodFile {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if err := w.refresh(); err != nil {
		_, _ = fmt.Fprintln(w.log, printable(fmt.Sprintf("spanplan: the last good %s is kept: %v", w.path, err)))
	}
	return w.good
}

func (w *watchedFile) Cluster() planner.Input { return w.current().input }

func (w *watchedFile) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	file := w.current()
	out.Header().Set("Content-Type", "text/plain; charset=utf-8")
	out.Header().Set("X-Content-Type-Options", "nosniff")
	out.Header().Set("Cache-Control", "private, no-cache")
	// A time is only exact to the second.
	out.Header().Set("ETag", fmt.Sprintf(`"%x-%x"`, file.modified.UnixNano(), len(file.data)))
	http.ServeContent(out, r, "", file.modified, bytes.NewReader(file.data))
}
