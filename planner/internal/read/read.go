package read

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyfile"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Site is what the pasted texts say about a cluster. Start with an empty one, and read Hosts, Policy and Workload in that order.
type Site = paste.Site

// Hosts reads the host text, and sets site.Cluster. Text with no table in it is an error, never a cluster without hosts.
func Hosts(site *Site, text string, maxHosts int, report *source.Report) {
	site.Hosts = hosttable.Set{MaxHosts: maxHosts}
	defer forgetTables(site)
	paste.Split(site, formats, source.Hosts, text, report)
	if report.Failed() {
		return
	}
	if !site.Hosts.HasHosts() {
		reportNoHosts(site, report)
		return
	}
	if passedOver := site.PassedOverIn(source.Hosts); len(passedOver) > 0 {
		first := passedOver[0]
		report.Note(first.First, "line-ignored", "Lines outside any table, such as %s, are passed over.", phrase.Quote(first.Summary))
	}
	site.Cluster = site.Hosts.Join(site.GroupsIn(source.Hosts), report)
}

// forgetTables frees the tables of a text. Only those of the host text become the cluster.
func forgetTables(site *Site) { site.Hosts = hosttable.Set{} }

func reportNoHosts(site *Site, report *source.Report) {
	const advice = "Paste the output of bhosts -w, or a table with the columns host and slots."
	taken := site.TakenIn(source.Hosts)
	passedOver := site.PassedOverIn(source.Hosts)
	onlyHeaders := len(taken) > 0 && len(site.Hosts.Pools) == 0 && len(site.Queues) == 0 && len(site.Groups) == 0
	switch {
	case onlyHeaders:
		report.Invalid(taken[0].First, "no-table", "This table has a header but no hosts.")
	case len(passedOver) > 0:
		first := passedOver[0]
		report.Invalid(first.First, "no-table", "No table of hosts was found; the text starts with %s. %s",
			phrase.Quote(first.Summary), advice)
	default:
		report.Invalid(source.Range{Input: source.Hosts}, "no-table", "There is no table of hosts here. "+advice)
	}
}

// Policy reads the policy text, which is YAML, the output of LSF's commands, or empty.
// Queues that came with the hosts are part of the policy, unless it has its own of the same name.
func Policy(site *Site, text string, report *source.Report) *policy.Policy {
	file := policyfile.New(report)
	if IsPastedPolicy(text) {
		site.Hosts = hosttable.Set{MaxHosts: cluster.MaxHosts}
		paste.Split(site, formats, source.Policy, text, report)
		forgetTables(site)
		file.Policy.HostGroups = site.GroupsIn(source.Policy)
	} else {
		file.Read(text)
	}
	for _, queue := range slices.Concat(site.QueuesIn(source.Policy), site.QueuesIn(source.Hosts)) {
		addQueue(file.Policy, queue, report)
	}
	file.Policy.Index()
	file.CheckReferences()
	return file.Policy
}

// IsPastedPolicy reports whether a policy text is the output of LSF's commands, and not YAML.
func IsPastedPolicy(text string) bool {
	lines := scan.Lines{Text: text, Report: &source.Report{}}
	for !lines.Done() {
		line := strings.TrimSpace(lines.Next().Text)
		for _, format := range formats {
			if format.PolicyMark != "" && strings.HasPrefix(line, format.PolicyMark) {
				return true
			}
		}
	}
	return false
}

func addQueue(p *policy.Policy, queue *paste.Queue, report *source.Report) {
	if p.Queue(queue.Name) != nil {
		return
	}
	report.Merge(&queue.Faults)
	p.Queues = append(p.Queues, &queue.Queue)
	if queue.Default && p.DefaultQueue == "" {
		p.DefaultQueue = queue.Name
	}
}

// Workload reads the table of running jobs into site.Running.
func Workload(site *Site, text string, report *source.Report) {
	paste.Split(site, formats, source.Workload, text, report)
	if len(site.TakenIn(source.Workload)) == 0 && !report.Failed() {
		report.Invalid(source.Range{Input: source.Workload}, "no-table",
			"No table of running jobs was found. It needs a header with job and hosts, and may have user, project, queue and time_left.")
	}
}
