package main

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

var exitOf = map[result.Verdict]exitStatus{
	result.Fits: exitFits, result.Accepted: exitFits, result.Pends: exitPends, result.Invalid: exitInvalid, result.Rejected: exitRejected,
}

func planCommand() *cobra.Command {
	var inputs inputFlags
	var asJSON, asTrace, asTicket bool
	command := &cobra.Command{
		Use:   "plan [flags] [-- bsub …]",
		Short: "Plan one job: its placement, or why it pends",
		Example: `  spanplan plan -n 4,12 -R 'span[block=4]' --hosts hosts.txt
  spanplan plan --job job.sh --hosts bhosts.txt lshosts.txt --set dialect=lsf
  spanplan plan --hosts hosts.txt -- bsub -n 8 -R 'span[hosts=1]' ./a.out
  spanplan plan --input scenario.txtar --json`,
		RunE: func(command *cobra.Command, args []string) error {
			in, err := inputs.read(command, args)
			if err != nil {
				return err
			}
			r, out := planner.Plan(in), command.OutOrStdout()
			return finish(out, r, asJSON, exitOf[r.Verdict], func() string {
				switch {
				case asTrace && r.Trace != nil:
					return report.Trace(r)
				case asTicket:
					return report.Ticket(r)
				}
				return report.Text(r, in, styleOf(out))
			})
		},
	}
	inputs.addTo(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print the result as JSON, whatever the verdict")
	command.Flags().BoolVar(&asTrace, "trace", false, "print the decision trace")
	command.Flags().BoolVar(&asTicket, "ticket", false, "print a reply to paste into a ticket")
	command.MarkFlagsMutuallyExclusive("json", "trace", "ticket")
	return command
}

func forecastCommand() *cobra.Command {
	var inputs inputFlags
	var asJSON bool
	command := &cobra.Command{
		Use:   "forecast [flags] [-- bsub …]",
		Short: "Estimate when each of several jobs would start",
		Long: `Estimate when each of several jobs would start. The job text holds one
submission a line. The exit status is that of the worst verdict of the first cycle.`,
		Example: `  spanplan forecast --job jobs.txt --hosts hosts.txt --workload running.txt --policy site.yaml`,
		RunE: func(command *cobra.Command, args []string) error {
			in, err := inputs.read(command, args)
			if err != nil {
				return err
			}
			f, out := planner.Load(in).Forecast(in.Job), command.OutOrStdout()
			status := exitStatus(exitInvalid)
			if len(f.Jobs) > 0 {
				status = exitOf[slices.MaxFunc(f.Jobs, func(a, b result.ForecastJob) int { return int(exitOf[a.Verdict] - exitOf[b.Verdict]) }).Verdict]
			}
			return finish(out, f, asJSON, status, func() string { return report.Forecast(f, in, styleOf(out)) })
		},
	}
	inputs.addTo(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print the forecast as JSON")
	return command
}

// finish prints an answer, and ends with its status unless printing fails.
func finish(out io.Writer, answer any, asJSON bool, status exitStatus, text func() string) (err error) {
	if asJSON {
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(answer)
	} else {
		_, err = io.WriteString(out, text())
	}
	if err != nil || status == exitFits {
		return err
	}
	return status
}
