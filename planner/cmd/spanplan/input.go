package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unsafe"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/scenario"
)

// inputFlags are the ways to give an Input, shared by plan and forecast.
type inputFlags struct {
	tasks, job, input, policy, workload, user string
	requests, hosts, settings                 []string
}

func (f *inputFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&f.tasks, "tasks", "n", "", "the task `count`, or a range min,max")
	flags.StringArrayVarP(&f.requests, "request", "R", nil, "a `request`, such as 'span[ptile=4]'; may be repeated")
	flags.StringVar(&f.job, "job", "", "a `file` with a bsub line, a script, a request or the output of bjobs -l")
	flags.StringArrayVar(&f.hosts, "hosts", nil, "a `file` with a host table or the output of LSF's commands; may be repeated")
	flags.StringVar(&f.policy, "policy", "", "a `file` with the site's policy, or the output of bqueues -l")
	flags.StringVar(&f.workload, "workload", "", "a `file` with the jobs that run now")
	flags.StringVar(&f.user, "user", "", "the `name` of the user who submits the job")
	flags.StringArrayVar(&f.settings, "set", nil, "a setting, as `name=value`; may be repeated")
	flags.StringVar(&f.input, "input", "", "a `file` with a whole input: JSON, or a scenario")
	_ = command.RegisterFlagCompletionFunc("set", completeSetting) // fails only for a flag that does not exist
}

func completeSetting(*cobra.Command, []string, string) (offers []string, _ cobra.ShellCompDirective) {
	for _, setting := range planner.Settings() {
		for _, value := range setting.Values {
			offers = append(offers, setting.Name+"="+value)
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}

// read builds the Input. Flags outrank what --input holds.
func (f *inputFlags) read(command *cobra.Command, args []string) (in planner.Input, err error) {
	files := &files{stdin: command.InOrStdin()}
	var line []string
	if dash := command.ArgsLenAtDash(); dash >= 0 {
		args, line = args[:dash], args[dash:]
	}
	if len(args) > 0 && f.hosts == nil {
		return in, fmt.Errorf("%q is not a flag; give files with --job and --hosts, and put -- before a bsub line", args[0])
	}
	if f.input != "" {
		if in, err = files.input(f.input); err != nil {
			return in, err
		}
	}
	if hosts := append(f.hosts, args...); len(hosts) > 0 {
		in.Hosts = files.hosts(hosts)
	}
	files.into(&in.Policy, f.policy, source.MaxPolicy)
	files.into(&in.Workload, f.workload, source.MaxTable)
	files.into(&in.Job, f.job, source.MaxJob)
	if f.user != "" {
		in.User = f.user
	}
	return in, errors.Join(files.err, f.applySettings(&in), f.applyJob(&in, line))
}

func (f *inputFlags) applySettings(in *planner.Input) error {
	for _, setting := range f.settings {
		name, value, ok := strings.Cut(setting, "=")
		if !ok {
			return fmt.Errorf("--set takes name=value, not %q", setting)
		}
		if in.Settings == nil {
			in.Settings = map[string]string{}
		}
		in.Settings[name] = value
	}
	return nil
}

// applyJob writes -n, -R and the words after -- as the job's text.
func (f *inputFlags) applyJob(in *planner.Input, line []string) error {
	hasOptions := f.tasks != "" || f.requests != nil
	switch {
	case len(line) > 0 && (hasOptions || f.job != ""):
		return errors.New("give the job once: with -n and -R, with --job, or after --")
	case len(line) == 1:
		in.Job = line[0]
	case len(line) > 0:
		in.Job = quoted(line...)
	case hasOptions:
		return f.applyOptions(in)
	case f.job == "" && f.input == "":
		return errors.New("there is no job: give -n and -R, --job FILE, --input FILE, or a bsub line after --")
	}
	return nil
}

func (f *inputFlags) applyOptions(in *planner.Input) error {
	requests := f.requests
	if f.job != "" {
		if _, read := submit.Read(in.Job, nil); read[0].Form != submit.Bare {
			return errors.New("-n and -R go with --job only when the file holds a bare request; otherwise put them in the file")
		}
		requests = append([]string{strings.TrimSpace(source.Decode(in.Job))}, requests...)
	}
	words := []string{"bsub"}
	if f.tasks != "" {
		words = append(words, "-n", f.tasks)
	}
	for _, request := range requests {
		words = append(words, "-R", request)
	}
	in.Job = quoted(words...)
	return nil
}

func quoted(words ...string) string {
	for i, word := range words {
		words[i] = submit.Quote(word)
	}
	return strings.Join(words, " ")
}

// files reads the files of one command, and keeps the first error.
type files struct {
	stdin     io.Reader
	stdinRead bool
	err       error
}

// read gives at most one byte past limit: enough for the planner to name the limit.
func (f *files) read(name string, limit int) string {
	from, size := f.stdin, 0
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
		if f.err = err; err != nil {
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

// maxInput leaves room for every text at its limit, and for JSON's escapes.
const maxInput = 3 * source.MaxTable

func (f *files) input(name string) (planner.Input, error) {
	text := f.read(name, maxInput)
	if f.err != nil {
		return planner.Input{}, f.err
	}
	if len(text) > maxInput {
		return planner.Input{}, fmt.Errorf("%s is larger than the limit of %d MiB", name, maxInput>>20)
	}
	if text = source.Decode(text); strings.HasPrefix(strings.TrimSpace(text), "{") {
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
