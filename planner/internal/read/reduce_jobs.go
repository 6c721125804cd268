package read

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/pendreason"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/renamer"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
)

// reducedJobs copies some jobs with no more in them than planning needs.
func reducedJobs(jobs []*job.Record, rename *renamer.Renamer) []*job.Record {
	reduced := make([]*job.Record, len(jobs))
	for i, listed := range jobs {
		j := *listed
		j.Name = job.PlainName(j.Name)
		j.Command.Value = submit.ReducedCommand(listed, rename)
		if dependency := j.Option("-w"); dependency != "" {
			j.Replace("-w", submit.ReducedDependency(dependency, rename))
		}
		if j.ByHand && !job.IsID(j.ID) {
			j.ID = rename.Text(job.PlainName(j.ID))
		}
		if rename != nil {
			j.Name = submit.RenamedJob(listed.Name, rename)
			renameJob(&j, rename)
		}
		reduced[i] = &j
	}
	return reduced
}

// renameJob leaves alone what the job shares with its original.
func renameJob(j *job.Record, rename *renamer.Renamer) {
	for _, text := range []*string{&j.User, &j.FromHost, &j.Hosts, &j.CombinedText.Value} {
		*text = rename.Text(*text)
	}
	j.Options = slices.Clone(j.Options)
	for i, option := range j.Options {
		if option.Name != "-w" {
			j.Options[i].Value.Value = rename.Text(option.Value.Value)
		}
	}
	j.ReservedSlots = slices.Clone(j.ReservedSlots)
	for i := range j.ReservedSlots {
		j.ReservedSlots[i].Host = rename.Text(j.ReservedSlots[i].Host)
	}
	j.Reasons = slices.Clone(j.Reasons)
	for i := range j.Reasons {
		j.Reasons[i].Text = submit.RenamedReason(j.Reasons[i].Text, rename)
	}
	if j.History != nil {
		j.History = new(*j.History)
		j.History.ShareGroup = rename.Text(j.History.ShareGroup)
		j.History.ExitReason, _, _ = strings.Cut(j.History.ExitReason, ":")
		j.History.ExitReason = rename.Text(j.History.ExitReason)
	}
}

func reducedArrays(arrays []*job.ArrayCounts, rename *renamer.Renamer) (reduced []*job.ArrayCounts) {
	for _, listed := range arrays {
		array := *listed
		array.Name, array.User = job.PlainName(listed.Name), rename.Text(listed.User)
		if rename != nil {
			array.Name = submit.RenamedJob(listed.Name, rename)
		}
		reduced = append(reduced, &array)
	}
	return reduced
}

// NewRenamer tells a renamer the names of a site.
func NewRenamer(site *Contents, p *policy.Policy, listed *job.Records) *renamer.Renamer {
	n := renamer.New(site.Cluster)
	n.Keep(slices.Concat(p.QueueNames(), p.ApplicationNames(), p.ProjectPaths())...)
	n.Keep(p.DefaultQueue, p.DefaultProject, p.DefaultApplication)
	for group := range p.UserGroups {
		n.Keep(group)
	}
	for group := range p.HostGroups {
		n.Keep(group)
	}
	for _, rule := range p.LimitRules {
		if rule.OfJobGroup() {
			// Its path may hold anything.
			continue
		}
		n.Keep(rule.Name, rule.Resource)
		for _, dimension := range policy.Dimensions {
			if consumers := dimension.Consumers(&rule); consumers != &rule.Users {
				n.Keep(consumers.Names...)
			}
		}
	}
	n.Users(p.Users()...)
	for _, group := range site.JobGroups {
		n.Users(group.Owner)
	}
	for _, array := range site.Arrays {
		n.Users(array.User)
	}
	n.Hosts(p.HostNames()...)
	for _, group := range site.Groups {
		n.Hosts(group.Members...)
	}
	for _, j := range site.Jobs {
		n.Keep(j.Option("-q"), j.Option("-P"), j.Option("-app"))
		n.Users(j.User)
		submit.TellAwaited(j.Option("-w"), n)
		n.Hosts(j.FromHost, j.Hosts, j.Option("-m"))
		if whole := listed.Find(j.ID); j.Cut && whole != nil && strings.HasPrefix(whole.User, j.User) {
			n.CutUser(j.User, whole.User)
		}
	}
	keepBlamedResources(site.Jobs, n)
	return n
}

// keepBlamedResources lets a resource that no host shows have the same name in a pend reason as in the job's request.
func keepBlamedResources(jobs []*job.Record, n *renamer.Renamer) {
	seen := map[string]bool{}
	for _, j := range jobs {
		for _, line := range j.Reasons {
			if !seen[line.Text] {
				seen[line.Text] = true
				reason, _ := pendreason.Parse(line.Text)
				n.Keep(reason.Resource)
			}
		}
	}
}
