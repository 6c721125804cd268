package lsfout

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/renamer"
)

// writeJobRecords writes the jobs that hold no slots. Those that do are written as a table.
func writeJobRecords(w *paste.Writer) {
	for _, listed := range w.Listed {
		if !listed.Holds() {
			WriteJob(w, listed, "job")
		}
	}
}

// WriteJob writes a job as bjobs -UF would, without its name and its paths, and with another command.
func WriteJob(w *paste.Writer, listed *paste.Job, command string) {
	put := func(label, value string) {
		if value != "" {
			w.WriteString(", " + label + " <" + value + ">")
		}
	}
	w.WriteString("\nJob <" + w.Rename.JobID(listed.ID) + ">")
	put("User", w.Rename.User(listed.User))
	put("Project", w.Rename.Name(listed.Option("-P")))
	put("Application", w.Rename.Name(listed.Option("-app")))
	put("Job Group", phrase.If(listed.Option("-g") == "", "", "/group"))
	put("Service Class", phrase.If(listed.Option("-sla") == "", "", "class"))
	put("Status", string(listed.Status))
	put("Queue", w.Rename.Name(listed.Option("-q")))
	w.Line(phrase.If(listed.Option("-I") == "", ",", ", Interactive mode,"), "Command <"+command+">")
	if listed.HasRequest {
		w.WriteString("Mon Jan  1 00:00:00: " + submittedLabel + " <" + w.Rename.Host(listed.FromHost) + ">")
		w.WriteString(", " + strings.ReplaceAll(cmp.Or(listed.Option("-n"), "1"), ",", "-") + " Task(s)")
		w.WriteString(phrase.If(listed.Option("-x") == "", "", ", Exclusive Execution"))
		put("Requested Resources", w.Rename.RequestText(listed.Option("-R")))
		put("Requested GPU", listed.Option("-gpu"))
		put("Dependency Condition", renamer.Dependency(listed.Option("-w")))
		put("Reservation", w.Rename.Reservation(listed.Option("-U")))
		put("Specified Hosts", w.Rename.Hosts(strings.Fields(listed.Option("-m"))))
		w.Line(";")
	}
	writeJobState(w, listed)
}

func writeJobState(w *paste.Writer, listed *paste.Job) {
	if listed.Reserved != nil {
		w.WriteString("Mon Jan  1 00:00:00: Reserved <some> job slots on host(s)")
		for _, reserved := range listed.Reserved {
			w.WriteString(" <" + strconv.Itoa(reserved.Slots) + "*" + w.Rename.Host(reserved.Host) + ">")
		}
		w.Line(";")
	}
	if listed.Reasons != nil {
		w.Line(" " + reasonsLabel + ":")
	}
	for _, line := range listed.Reasons {
		// The names of its hosts give way to their count.
		if reason, ok := pendreason.Parse(line.Text); ok {
			hosts := phrase.If(reason.Hosts == 0, "", fmt.Sprintf(": %d %s", reason.Hosts, phrase.Agree(reason.Hosts, "host", "hosts")))
			w.Line(" " + restated(w, reason) + hosts + ";")
		}
	}
	if minutes := listed.Option("-W"); minutes != "" {
		w.Line("\n RUNLIMIT\n", minutes, "min")
	}
	if listed.Combined.Value != "" {
		w.Line("\n RESOURCE REQUIREMENT DETAILS:\n", combinedLabel, w.Rename.RequestText(listed.Combined.Value))
	}
}

// restated is a reason in the catalogue's own words, if it has any.
func restated(w *paste.Writer, reason pendreason.Reason) string {
	if reason.Entry == nil {
		return w.Rename.Prose(reason.Sentence)
	}
	return reason.Restated(w.Rename.Name)
}
