package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/capture"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// inputFlags are the ways to give an Input, shared by the commands that answer one.
type inputFlags struct {
	tasks, job, input, workload, user, jobID, now string
	requests, hosts, policies, settings, changes  []string
	cluster                                       clusterFlags
	// anyFiles lets files of any kind stand without a flag, and the job be left out.
	anyFiles bool
	// forUser has LSF asked where no input gives hosts, and makes $USER the user of a cluster.
	forUser bool
	// needs has the lists of jobs that the answer needs of LSF, beyond those for a verdict.
	needs capture.Options
	// scriptWasPiped is set once a script has been read from the standard input.
	scriptWasPiped bool
}

func (f *inputFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&f.tasks, "tasks", "n", "", "the task `count`, or a range min,max")
	flags.StringArrayVarP(&f.requests, "request", "R", nil, "a `request`, such as 'span[ptile=4]'; may be repeated")
	flags.StringVar(&f.job, "job", "", "a `file` with a bsub line, a script, a request or the output of bjobs -l")
	flags.StringArrayVar(&f.hosts, "hosts", nil,
		"a `file` with a host table or the output of LSF's commands; may be repeated")
	flags.StringVar(&f.workload, "workload", "", "a `file` with the jobs that run now")
	flags.StringVar(&f.user, "user", "", "the `name` of the user who submits the job")
	flags.StringVar(&f.jobID, "job-id", "", "the `id` of the job to plan, of those that the files list")
	flags.StringVar(&f.input, "input", "", "a `file` with a whole input: JSON, or a scenario")
	f.addSiteFlags(command)
}

// addSiteFlags adds those that are about the cluster, and not about the job.
func (f *inputFlags) addSiteFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&f.policies, "policy", nil,
		"a `file` with a policy, LSF's configuration, or the output of bqueues -l; may be repeated")
	flags.StringArrayVar(&f.changes, "change", nil, "a `change` to the cluster, such as 'close n01'; may be repeated")
	flags.StringArrayVar(&f.settings, "set", nil, "a setting, as `name=value`; may be repeated")
	flags.StringVar(&f.now, "now", "",
		"the `time` at the site, as in '2026-03-02 10:00' (default: that of the capture, or of date's output)")
	f.cluster.addTo(command)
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

// load reads the input, over the cluster if there is one.
func (f *inputFlags) load(command *cobra.Command, args []string) (planner.Input, *planner.Snapshot, error) {
	files := &files{stdin: command.InOrStdin()}
	in, err := f.read(command, files, args)
	if err != nil {
		return in, nil, err
	}
	if f.forUser {
		f.completeForUser(&in)
	}
	if f.anyFiles && in.Job+in.Hosts+in.Policy+in.Workload == "" && !f.cluster.given() {
		return in, nil, errors.New("there is no input: give --live on a login node, " +
			"or a file such as spanplan capture prints")
	}
	// With a job text, a triage is of its submissions, and an id such as #2 is one of those.
	jobs := f.needs
	jobs.Pending, jobs.JobText = f.anyFiles && in.Job == "", in.Job
	if !f.anyFiles && (in.Job == "" || !strings.HasPrefix(in.JobID, "#")) {
		jobs.JobID = in.JobID
	}
	if f.cluster.live && in.User == "" && in.Job != "" {
		in.User = os.Getenv("USER")
	}
	snapshot, err := f.cluster.load(command, files, jobs, in)
	if err != nil {
		return in, nil, err
	}
	return in, snapshot.WithJobText(in.Job), nil
}

func (f *inputFlags) completeForUser(in *planner.Input) {
	if !f.cluster.given() && in.Hosts == "" && f.input == "" {
		_, jobHasHosts := planner.Destination(in.Job)
		f.cluster.live = !jobHasHosts
	}
	if f.cluster.given() {
		in.User = cmp.Or(in.User, os.Getenv("USER"))
	}
}

// read builds the Input. Flags outrank what --input holds.
func (f *inputFlags) read(command *cobra.Command, files *files, args []string) (in planner.Input, err error) {
	args, line := splitAtDash(command, args)
	if len(args) > 0 && f.hosts == nil && !f.anyFiles && f.jobID == "" {
		return in, fmt.Errorf("%q is not a flag; "+
			"give files with --job and --hosts, and put -- before a bsub line", args[0])
	}
	if f.input != "" {
		in, err = files.input(f.input)
		if err != nil {
			return in, err
		}
	}
	if f.hosts != nil && !f.anyFiles {
		f.hosts, args = append(f.hosts, args...), nil
	}
	if f.hosts != nil {
		in.Hosts = files.hosts(f.hosts)
	}
	if f.policies != nil {
		in.Policy = files.policies(f.policies)
	}
	files.into(&in.Workload, f.workload, source.MaxTable)
	files.into(&in.Job, f.job, source.MaxTable)
	files.sorted(args, &in)
	in.User = cmp.Or(f.user, in.User)
	in.Now = cmp.Or(f.now, in.Now)
	in.JobID = cmp.Or(f.jobID, in.JobID)
	in.Changes = strings.TrimSpace(in.Changes + "\n" + strings.Join(f.changes, "\n"))
	if files.err != nil {
		return in, files.err
	}
	return in, errors.Join(applySettings(&in, f.settings), f.applyJob(&in, files, line))
}

func applySettings(in *planner.Input, settings []string) error {
	for _, setting := range settings {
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
func (f *inputFlags) applyJob(in *planner.Input, files *files, line []string) error {
	hasOptions := f.tasks != "" || f.requests != nil
	switch {
	case len(line) > 0 && hasOptions:
		return errors.New("give the job once: with -n and -R, or after --")
	case len(line) == 1:
		return f.applyLine(in, files, line[0])
	case len(line) > 0:
		return f.applyLine(in, files, quoted(line...))
	case hasOptions:
		return f.applyOptions(in)
	case f.job == "" && f.input == "" && f.jobID == "" && !f.anyFiles:
		return errors.New("there is no job: give -n and -R, --job FILE, --input FILE, or a bsub line after --")
	}
	return nil
}

// applyLine takes a bsub line. Without a command it submits a script, as bsub does: that of --job, or else the one on
// the standard input.
func (f *inputFlags) applyLine(in *planner.Input, files *files, line string) error {
	script := in.Job
	in.Job = line
	switch takesScript := planner.TakesScript(line); {
	case f.job != "" && !takesScript:
		return errors.New("give the job once: --job goes only with a bsub line that has no command and no <")
	case f.job != "" && !planner.IsScript(script):
		return fmt.Errorf("give the job once: %s is no script for the bsub line to submit, "+
			"as it has neither #! nor #BSUB lines", f.job)
	case f.job != "":
		in.Job = planner.WithScript(line, script)
	case takesScript && f.mayReadScript(files):
		if script = files.offeredScript(line == "bsub"); script != "" {
			in.Job = planner.WithScript(line, script)
			f.scriptWasPiped = true
		}
	}
	return files.err
}

// mayReadScript reports a standard input that no flag takes, and that nobody has to type.
func (f *inputFlags) mayReadScript(files *files) bool {
	cluster := clusterPath(f.cluster.file)
	return !files.stdinRead && cluster != "-" && cluster != "/dev/stdin" && !isDevice(files.stdin)
}

func (f *inputFlags) applyOptions(in *planner.Input) error {
	requests := f.requests
	if f.job != "" {
		if !planner.IsRequest(in.Job) {
			return errors.New("-n and -R go with --job only when the file holds a bare request; " +
				"otherwise put them in the file")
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
	var written []string
	for _, word := range words {
		written = append(written, phrase.ShellWord(word))
	}
	return strings.Join(written, " ")
}
