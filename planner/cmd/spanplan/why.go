package main

import (
	"cmp"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

// whyFlags are those of the command why.
type whyFlags struct {
	inputs inputFlags
	output planOutput
	full   bool
}

func whyCommand() *cobra.Command {
	var f whyFlags
	command := &cobra.Command{
		Use:   "why [JOBID]",
		Short: "Say why a job pends, or all of yours, asking LSF itself",
		Long: `Say in a few lines why a job pends, when it would start, and what would help.
For a finished job, say how it ended and how to submit it again.
With no id, it answers for all of your pending jobs, grouped by cause; --json then
prints a triage. It asks LSF itself, unless --cluster names a file.
A time needs the list of all jobs, which --no-time spares.`,
		Example: "  spanplan why\n  spanplan why 4410\n  spanplan why 4410 --full\n  spanplan why '4410[3]' --ticket",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			f.inputs.cluster.live = f.inputs.cluster.file == ""
			f.inputs.needs.ForTime = !f.output.noTime
			f.output.brief = !f.full && !f.output.ticket && !f.output.asJSON && !f.output.isForOneJob()
			if len(args) == 0 {
				return f.answerForUser(command)
			}
			return f.answerForJob(command, args[0])
		},
	}
	f.inputs.addSiteFlags(command)
	command.Flags().StringVar(&f.inputs.user, "user", "",
		"with no id, the `name` of the user whose jobs to answer for (default $USER)")
	command.Flags().BoolVar(&f.full, "full", false, "print the whole answer")
	f.output.addTo(command, "full")
	return command
}

func (f *whyFlags) answerForJob(command *cobra.Command, id string) error {
	switch {
	case id == "":
		return errors.New("the job's id is empty; leave it out to ask about all of your jobs")
	case f.inputs.user != "":
		return errors.New("give a job's id or --user, and not both")
	}
	f.inputs.jobID = id
	in, snapshot, err := f.inputs.load(command, nil)
	if err != nil {
		return err
	}
	in.Job = cmp.Or(in.Job, f.inputs.cluster.endedRecord)
	f.output.more = whyInFull(command, id)
	return f.output.print(command, in, snapshot)
}

// whyInFull tells how to get the whole answer for a job.
func whyInFull(command *cobra.Command, id string) string {
	if line := commandAgain(command, "user", []string{id}, nil); line != "" {
		return line + " --full"
	}
	return "run it again with --full"
}

func (f *whyFlags) answerForUser(command *cobra.Command) error {
	user := cmp.Or(f.inputs.user, os.Getenv("USER"))
	switch {
	case f.output.isForOneJob():
		return errors.New("--trace, --placement, --spans and --find-host need a job's id")
	case user == "":
		return errors.New("$USER is not set, so give a job's id, or --user NAME")
	}
	f.inputs.user, f.inputs.anyFiles = user, true
	in, snapshot, err := f.inputs.load(command, nil)
	if err != nil {
		return err
	}
	t, err := f.triage(command, snapshot.Narrowed(user, ""))
	if err != nil {
		return err
	}
	// A forecast for each piece of advice would take far longer than the one that timed them all.
	untimed := snapshot.WithoutTimes().Briefly()
	own := report.OwnJobs{Full: f.full, Elements: snapshot.Elements}
	own.Plan = func(id string) result.Result { return untimed.ForJob(id).Plan("") }
	own.More = func(id string) string {
		return cmp.Or(commandAgain(command, "user", []string{id}, nil),
			"run it again with a job's id, such as "+phrase.ShellWord(id))
	}
	out := command.OutOrStdout()
	status := f.output.failOn.unlessMissing(command, snapshot, statusOfUser(t, f.output.failOn))
	switch {
	case f.output.asJSON:
		return printJSON(out, t, status)
	case slices.ContainsFunc(t.Diagnostics, isError):
		return printText(command.ErrOrStderr(), report.Triage(t, in, report.Style{}), status)
	case f.output.ticket:
		command.PrintErr(report.RepliesDoubts(t))
		return printText(out, report.Replies(t, t.User, own.Plan), status)
	}
	return printText(out, own.Text(t, styleOf(out)), status)
}

func (f *whyFlags) triage(command *cobra.Command, snapshot *planner.Snapshot) (result.Triage, error) {
	judge, verb := snapshot.TriageWhen, "judged, and then timed"
	if f.output.noTime {
		judge, verb = snapshot.TriageContext, "judged"
	}
	meter := newMeter(command.ErrOrStderr(), verb)
	defer meter.clear()
	return judge(command.Context(), "", meter.show)
}

// statusOfUser is 1 if some job of the user's has no room, or under --fail-on if one can never start.
func statusOfUser(t result.Triage, fail failOn) exitStatus {
	status := triageStatus(t, fail)
	lacksRoom := func(j result.TriageJob) bool { return j.Verdict != result.Fits }
	if fail == "" && slices.ContainsFunc(t.Jobs, lacksRoom) {
		return max(status, exitPends)
	}
	return status
}
