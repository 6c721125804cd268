package read

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/lsfout"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyfile"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Contents is what the pasted texts say about a cluster.
type Contents = paste.Contents

// Block is a run of lines that belong together.
type Block = paste.Block

// Text is one text, cut and read.
type Text = paste.Text

// Read reads one text into a value, which does not change.
func Read(input source.Input, value string, bounds source.Bounds) *Text {
	if strings.TrimSpace(value) == "" {
		return &Text{Input: input, Value: value}
	}
	text := splitter.Read(input, value, bounds)
	taken := slices.DeleteFunc(text.Blocks(), func(block *Block) bool { return !block.IsRead() })
	isOutput := func(block *Block) bool { return block.Format != policyfile.Document }
	switch {
	case text.Report.Failed():
	case input.Role() == source.Policy && !slices.ContainsFunc(taken, isOutput) && !tellsOfFailure(text):
		takeWholeAsPolicy(text)
	case input.Role() == source.Workload && len(taken) == 0:
		text.Report.Invalid(source.Range{Input: input}, remarks.NoTable,
			"No table of running jobs was found. "+
				"It needs a header with job and hosts, and may have user, project, queue and time_left.")
	}
	return text
}

func tellsOfFailure(text *Text) bool {
	return slices.ContainsFunc(text.Sections, func(section *paste.Section) bool { return section.Missed != nil })
}

// Merge is all that some texts say, with their hosts joined into site.Cluster. It changes none of them.
// A host text with no table in it is an error, never a cluster without hosts.
func Merge(texts []*Text, bounds source.Bounds, report *source.Report) *Contents {
	var own source.Report
	defer report.Merge(&own)
	site := paste.Merge(texts, &own)
	site.Hosts.Bounds = bounds
	paste.CheckSizeOfRules(site.Blocks, bounds, &own)
	switch hostText := lastHostText(texts); {
	case own.Failed():
		return site
	case site.Hosts.HasHosts():
		joinHosts(site, &own)
	case hostText != nil && !listsWaitingJobs(site, hostText.Input):
		reportNoHosts(site, hostText.Input, &own)
		return site
	}
	if site.Cluster != nil {
		site.Cluster.Reservations = site.Reservations
	}
	notePassedOver(site, &own)
	noteMissed(site, &own)
	return site
}

// Unjoined is what one text says, for a look at which kinds of thing it has.
func Unjoined(text *Text) *Contents { return paste.Merge([]*Text{text}, &source.Report{}) }

func lastHostText(texts []*Text) (last *Text) {
	for _, text := range texts {
		if text.Input.Role() == source.Hosts && strings.TrimSpace(text.Value) != "" {
			last = text
		}
	}
	return last
}

func joinHosts(site *Contents, report *source.Report) {
	listed := site.Groups
	site.Groups = outranked(listed, groupName, func(file, _ paste.NamedGroup) paste.NamedGroup { return file })
	site.Cluster = site.Hosts.Join(paste.Members(site.Groups), report)
	if site.Cluster == nil {
		return
	}
	spellOutGroups(site.Cluster, site.Groups)
	s := settler{report, site.Cluster}
	s.groups(listed, s.hostsText)
	site.Units = outranked(site.Units,
		func(unit paste.Unit) (string, bool) { return unit.Name, unit.FromFile },
		func(file, live paste.Unit) paste.Unit {
			s.compare(file.At, "compute unit "+file.Name, s.hostsText(file.Members), s.hostsText(live.Members))
			return file
		})
	addUnits(site.Cluster, site.Units)
	applyHostRules(site.Cluster, site.HostRules, s)
}

var (
	fenced     = regexp.MustCompile("(?s)^\\s*(?:```[^\n]*\n(.*?)(?:```|$))?")
	promptLine = regexp.MustCompile(`(?m)^\$( .*)?\r?$\n?`)
)

// takeWholeAsPolicy reads a policy text that holds no output as YAML throughout, so that a misspelt key is an error.
// A prompt starts a further document, and a Markdown fence around one is no part of it.
func takeWholeAsPolicy(t *Text) {
	text := t.Value
	block := &Block{Format: policyfile.Document, Summary: "a policy in YAML", Says: &Contents{}}
	block.Whole = source.Range{Input: t.Input, End: len(text)}
	block.First = block.Whole.Before()
	start := 0
	for _, prompt := range append(promptLine.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		at := source.Range{Input: t.Input, Start: start, End: prompt[0]}
		if found := fenced.FindStringSubmatchIndex(text[at.Start:at.End]); found[2] >= 0 {
			at.Start, at.End = start+found[2], start+found[3]
		}
		block.Says.Documents = append(block.Says.Documents, at)
		start = prompt[1]
	}
	t.Sections = []*paste.Section{{Blocks: []*Block{block}}}
}

func listsWaitingJobs(site *Contents, input source.Input) bool {
	return slices.ContainsFunc(site.Jobs, func(listed *job.Record) bool {
		return listed.At.Input == input && !listed.UsesSlots()
	})
}

func reportNoHosts(site *Contents, input source.Input, report *source.Report) {
	const advice = "Paste the output of bhosts -w, or a table with the columns host and slots."
	isOfOtherInput := func(block *Block) bool { return block.First.Input != input }
	blocks := slices.DeleteFunc(slices.Clone(site.Blocks), isOfOtherInput)
	table := slices.IndexFunc(blocks, func(block *Block) bool { return block.IsRead() && block.Says.Hosts.Len() > 0 })
	showsHosts := func(missed paste.Missed) bool { return missed.Format.Shows == lsfout.Bhosts.Shows }
	failed := slices.IndexFunc(site.Missed, showsHosts)
	switch {
	case failed >= 0:
		missed := site.Missed[failed]
		report.Invalid(missed.At, remarks.NoTable, "There are no hosts, as %s.", FailureText(missed))
	case table >= 0:
		report.Invalid(blocks[table].First, remarks.NoTable, "This table has a header but no hosts.")
	case len(blocks) > 0 && !slices.ContainsFunc(blocks, (*Block).IsRead):
		report.Invalid(blocks[0].First, remarks.NoTable, "No table of hosts was found; the text starts with %s. %s",
			phrase.Quote(blocks[0].Summary), advice)
	default:
		report.Invalid(source.Range{Input: input}, remarks.NoTable, "There is no table of hosts here. "+advice)
	}
}

// addUnits gives each host a column for each type of compute unit.
// cu is the finest, whose units hold the hosts themselves.
func addUnits(c *cluster.Cluster, units []paste.Unit) {
	for _, unit := range units {
		c.Groups[unit.Name] = unit.Members
	}
	budget := cluster.MaxHosts
	own := map[string]bool{}
	for _, unit := range units {
		columns := []string{strings.ToLower(unit.Type)}
		isHost := func(name string) bool {
			_, isGroup := c.Groups[name]
			return !isGroup
		}
		if slices.ContainsFunc(unit.Members, isHost) {
			columns = append(columns, "cu")
		}
		hosts, _ := c.Members(unit.Name, &budget)
		for _, column := range columns {
			if !own[column] {
				// A column that a table has is shared with the text that it was read from.
				own[column] = true
				c.Attributes[column] = cmp.Or(c.Attributes[column].Clone(), cluster.NewAttribute(c.Len()))
			}
			for _, host := range hosts {
				c.Attributes[column].Codes[host] = c.Attributes[column].Code(unit.Name)
			}
		}
	}
}
