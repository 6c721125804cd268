package read

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyfile"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Site is what the pasted texts say about a cluster.
type Site = paste.Site

// Block is a run of lines that belong together.
type Block = paste.Block

// Job is one job that the texts list.
type Job = paste.Job

// Jobs is every job that the texts list.
type Jobs = paste.Jobs

// Texts splits the texts that are not empty, and joins all their hosts into site.Cluster.
// A host text with no table in it is an error, never a cluster without hosts.
func Texts(texts *source.Texts, bounds source.Bounds, report *source.Report) *Site {
	site := &Site{Bounds: bounds, Hosts: hosttable.Set{Bounds: bounds}}
	failed := false
	for _, input := range []source.Input{source.Hosts, source.Policy, source.Workload, source.Job} {
		// Each text gets a report of its own, so that errors in one do not stop the reading of the next.
		var own source.Report
		split(site, input, texts.Of[input], &own)
		failed = failed || own.Failed()
		report.Merge(&own)
	}
	switch {
	case failed:
	case site.Hosts.HasHosts():
		var own source.Report
		joinHosts(site, &own)
		report.Merge(&own)
		notePassedOver(site, source.Hosts, report)
	case strings.TrimSpace(texts.Of[source.Hosts]) != "" && !listsWaitingJobs(site):
		reportNoHosts(site, report)
	}
	if site.Cluster != nil {
		site.Cluster.Reservations = site.Reservations
	}
	// The tables are used up.
	site.Hosts = hosttable.Set{}
	return site
}

func joinHosts(site *Site, report *source.Report) {
	listed := site.Groups
	site.Groups = outranked(listed, groupName, func(file, _ paste.Group) paste.Group { return file })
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

// JobText splits a job text alone. Its hosts are not joined: a caller that finds some reads all texts again.
func JobText(text string, bounds source.Bounds, report *source.Report) *Site {
	site := &Site{Bounds: bounds, Hosts: hosttable.Set{Bounds: bounds}}
	split(site, source.Job, text, report)
	return site
}

func split(site *Site, input source.Input, text string, report *source.Report) {
	if strings.TrimSpace(text) == "" {
		return
	}
	splitter.Split(site, input, text, report)
	taken := site.TakenIn(input)
	isOutput := func(block paste.Block) bool { return block.Format != policyfile.Document.Name }
	switch {
	case input == source.Policy && !slices.ContainsFunc(taken, isOutput):
		takeWholeAsPolicy(site, text)
	case input == source.Workload && len(taken) == 0 && !report.Failed():
		report.Invalid(source.Range{Input: source.Workload}, "no-table",
			"No table of running jobs was found. It needs a header with job and hosts, and may have user, project, queue and time_left.")
	case input == source.Policy || input == source.Workload:
		notePassedOver(site, input, report)
	}
}

var (
	fenced     = regexp.MustCompile("(?s)^\\s*(?:```[^\n]*\n(.*?)(?:```|$))?")
	promptLine = regexp.MustCompile(`(?m)^\$ .*\n`)
)

// takeWholeAsPolicy reads a policy text that holds no output as YAML throughout, so that a misspelt key is an error.
// A prompt starts a further document, and a Markdown fence around one is no part of it.
func takeWholeAsPolicy(site *Site, text string) {
	inPolicy := func(at source.Range) bool { return at.Input == source.Policy }
	site.Documents = slices.DeleteFunc(site.Documents, inPolicy)
	site.PassedOver = slices.DeleteFunc(site.PassedOver, func(block paste.Block) bool { return inPolicy(block.First) })
	start := 0
	for _, prompt := range append(promptLine.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		at := source.Range{Input: source.Policy, Start: start, End: prompt[0]}
		if found := fenced.FindStringSubmatchIndex(text[at.Start:at.End]); found[2] >= 0 {
			at.Start, at.End = start+found[2], start+found[3]
		}
		site.Documents = append(site.Documents, at)
		start = prompt[1]
	}
}

func notePassedOver(site *Site, input source.Input, report *source.Report) {
	if passedOver := site.PassedOverIn(input); len(passedOver) > 0 {
		first := passedOver[0]
		report.Note(first.First, "line-ignored", "Lines outside any table, such as %s, are passed over.", phrase.Quote(first.Summary))
	}
}

func listsWaitingJobs(site *Site) bool {
	return slices.ContainsFunc(site.Jobs, func(listed *paste.Job) bool { return listed.At.Input == source.Hosts && !listed.Holds() })
}

func reportNoHosts(site *Site, report *source.Report) {
	const advice = "Paste the output of bhosts -w, or a table with the columns host and slots."
	taken := site.TakenIn(source.Hosts)
	passedOver := site.PassedOverIn(source.Hosts)
	switch {
	case len(taken) > 0 && site.Hosts.Len() > 0:
		report.Invalid(taken[0].First, "no-table", "This table has a header but no hosts.")
	case len(passedOver) > 0 && len(taken) == 0:
		first := passedOver[0]
		report.Invalid(first.First, "no-table", "No table of hosts was found; the text starts with %s. %s",
			phrase.Quote(first.Summary), advice)
	default:
		report.Invalid(source.Range{Input: source.Hosts}, "no-table", "There is no table of hosts here. "+advice)
	}
}

// addUnits gives each host a column for each type of compute unit. cu is the finest, whose units hold the hosts themselves.
func addUnits(c *cluster.Cluster, units []paste.Unit) {
	for _, unit := range units {
		c.Groups[unit.Name] = unit.Members
	}
	budget := cluster.MaxHosts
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
			if c.Attributes[column] == nil {
				c.Attributes[column] = cluster.NewAttribute(c.Len())
			}
			for _, host := range hosts {
				c.Attributes[column].Codes[host] = c.Attributes[column].Code(unit.Name)
			}
		}
	}
}
