package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

func triageCommand() *cobra.Command {
	inputs := inputFlags{anyFiles: true}
	var asJSON, asCSV, asReplies, when bool
	var queue string
	var fail failOn
	command := &cobra.Command{
		Use:   "triage [flags] [FILE…]",
		Short: "Judge every pending job: which will never start, and what holds the others",
		Long: `Judge every pending job that the files list, or else every submission in them.
Each file goes where its contents say. The exit status is 0 unless the input is
invalid, or --fail-on says otherwise.`,
		Example: `  spanplan triage --live --when
  spanplan triage --live --user ana --csv
  spanplan triage --live --change 'close rack7 from 2026-03-04 08:00 for 8h' --replies
  spanplan triage cluster.log --change 'close rack7' --csv
  spanplan triage jobs/*.sh --hosts cluster.log --fail-on never`,
		RunE: func(command *cobra.Command, args []string) error {
			inputs.needs.Finished = when
			in, snapshot, err := inputs.load(command, args)
			if err != nil {
				return err
			}
			// Only the flag narrows a triage: the user of a scenario, or the login name, does not.
			snapshot = snapshot.Narrowed(inputs.user, queue)
			judge, verb := snapshot.TriageContext, "judged"
			if when {
				judge, verb = snapshot.TriageWhen, "judged, and then timed"
			}
			meter := newMeter(command.ErrOrStderr(), verb)
			t, err := judge(command.Context(), in.Job, meter.show)
			meter.clear()
			out := command.OutOrStdout()
			switch status := fail.unlessMissing(command, snapshot, triageStatus(t, fail)); {
			case err != nil:
				return err
			case asJSON:
				return printJSON(out, t, status)
			case status == exitInvalid && len(t.Jobs) == 0 && (asCSV || asReplies):
				return printText(command.ErrOrStderr(), report.Triage(t, in, report.Style{}), status)
			case asCSV:
				warnOfNoMatch(command, t)
				return printText(out, report.TriageCSV(t), status)
			case asReplies:
				// A forecast for each piece of advice would take far longer than the triage.
				untimed := snapshot.WithoutTimes()
				plan := func(id string) result.Result { return untimed.ForJob(id).Plan(in.Job) }
				warnOfNoMatch(command, t)
				command.PrintErr(report.RepliesDoubts(t))
				return printText(out, report.Replies(t, t.User, plan), status)
			default:
				return printText(out, report.Triage(t, in, styleOf(out)), status)
			}
		},
	}
	inputs.addTo(command)
	command.Flags().Lookup("user").Usage = "tell only of the jobs of this user, by `name`, who submits any scripts"
	command.Flags().StringVar(&queue, "queue", "", "tell only of the jobs in the queue with this `name`")
	command.Flags().BoolVar(&asJSON, "json", false, "print the triage as JSON")
	command.Flags().BoolVar(&when, "when", false, "add when each job would start, and how far a change moves that")
	command.Flags().BoolVar(&asCSV, "csv", false, "print a row for each job")
	command.Flags().BoolVar(&asReplies, "replies", false,
		"print a reply to each user with stuck jobs or with jobs that a close would hit")
	fail.addTo(command, "with `never`, give status 1 if some job can never start")
	command.MarkFlagsMutuallyExclusive("json", "csv", "replies")
	return command
}

// warnOfNoMatch tells of a name without jobs, where the output itself has no headline.
func warnOfNoMatch(command *cobra.Command, t result.Triage) {
	if len(t.Jobs) == 0 && t.User+t.Queue != "" {
		warn(command.ErrOrStderr(), t.Summary)
	}
}

func triageStatus(t result.Triage, fail failOn) (status exitStatus) {
	if slices.ContainsFunc(t.Diagnostics, isError) {
		return exitInvalid
	}
	for _, j := range t.Jobs {
		switch {
		case fail == "":
		case j.Standing == result.NeverStarts && j.Unless == nil:
			status = exitPends
		case j.Standing == result.Unreadable && strings.HasPrefix(j.ID, "#"):
			// A script that cannot be read must not pass a check of scripts.
			return exitInvalid
		}
	}
	return status
}

// failOn is the value of --fail-on.
type failOn string

func (f *failOn) addTo(command *cobra.Command, usage string) {
	command.Flags().Var(f, "fail-on", usage)
}

// unlessMissing keeps a check from passing, or failing, on a cluster of which a part is not known.
func (f *failOn) unlessMissing(command *cobra.Command, snapshot *planner.Snapshot, status exitStatus) exitStatus {
	if *f == "" {
		return status
	}
	missing := snapshot.Missing()
	if missing == nil {
		return status
	}
	warn(command.ErrOrStderr(), "--fail-on cannot be decided, as "+strings.Join(missing, "; "))
	return exitInvalid
}

func (f *failOn) String() string { return string(*f) }

func (f *failOn) Type() string { return "string" }

func (f *failOn) Set(value string) error {
	if value != "never" {
		return errors.New("the only value is never")
	}
	*f = failOn(value)
	return nil
}
