package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/capture"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

// hostsAtOnce is how many hosts are held in their listed form, and the most shown as text.
const hostsAtOnce = 20_000

func hostsCommand() *cobra.Command {
	var asJSON bool
	var cluster clusterFlags
	command := &cobra.Command{
		Use:     "hosts [FILE…]",
		Short:   "Show how a host table is read",
		Example: "  (bhosts -w; lshosts -w; lsload -l) | spanplan hosts -",
		RunE: func(command *cobra.Command, args []string) error {
			files := &files{stdin: command.InOrStdin()}
			in := planner.Input{Hosts: files.hosts(args)}
			if len(args) == 0 && !cluster.given() {
				return errors.New("there are no hosts: give a FILE, --cluster FILE or --live")
			}
			snapshot, err := cluster.load(command, files, capture.Options{}, in)
			if err := cmp.Or(files.err, err); err != nil {
				return err
			}
			return showHosts(command.OutOrStdout(), in, snapshot, asJSON)
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the hosts as JSON")
	cluster.addTo(command)
	return command
}

func showHosts(out io.Writer, in planner.Input, snapshot *planner.Snapshot, asJSON bool) error {
	read := snapshot.SomeHosts(0, hostsAtOnce)
	more := len(snapshot.SomeHosts(hostsAtOnce, 1).Hosts) > 0
	if more && asJSON {
		return streamHosts(out, snapshot)
	}
	status := exitStatus(exitFits)
	if len(read.Hosts) == 0 || slices.ContainsFunc(read.Diagnostics, isError) {
		status = exitInvalid
	}
	if asJSON {
		return printJSON(out, read, status)
	}
	text := report.Hosts(read, in, styleOf(out))
	if more {
		text += fmt.Sprintf("Only the first %d hosts are shown; --json lists them all.\n", hostsAtOnce)
	}
	return printText(out, text, status)
}

func isError(d result.Diagnostic) bool { return d.Severity == result.Error }

// streamHosts writes the JSON of Snapshot.Hosts a stretch of hosts at a time.
func streamHosts(out io.Writer, snapshot *planner.Snapshot) error {
	frame, err := json.Marshal(snapshot.SomeHosts(0, 0))
	if err != nil {
		return err
	}
	before, after, _ := bytes.Cut(frame, []byte("[]"))
	buffered := bufio.NewWriter(out)
	separator := string(before) + "["
	for first := 0; ; first += hostsAtOnce {
		hosts := snapshot.SomeHosts(first, hostsAtOnce).Hosts
		list, err := json.Marshal(hosts)
		if err != nil {
			return err
		}
		if len(hosts) == 0 {
			_, _ = fmt.Fprintf(buffered, "]%s\n", after) // Flush reports any error
			return buffered.Flush()
		}
		_, _ = fmt.Fprintf(buffered, "%s%s", separator, list[1:len(list)-1])
		separator = ","
	}
}
