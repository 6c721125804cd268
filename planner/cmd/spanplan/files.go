package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"unsafe"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/scenario"
)

// files reads the files of one command, and keeps the first error.
type files struct {
	stdin     io.Reader
	stdinRead bool
	err       error
}

// read gives at most one byte past limit: enough for the planner to name the limit.
func (f *files) read(name string, limit int) string {
	from, size, done := f.open(name)
	defer done()
	if f.err != nil {
		return ""
	}
	return f.take(io.LimitReader(from, int64(limit)+1), min(size, limit+1))
}

// open also gives the size of a plain file, and else 0.
func (f *files) open(name string) (from io.Reader, size int, done func()) {
	switch {
	case f.err != nil:
	case name == "-" && f.stdinRead:
		f.err = errors.New("only one file can be - (the standard input)")
	case name == "-":
		f.stdinRead = true
	default:
		file, err := os.Open(name)
		if f.err = err; err != nil {
			break
		}
		if info, err := file.Stat(); err == nil {
			size = int(min(info.Size(), math.MaxInt32))
		}
		return file, size, func() { _ = file.Close() }
	}
	return f.stdin, 0, func() {}
}

func (f *files) take(from io.Reader, size int) string {
	var data []byte
	if size > 0 {
		buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, f.err = buffer.ReadFrom(from)
		data = buffer.Bytes()
	} else {
		data, f.err = io.ReadAll(from)
	}
	// Nothing writes to the bytes again, and copying a large table costs as much as parsing it.
	return unsafe.String(unsafe.SliceData(data), len(data))
}

// cluster reads a cluster file. Its limit is too large to read up to without need, so what its size or its start
// shows to be none is refused at once.
func (f *files) cluster(name string) string {
	from, size, done := f.open(name)
	defer done()
	if f.err != nil {
		return ""
	}
	buffered := bufio.NewReader(from)
	start, _ := buffered.Peek(buffered.Size()) // a shorter file gives all that it has
	if strings.Contains(source.Decode(string(start)), "\x00\x00") {
		f.err = fmt.Errorf("the cluster file %s is not text", name)
		return ""
	}
	var text string
	if size <= source.MaxCluster {
		text = f.take(io.LimitReader(buffered, source.MaxCluster+1), size)
	}
	if max(size, len(text)) > source.MaxCluster {
		f.err = fmt.Errorf("the cluster file %s is larger than the limit of %s",
			name, source.SizeText(source.MaxCluster))
		return ""
	}
	return text
}

func (f *files) into(text *string, name string, limit int) {
	if name != "" {
		*text = f.read(name, limit)
	}
}

// hosts joins several files as one paste. Each may have its own encoding.
func (f *files) hosts(names []string) string {
	var texts []string
	for _, name := range names {
		text := f.read(name, source.MaxTable)
		if f.err == nil && strings.TrimSpace(text) == "" {
			// An empty file is a capture that failed, not a wish to plan without hosts.
			f.err = fmt.Errorf("the hosts file %s is empty", name)
		}
		if len(names) == 1 || len(text) > source.MaxTable {
			return text
		}
		texts = append(texts, strings.TrimRight(source.Decode(text), "\r\n"))
	}
	return strings.Join(texts, betweenFiles)
}

// policies joins several files.
func (f *files) policies(names []string) string {
	var texts []string
	for _, name := range names {
		text := f.read(name, source.MaxPolicy)
		if f.err == nil && strings.TrimSpace(source.Decode(text)) == "" {
			// An empty file is an export that failed, not a wish to plan without rules.
			f.err = fmt.Errorf("the policy file %s is empty", name)
		}
		if len(names) == 1 {
			return text
		}
		texts = append(texts, source.Decode(text))
	}
	return strings.Join(texts, betweenFiles)
}

// betweenFiles is a prompt, which ends whatever block is open, and makes each YAML file a document of its own.
const betweenFiles = "\n$ \n"

// sorted adds each file to the text that its start shows it belongs in.
func (f *files) sorted(names []string, in *planner.Input) {
	const telling = 64 << 10
	texts := map[string]*string{"job": &in.Job, "policy": &in.Policy, "workload": &in.Workload}
	for _, name := range names {
		text := source.Decode(f.read(name, source.MaxTable))
		if f.err == nil && strings.TrimSpace(text) == "" {
			f.err = fmt.Errorf("the file %s is empty", name)
		}
		if len(text) > source.MaxTable {
			f.err = fmt.Errorf("%s is larger than the limit of %s; "+
				"give a log of the whole cluster with --cluster, which takes up to %s",
				name, source.SizeText(source.MaxTable), source.SizeText(source.MaxCluster))
		}
		destination, _ := planner.Destination(text[:min(len(text), telling)])
		into := cmp.Or(texts[destination], &in.Hosts)
		if destination == "job" && *into != "" && strings.HasPrefix(text, "#BSUB") {
			// Only its first line would tell this script from the one before.
			text = "#!/bin/sh\n" + text
		}
		between := betweenFiles
		if destination == "job" && !strings.Contains(*into, "\n$ ") {
			between = "\n\n"
		}
		*into = joined(*into, text, between)
	}
}

func joined(earlier, later, between string) string {
	if earlier == "" {
		return later
	}
	return strings.TrimRight(source.Decode(earlier), "\r\n") + between + later
}

// maxInput leaves room for every text at its limit, and for JSON's escapes.
const maxInput = 4 * source.MaxTable

func (f *files) input(name string) (planner.Input, error) {
	text := f.read(name, maxInput)
	if f.err != nil {
		return planner.Input{}, f.err
	}
	if len(text) > maxInput {
		return planner.Input{}, fmt.Errorf("%s is larger than the limit of %d MiB", name, maxInput>>20)
	}
	text = source.Decode(text)
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		in, err := planner.ParseInput([]byte(text))
		if err != nil {
			err = fmt.Errorf("%s is not an Input: %w", name, err)
		}
		return in, err
	}
	s, err := scenario.Parse([]byte(text))
	if err != nil {
		err = fmt.Errorf("%s is neither JSON nor a scenario: %w", name, err)
	}
	return s.Input, err
}
