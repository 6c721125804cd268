package read

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// This file lets configuration files outrank what commands printed: a file is a proposal, to be tried on today's state.

// Settled is the site with one entry for each thing that a file and a command both describe.
// It changes nothing of site.
func Settled(site *Contents, report *source.Report) *Contents {
	s := settler{report, site.Cluster}
	settled := *site
	settled.Queues = s.queues(site.Queues)
	settled.Users = s.users(site.Users, site.UserGroups)
	settled.UserGroups = s.groups(site.UserGroups, usersText(site.UserGroups))
	settled.Limits = s.limits(site.Limits)
	settled.Applications = outranked(site.Applications,
		func(a *paste.Application) (string, bool) { return a.Name, a.FromFile },
		func(file, live *paste.Application) *paste.Application {
			s.compare(file.At, "application "+file.Name, jobRulesText(file.JobRules), jobRulesText(live.JobRules))
			return file
		})
	settled.Partitions = outranked(site.Partitions,
		func(p paste.Partition) (string, bool) { return p.Name, p.FromFile },
		func(file, live paste.Partition) paste.Partition {
			file.Sharing = withLiveUse(file.Sharing, live.Sharing)
			return file
		})
	settled.Parameters = outranked(site.Parameters,
		func(p paste.Parameter) (string, bool) { return p.Key, p.FromFile },
		func(file, live paste.Parameter) paste.Parameter {
			if policyvalue.BearsOnAStart(file.Key) {
				s.compare(file.At, file.Key, strings.ToUpper(file.Value), strings.ToUpper(live.Value))
			}
			return file
		})
	return &settled
}

type settler struct {
	report  *source.Report
	cluster *cluster.Cluster // nil without hosts
}

func (s settler) compare(at source.Range, what, inFile, live string) {
	if inFile != live {
		s.noteDifference(at, what)
	}
}

func (s settler) noteDifference(at source.Range, what string) {
	s.report.Warn(at, remarks.FileWins,
		"The file and the live cluster differ on %s. This answer is for the file.", phrase.Clip(what))
}

// FilesDiffer reports whether the reading found a configuration that is not the one in force.
func FilesDiffer(report *source.Report) bool {
	fileWins := func(remark *source.Remark) bool { return remark.Kind == remarks.FileWins }
	return slices.ContainsFunc(report.Remarks, fileWins)
}

// outranked drops each entry that a file has one of the same name for. join gives the file's what it needs of that.
func outranked[T any](all []T, about func(T) (name string, fromFile bool), join func(file, live T) T) (kept []T) {
	inFile := map[string]int{}
	all = slices.Clone(all)
	for i, entry := range all {
		if name, fromFile := about(entry); fromFile && name != "" {
			inFile[name] = i
		}
	}
	dropped := make([]bool, len(all))
	for i, entry := range all {
		name, fromFile := about(entry)
		last, found := inFile[name]
		dropped[i] = found && i != last
		if found && !fromFile {
			all[last] = join(all[last], entry)
		}
	}
	for i, entry := range all {
		if !dropped[i] {
			kept = append(kept, entry)
		}
	}
	return kept
}

func (s settler) queues(all []*paste.Queue) []*paste.Queue {
	settled := outranked(all, func(q *paste.Queue) (string, bool) { return q.Name, q.FromFile }, s.withLiveState)
	for i, q := range settled {
		if q.FromFile && q.StatusAt.Input == source.Nowhere {
			// Only a command tells whether it is open and active.
			assumed := *q
			assumed.StatusAt = q.At
			assumed.NotChecked = append(slices.Clip(q.NotChecked), "STATUS")
			assumed.WindowNeedsClock = q.Window != "" && !q.UnreadWindow
			settled[i] = &assumed
		}
	}
	return settled
}

func (s settler) withLiveState(file, live *paste.Queue) *paste.Queue {
	q := *file
	q.Default = q.Default || live.Default
	q.Sharing = withLiveUse(file.Sharing, live.Sharing)
	s.compare(q.At, "queue "+q.Name, s.queueText(&q, live.RowOnly), s.queueText(live, live.RowOnly))
	if live.StatusAt.Input == source.Nowhere {
		return &q
	}
	q.Closed, q.Activity, q.StatusAt, q.InUse = live.Closed, live.Activity, live.StatusAt, live.InUse
	if !live.RowOnly && !slices.Equal(strings.Fields(q.Window), strings.Fields(live.Window)) {
		// The status is that under the old window.
		if q.Activity == policy.InactiveByWindow {
			q.Activity = policy.Active
		}
		if q.Window != "" {
			doubtWindow(&q.Queue, q.UnreadWindow, "DISPATCH_WINDOW")
		}
	}
	return &q
}

// withLiveUse gives a file's shares the tables that a command printed.
func withLiveUse(file, live paste.Sharing) paste.Sharing {
	file.Tables = fuller(file.Tables, live.Tables)
	if file.IsTimed && live.Accounts != nil {
		// Only the cluster tells which of the file's shares hold now.
		file.Accounts = live.Accounts
	}
	return file
}

func amountsText(amounts ...*amount.Amount) (text string) {
	for _, a := range amounts {
		text += fmt.Sprint(cmp.Or(a, new(amount.Unknown())).Float(), " ")
	}
	return text
}

// queueText is equal for queues with the same rules. A row has only some.
func (s settler) queueText(q *paste.Queue, asRow bool) string {
	slotLimits := amountsText(q.SlotsPerUser, q.SlotsPerHost, q.SlotsPerProcessor)
	text := fmt.Sprint(q.Priority, q.Share["slots"].Value, slotLimits)
	if asRow {
		return text
	}
	for _, threshold := range slices.SortedFunc(slices.Values(q.Thresholds), byResource) {
		text += fmt.Sprint(threshold.Resource, threshold.Value)
	}
	return text + fmt.Sprint(s.hostsText(q.Hosts), namesText(q.Users), namesText(q.Shareholders),
		q.NoExclusive, q.Interactive, q.HostLimit, strings.Fields(q.Window),
		jobRulesText(q.JobRules))
}

func byResource(a, b policy.Threshold) int { return cmp.Compare(a.Resource, b.Resource) }

func jobRulesText(rules policy.JobRules) string {
	request := cmp.Or(rules.Request, &resreq.Request{}).String()
	return fmt.Sprint(request, rules.TaskLimit, rules.JobSizes,
		rules.RunLimit, rules.DefaultRunLimit, rules.MemoryLimit)
}

// namesText forgives their order, and the / with which a command marks a group.
func namesText(names []string) string {
	return fmt.Sprint(slices.Sorted(strings.FieldsSeq(strings.ReplaceAll(strings.Join(names, " "), "/", ""))))
}

// hostsText is equal for lists of the same hosts: a file may say "all ~fat" where a command prints each host.
func (s settler) hostsText(words []string) string {
	hasPreference := slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, "+") })
	if s.cluster == nil || hasPreference {
		return namesText(words)
	}
	if len(words) == 0 {
		words = []string{"all"}
	}
	return fmt.Sprint(spelledOut(s.cluster, words))
}

// usersText gives a text that is equal for lists of the same users, whether or not they spell out the groups in them.
func usersText(groups []paste.NamedGroup) func(words []string) string {
	members := paste.Members(groups)
	return func(words []string) string {
		users, seen := []string{}, map[string]bool{}
		for pending := slices.Clone(words); len(pending) > 0; pending = pending[1:] {
			name := strings.TrimSuffix(pending[0], "/")
			inner, isGroup := members[name]
			if !seen[name] && !isGroup {
				users = append(users, name)
			} else if !seen[name] {
				pending = append(pending, inner...)
			}
			seen[name] = true
		}
		return namesText(users)
	}
}

func groupName(g paste.NamedGroup) (name string, fromFile bool) { return g.Name, g.FromFile }

func (s settler) groups(all []paste.NamedGroup, text func(members []string) string) []paste.NamedGroup {
	return outranked(all, groupName, func(file, live paste.NamedGroup) paste.NamedGroup {
		s.compare(file.At, "group "+file.Name, text(file.Members), text(live.Members))
		return file
	})
}

// users spells out the file's default, which covers every user and group that the file does not name.
func (s settler) users(all []policy.UserLimit, groups []paste.NamedGroup) []policy.UserLimit {
	nameOf := func(row policy.UserLimit) (string, bool) { return strings.TrimSuffix(row.Name, "/"), row.FromFile }
	isFileDefault := func(row policy.UserLimit) bool { return row.FromFile && row.Name == "default" }
	if i := slices.IndexFunc(all, isFileDefault); i >= 0 {
		var unnamed []policy.UserLimit
		add := func(name string) {
			row := all[i]
			row.Name = name
			unnamed = append(unnamed, row)
		}
		for _, row := range all {
			add(row.Name)
		}
		for _, group := range groups {
			add(group.Name)
		}
		// Of the rows of one name, the file's last counts.
		all = slices.Concat(unnamed, all)
	}
	return outranked(all, nameOf, func(file, live policy.UserLimit) policy.UserLimit {
		s.compare(file.At, "the limits of "+file.Name, amountsText(file.Slots, file.SlotsPerProcessor),
			amountsText(live.Slots, live.SlotsPerProcessor))
		file.InUse = live.InUse
		return file
	})
}

// limits leaves the rows of blimits, which give the use, and sections that hold only at certain times.
func (s settler) limits(all []policy.LimitRule) []policy.LimitRule {
	nameOf := func(rule policy.LimitRule) (string, bool) {
		if rule.Name == "" || rule.Held != nil || rule.Unchecked {
			return "", rule.FromFile
		}
		return rule.Name + " " + rule.Resource, rule.FromFile
	}
	text := func(rule policy.LimitRule) string {
		text := fmt.Sprint(rule.Amount)
		for _, kind := range policyvalue.ConsumerKinds {
			text += fmt.Sprint(kind.Consumers(&rule).Each, namesText(kind.Consumers(&rule).Names))
		}
		return text
	}
	return outranked(all, nameOf, func(file, live policy.LimitRule) policy.LimitRule {
		s.compare(file.At, "limit "+file.Name, text(file), text(live))
		return file
	})
}
