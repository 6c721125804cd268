package read

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Reduced writes some texts as one terminal log that has only what planning needs: the lines that each reader marked,
// and the jobs as tables. It has no command of a job's, no path, and no line that was passed over.
func Reduced(texts []*Text) string {
	out := &reducer{prompts: map[string]int{}}
	replaced := paste.Replaced(texts)
	for _, text := range texts {
		lines := scan.New(text.Input, text.Value, &source.Report{})
		for _, section := range text.Sections {
			if !replaced[section] {
				out.section(section, lines)
			}
		}
	}
	return out.String()
}

// AsCapture puts a reduced text between a capture's first and last lines. made is in RFC 3339.
func AsCapture(reduced, made, zone string) string {
	return fmt.Sprintf("%s%s\n%s%d\n%s%s\n%s$\n%s\n",
		paste.CaptureStart, made, paste.CaptureFormat, paste.CaptureVersion, paste.CaptureZone, zone, reduced, paste.CaptureEnd)
}

type reducer struct {
	strings.Builder
	// prompts counts those that were written, by their brief form.
	prompts map[string]int
}

// prompt keeps two command lines apart that differ only in what is left out, lest the later replace the earlier.
func (out *reducer) prompt(prompt paste.Prompt) {
	brief := prompt.Brief("")
	out.prompts[brief]++
	if count := out.prompts[brief]; count > 1 {
		brief = prompt.Brief(strconv.Itoa(count))
	}
	out.WriteString(strings.TrimSpace("$ "+brief) + "\n")
}

func (out *reducer) section(section *paste.Section, lines *scan.Lines) {
	taken := slices.DeleteFunc(slices.Clone(section.Blocks), func(block *Block) bool { return !block.IsRead() })
	if len(taken) == 0 && section.Missed == nil {
		return
	}
	out.prompt(section.Prompt)
	for _, block := range taken {
		if block.Says.ListsJobs {
			lsfout.WriteJobs(out, block.Says.Jobs)
		}
		for line := range block.KeptLines(lines) {
			out.WriteString(line + "\n")
		}
	}
	for _, missed := range section.Missed {
		out.WriteString(paste.NotCaptured + missed.Command + " (" + missed.Why + ")\n")
	}
}
