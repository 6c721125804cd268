package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spanplan/spanplan/planner/httpapi"
	"github.com/spanplan/spanplan/planner/scenario"
)

// watchedFile is a cluster file that is read again when it changes. One that is unfit never replaces a good one.
type watchedFile struct {
	path string
	log  io.Writer

	// reading is held while the file is looked at. Requests that come meanwhile get the last good one.
	reading sync.Mutex
	// seen is the file when it was last read, well or not.
	seen os.FileInfo

	mutex sync.Mutex
	// good is nil until a file has been fit.
	good *goodFile
	// refused is set while the newest file is unfit.
	refused atomic.Bool
}

type goodFile struct {
	scenario.Loaded
	// text is the file reduced. endsItsLine is set if the file's last byte was a line break.
	text        string
	endsItsLine bool
	// packed is the text gzipped, when it is first asked for so.
	packed func() []byte
	// made is the time that the file gives for itself, or else when it last changed.
	made time.Time
	tag  string
}

// watchFile takes a file that does not exist yet, as the server may start before the first capture has run.
func watchFile(path string, log io.Writer) (*watchedFile, error) {
	w := &watchedFile{path: path, log: log}
	switch err := w.refresh(); {
	case errors.Is(err, fs.ErrNotExist):
		warn(log, path+" does not exist yet; it is served as soon as it does")
	case err != nil:
		return nil, fmt.Errorf("the cluster file %s: %w", path, err)
	}
	return w, nil
}

func (w *watchedFile) refresh() error {
	info, err := os.Stat(w.path)
	if err != nil {
		return err
	}
	if w.seen != nil && os.SameFile(info, w.seen) &&
		info.ModTime().Equal(w.seen.ModTime()) && info.Size() == w.seen.Size() {
		return nil
	}
	w.seen = info
	files := &files{}
	original := files.cluster(w.path)
	endsItsLine := strings.HasSuffix(original, "\n")
	loaded, text, err := scenario.PublishCluster(original)
	if last := w.last(); err == nil && last != nil && last.endsItsLine && !endsItsLine {
		err = errors.New("it ends in the middle of a line")
	}
	err = cmp.Or(files.err, err)
	w.refused.Store(err != nil)
	if err != nil {
		return err
	}
	good := &goodFile{Loaded: loaded, text: text, endsItsLine: endsItsLine, made: info.ModTime()}
	good.packed = sync.OnceValue(func() []byte { return gzipped(text) })
	good.tag = fmt.Sprintf("%x-%x", info.ModTime().UnixNano(), info.Size())
	if made, err := time.Parse(time.RFC3339, loaded.Captured); err == nil {
		good.made = made
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.good = good
	return nil
}

func gzipped(text string) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	// A buffer takes any write.
	_, _ = io.WriteString(writer, text)
	_ = writer.Close()
	return packed.Bytes()
}

func (w *watchedFile) last() *goodFile {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.good
}

// current gives nil while there has been no good file.
func (w *watchedFile) current() *goodFile {
	if w.reading.TryLock() {
		defer w.reading.Unlock()
		// A file that is missing may be about to be replaced.
		if err := w.refresh(); err != nil && !errors.Is(err, fs.ErrNotExist) {
			warn(w.log, fmt.Sprintf("the new %s is not used, and any last good one is kept: %v", w.path, err))
		}
	}
	return w.last()
}

// Cluster is for the API.
func (w *watchedFile) Cluster() (httpapi.Cluster, bool) {
	file := w.current()
	if file == nil {
		return httpapi.Cluster{}, false
	}
	return httpapi.Cluster{Snapshot: file.Snapshot, Made: file.made}, true
}

func (w *watchedFile) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	file := w.current()
	if file == nil {
		out.Header().Set("Retry-After", "60")
		http.Error(out, "The cluster has not been captured yet.", http.StatusServiceUnavailable)
		return
	}
	out.Header().Set("Content-Type", "text/plain; charset=utf-8")
	out.Header().Set("X-Content-Type-Options", "nosniff")
	out.Header().Set("Cache-Control", "private, no-cache")
	out.Header().Set("Vary", "Accept-Encoding")
	// The page shows its progress by this, as the length of a compressed body does not tell how much it holds.
	out.Header().Set("X-Unpacked-Length", strconv.Itoa(len(file.text)))
	// The reason stays in the log, as it may quote what the reduced file leaves out. "false" is sent too, as
	// a browser keeps the headers that a 304 does not replace.
	out.Header().Set("X-Newer-File-Refused", strconv.FormatBool(w.refused.Load()))
	// A time is only exact to the second.
	out.Header().Set("ETag", `W/"`+file.tag+`"`)
	if !accepts(r, "gzip") {
		http.ServeContent(out, r, "", file.made, strings.NewReader(file.text))
		return
	}
	out.Header().Set("Content-Encoding", "gzip")
	http.ServeContent(out, r, "", file.made, bytes.NewReader(file.packed()))
}
