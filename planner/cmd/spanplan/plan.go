package main

import (
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner"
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
			r := planner.Plan(in)
			out := command.OutOrStdout()
			status := exitOf[r.Verdict]
			switch {
			case asJSON:
				return printJSON(out, r, status)
			case asTrace && r.Trace != nil:
				return printText(out, report.Trace(r), status)
			case asTicket:
				return printText(out, report.Ticket(r), status)
			}
			text := report.Text(r, in, styleOf(out))
			return printText(out, text, status)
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
			f := planner.Load(in).Forecast(in.Job)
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
	if len(f.Jobs) == 0 {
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
