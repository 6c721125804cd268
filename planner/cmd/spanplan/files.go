package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unsafe"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/phrase"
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
	from := f.stdin
	size := 0
	switch {
	case f.err != nil:
		return ""
	case name == "-" && f.stdinRead:
		f.err = errors.New("only one file can be - (the standard input)")
		return ""
	case name == "-":
		f.stdinRead = true
	default:
		file, err := os.Open(name)
		if err != nil {
			f.err = err
			return ""
		}
		defer func() { _ = file.Close() }()
		if info, err := file.Stat(); err == nil {
			size = int(min(info.Size(), int64(limit)+1))
		}
		from = file
	}
	text := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, f.err = text.ReadFrom(io.LimitReader(from, int64(limit)+1))
	// Nothing writes to the buffer again, and copying a large table costs as much as parsing it.
	return unsafe.String(unsafe.SliceData(text.Bytes()), text.Len())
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
	return strings.Join(texts, "\n\n")
}

// policies joins several files. A prompt between them makes each YAML file a document of its own.
func (f *files) policies(names []string) string {
	if len(names) == 1 {
		return f.read(names[0], source.MaxPolicy)
	}
	var texts []string
	for _, name := range names {
		texts = append(texts, source.Decode(f.read(name, source.MaxPolicy)))
	}
	return strings.Join(texts, betweenFiles)
}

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
		destination, _ := planner.Destination(text[:min(len(text), telling)])
		into := cmp.Or(texts[destination], &in.Hosts)
		if destination == "job" && *into != "" && strings.HasPrefix(text, "#BSUB") {
			// Only its first line would tell this script from the one before.
			text = "#!/bin/sh\n" + text
		}
		*into = joined(*into, text, phrase.If(destination == "policy", betweenFiles, "\n\n"))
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
