package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/capture"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

var exitOf = map[result.Verdict]exitStatus{
	result.Fits:     exitFits,
	result.Accepted: exitFits,
	result.Pends:    exitPends,
	result.Invalid:  exitInvalid,
	result.Rejected: exitRejected,
}

func planCommand() *cobra.Command {
	var inputs inputFlags
	var output planOutput
	command := &cobra.Command{
		Use:   "plan [flags] [-- bsub …]",
		Short: "Plan one job: its placement, or why it pends",
		Example: `  spanplan plan -n 4,12 -R 'span[block=4]' --hosts hosts.txt
  spanplan plan --job job.sh --hosts bhosts.txt lshosts.txt --set unit=GB
  spanplan plan --hosts hosts.txt --find-host n0412 -- bsub -n 8 -R 'span[hosts=1]' ./a.out
  spanplan plan --live -- bsub -q short < job.sh
  spanplan plan --input scenario.txtar --json`,
		RunE: func(command *cobra.Command, args []string) error {
			inputs.needs.ForTime = !output.noTime
			in, snapshot, err := inputs.load(command, args)
			if err != nil {
				return err
			}
			files, line := splitAtDash(command, args)
			output.more = "run it again without --brief"
			if !inputs.scriptWasPiped {
				output.more = cmp.Or(commandAgain(command, "brief", files, line), output.more)
			}
			return output.print(command, in, snapshot)
		},
	}
	inputs.addTo(command)
	command.Flags().BoolVar(&output.brief, "brief", false, "print only the cause, the time and the best changes")
	output.addTo(command, "brief")
	return command
}

// planOutput is the ways to show one job's answer.
type planOutput struct {
	asJSON, trace, ticket, placement, spans, noTime bool
	host                                            string
	failOn                                          failOn
	// brief asks for the short answer, and more tells there how to get the whole.
	brief bool
	more  string
}

// addTo adds the flags. lengthFlag names the command's own, which chooses between the short answer and the whole.
func (o *planOutput) addTo(command *cobra.Command, lengthFlag string) {
	flags := command.Flags()
	flags.BoolVar(&o.asJSON, "json", false, "print the result as JSON, whatever the verdict")
	flags.BoolVar(&o.trace, "trace", false, "print the decision trace")
	flags.BoolVar(&o.ticket, "ticket", false, "print a reply to paste into a ticket")
	flags.BoolVar(&o.placement, "placement", false, "print every host that the job gets, with its tasks")
	flags.BoolVar(&o.spans, "spans", false, "compare the job under other spans")
	flags.BoolVar(&o.noTime, "no-time", false, "give no start time, which is faster on a large site")
	flags.StringVar(&o.host, "find-host", "",
		"tell why the host of this `name`, or with it inside its own, was or was not used")
	o.failOn.addTo(command, "with `never`, a job that pends gives status 1 only if it can never start")
	command.MarkFlagsMutuallyExclusive(lengthFlag, "json", "trace", "ticket", "placement")
	command.MarkFlagsMutuallyExclusive(lengthFlag, "find-host", "spans", "trace", "ticket", "placement")
}

// isForOneJob reports a flag that has no meaning for several jobs.
func (o *planOutput) isForOneJob() bool {
	return o.trace || o.placement || o.spans || o.host != ""
}

// print falls back on the whole answer where the part that was asked for does not exist.
func (o *planOutput) print(command *cobra.Command, in planner.Input, snapshot *planner.Snapshot) error {
	out := command.OutOrStdout()
	meter := newMeter(command.ErrOrStderr(), "started in the forecast")
	snapshot = snapshot.WithProgress(meter.show)
	if o.noTime {
		snapshot = snapshot.WithoutTimes()
	}
	if o.brief {
		snapshot = snapshot.Briefly()
	}
	r := snapshot.Plan(in.Job)
	status := exitOf[r.Verdict]
	surelyNever := r.Outlook == result.Never && r.Unless == nil
	if o.failOn != "" && r.Verdict == result.Pends && !surelyNever {
		status = exitFits
	}
	status = o.failOn.unlessMissing(command, snapshot, status)
	var answer any = r
	var text, forSender string
	switch {
	case o.host != "" && r.Verdict != result.Invalid:
		search := snapshot.FindHost(in.Job, o.host)
		answer, text = search, report.HostSearch(search)
	case o.spans && r.Verdict != result.Invalid:
		spans := append([]result.SpanOption{}, snapshot.Explore(in.Job, 0).Spans...)
		answer, text = map[string]any{"spans": spans}, report.Spans(spans)
	case o.asJSON:
	case o.trace && r.Trace != nil:
		text = report.Trace(r)
	case o.placement && r.Placement != nil:
		text = report.Placement(r)
	case o.ticket && r.Reply == nil:
		forSender = report.Text(r, in, styleOf(command.ErrOrStderr()))
	case o.ticket:
		text, forSender = report.Ticket(r), report.Doubts(r)
	case o.brief:
		text = report.Brief(report.WithElements(r, snapshot.Elements(in.JobID)), o.more, styleOf(out))
	default:
		text = report.Text(r, in, styleOf(out))
	}
	meter.clear()
	if forSender != "" {
		// The standard output is the reply alone, so that it can be piped to mail.
		_, _ = fmt.Fprintln(command.ErrOrStderr(), forSender) // there is nowhere left to report an error
	}
	if o.asJSON {
		return printJSON(out, answer, status)
	}
	return printText(out, text, status)
}

func forecastCommand() *cobra.Command {
	inputs := inputFlags{anyFiles: true, needs: capture.Options{ForTime: true}}
	var asJSON bool
	command := &cobra.Command{
		Use:   "forecast [flags] [FILE…] [-- bsub …]",
		Short: "Estimate when each pending job would start",
		Long: `Estimate when each pending job that the files list would start. Submissions, one
a line, join the end of that backlog. Each file goes where its contents say.
The exit status is that of the worst verdict of the first cycle.`,
		Example: `  spanplan forecast --live
  spanplan forecast cluster.log --change 'close rack7 from 08:00 for 4h'
  spanplan forecast --job jobs.txt --hosts hosts.txt --workload running.txt --policy site.yaml`,
		RunE: func(command *cobra.Command, args []string) error {
			in, snapshot, err := inputs.load(command, args)
			if err != nil {
				return err
			}
			meter := newMeter(command.ErrOrStderr(), "started in the forecast")
			f, err := snapshot.ForecastContext(command.Context(), in.Job, meter.show)
			meter.clear()
			if err != nil {
				return err
			}
			out := command.OutOrStdout()
			if asJSON {
				return printJSON(out, f, worstStatus(f))
			}
			text := report.Forecast(f, in, styleOf(out))
			return printText(out, text, worstStatus(f))
		},
	}
	inputs.addTo(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print the forecast as JSON")
	return command
}

func worstStatus(f result.Forecast) (worst exitStatus) {
	if slices.ContainsFunc(f.Diagnostics, isError) {
		return exitInvalid
	}
	for _, job := range f.Jobs {
		worst = max(worst, exitOf[job.Verdict])
	}
	return worst
}

// printJSON prints an answer, and ends the command with its status unless printing fails.
func printJSON(out io.Writer, answer any, status exitStatus) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(answer); err != nil {
		return err
	}
	return status.asError()
}

// printText is printJSON for a text.
func printText(out io.Writer, text string, status exitStatus) error {
	if _, err := io.WriteString(out, text); err != nil {
		return err
	}
	return status.asError()
}
