package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/assist"
	"github.com/spanplan/spanplan/planner/internal/capture"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/refusal"
	"github.com/spanplan/spanplan/planner/internal/termination"
)

// referenceCommand prints the manual's tables from the code that they describe.
// It is for the site's build, and no part of the command line's interface.
func referenceCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "internal-reference",
		Hidden: true,
		RunE: func(command *cobra.Command, _ []string) error {
			var links []string
			for _, entry := range assist.Glossary {
				links = append(links, entry.Link)
			}
			tables := map[string]string{
				"flags":        flagTables(command.Root()),
				"settings":     settingsTable(),
				"options":      optionsTable(),
				"reasons":      reasonsTable(),
				"groups":       groupsTable(),
				"capture":      "```\n" + planner.Load(planner.Input{}).Hosts().Capture + "\n```\n",
				"captured":     capturedTable(),
				"terminations": terminationsTable(),
				"formats":      formatsTable(),
				"refusals":     refusalSections(),
				"job-reasons":  catalogueSections(false),
				"host-reasons": catalogueSections(true),
			}
			return printJSON(command.OutOrStdout(), map[string]any{"tables": tables, "links": links}, exitFits)
		},
	}
}

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func header(cells ...string) string {
	return row(cells...) + strings.Repeat("|---", len(cells)) + "|\n"
}

func code(text, otherwise string) string {
	if text == "" {
		return otherwise
	}
	return "`" + text + "`"
}

func flagTables(root *cobra.Command) (text string) {
	for _, command := range root.Commands() {
		if command.Hidden || !command.HasAvailableLocalFlags() {
			continue
		}
		// Help indents the examples, and the manual does not.
		examples := strings.ReplaceAll(strings.TrimSpace(command.Example), "\n  ", "\n")
		text += fmt.Sprintf("### %s\n\n%s.\n\n```\n%s\n```\n\n", command.Name(), command.Short, examples)
		text += header("Flag", "Meaning")
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			value, usage := pflag.UnquoteUsage(flag)
			name := strings.TrimSpace("--" + flag.Name + " " + value)
			if flag.Shorthand != "" {
				name = "-" + flag.Shorthand + ", " + name
			}
			text += row(code(name, ""), usage)
		})
		text += "\n"
	}
	return text
}

func settingsTable() string {
	settings := planner.Settings()
	dialects := settings[0].Values
	text := header(append([]string{"Setting", "Meaning"}, dialects...)...)
	for _, setting := range settings[1:] {
		cells := []string{code(setting.Name, ""), setting.About}
		if setting.Values != nil {
			cells[1] += " Values: `" + strings.Join(setting.Values, "`, `") + "`."
		}
		for _, dialect := range dialects {
			value := strings.ReplaceAll(setting.Defaults[dialect], ",", ", ")
			cells = append(cells, code(value, "none"))
		}
		text += row(cells...)
	}
	return text
}

func optionsTable() string {
	text := header("Option", "Meaning")
	for _, entry := range assist.Glossary {
		if entry.Within == "bsub" {
			text += row(code(entry.Word, ""), entry.Help)
		}
	}
	return text
}

// reasonsTable links each reason to its example, so that the build fails on a code without one.
func reasonsTable() string {
	text := header("Code", "Meaning", "LSF's wording")
	for _, cause := range explain.Causes {
		name := string(cause.Code)
		text += row("["+code(name, "")+"](#"+name+")", cause.Meaning, wordings(cause.LSF))
	}
	return text
}

func groupsTable() string {
	text := header("Code", "Meaning", "LSF's wording")
	for _, group := range explain.GroupKinds {
		text += row(code(group.Code, ""), group.Meaning, wordings(group.LSF))
	}
	return text
}

func wordings(lines []string) string { return code(strings.Join(lines, "`; `"), "none is known") }

func formatsTable() string {
	text := header("What", "From", "Gives")
	for _, format := range planner.Formats() {
		text += row(format.Name, code(format.Command, "you"), format.Gives)
	}
	return text
}

// catalogueSections gives each of LSF's reasons a heading of its own, so that a search finds it.
func catalogueSections(onHosts bool) (text string) {
	placeholders := strings.NewReplacer("%s", "NAME", "{id}", "JOBID", "{user}", "USER", "{queue}", "QUEUE")
	for _, entry := range pendreason.Catalogue {
		if entry.OnHosts != onHosts {
			continue
		}
		text += "### " + entry.Spellings[0] + "\n\n" + phrase.Capital(entry.Meaning) + ". " + entry.Action
		if !onHosts {
			text += " Outlook: `" + string(entry.Outlook) + "`."
		}
		text += fmt.Sprintf(" Code: [`%[1]s`](reasons.md#%[1]s).\n\n", entry.Codes[0])
		for _, spelling := range entry.Spellings[1:] {
			text += "- Also printed as “" + spelling + "”.\n"
		}
		for _, next := range entry.Next {
			text += "- `" + next.Command + "` " + strings.ToLower(next.Text[:1]) + next.Text[1:] + "\n"
		}
		text += "\n"
	}
	return placeholders.Replace(text)
}

func terminationsTable() string {
	text := header("Word", "The job…", "What to do")
	for _, entry := range termination.Catalogue {
		text += row(code(entry.Word, ""), entry.Meaning, entry.Action)
	}
	return text
}

// refusalSections gives each refusal a heading of its own, so that a search finds it.
func refusalSections() (text string) {
	for _, entry := range refusal.Catalogue {
		text += "### " + entry.Spellings[0] + "\n\nThis means that " + entry.Meaning + ". " + entry.Advice
		text += " Code: " + code(entry.Code, "") + ".\n\n"
		for _, spelling := range entry.Spellings[1:] {
			text += "- Also printed as “" + spelling + "”.\n"
		}
		if next := entry.Next; next.Command != "" {
			text += "- " + code(next.Command, "") + " " + strings.ToLower(next.Text[:1]) + next.Text[1:] + "\n"
		}
		text += "\n"
	}
	return text
}

func capturedTable() string {
	table := header("Command", "Where the cluster lacks an option")
	for _, forms := range capture.Commands {
		plainer := ""
		if len(forms) > 1 {
			plainer = "`" + strings.Join(forms[1:], "`, `") + "`"
		}
		table += row("`"+forms[0]+"`", plainer)
	}
	return table
}
