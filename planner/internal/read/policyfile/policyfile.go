// Package policyfile reads a site's policy: the YAML file, or queues as
// bqueues -l prints them. Every fault is reported at its line.
package policyfile

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/internal/tables"
)

// version is the newest format of the file. A file without one is version 1.
const version = 1

type reader struct {
	document
	*policy.Policy
	// queueNames and projectNames are references, checked once all is read.
	queueNames, projectNames []*yaml.Node
}

// Read reads a policy text, which may be empty. pasted holds queues that came
// with the hosts; the policy's own outrank them.
func Read(text string, pasted []tables.QueueRecord, report *source.Report) *policy.Policy {
	r := &reader{document: document{text: text, report: report}, Policy: &policy.Policy{HostGroups: map[string][]string{}}}
	if tables.HoldsQueues(text) {
		paste := tables.ReadQueues(text, report)
		pasted, r.HostGroups = slices.Concat(paste.Queues, pasted), paste.Groups
	} else if root := r.parse(); root != nil {
		r.fields(root, "the policy", r.topLevel())
	}
	for _, record := range pasted {
		r.addPasted(record)
	}
	r.Index()
	r.checkReferences(r.queueNames, r.QueueNames(), "queue")
	r.checkReferences(r.projectNames, append(r.ProjectPaths(), "default"), "project")
	return r.Policy
}

func (r *reader) topLevel() keys {
	return keys{
		"version": func(n *yaml.Node) {
			if r.number(n, 1) > version {
				r.invalid(n, "This policy is of version %s, and this release reads up to version %d.", n.Value, version)
			}
		},
		"settings":          r.settings,
		"default_queue":     func(n *yaml.Node) { r.DefaultQueue, r.queueNames = r.word(n), append(r.queueNames, n) },
		"default_project":   func(n *yaml.Node) { r.DefaultProject = r.projectName(n) },
		"require_run_limit": func(n *yaml.Node) { r.RequireRunLimit = r.flag(n) },
		"max_array_size":    r.maxArraySize,
		"user_groups":       func(n *yaml.Node) { r.UserGroups = r.groups(n, "user_groups", r.words) },
		"host_groups":       func(n *yaml.Node) { r.HostGroups = r.groups(n, "host_groups", r.hostNames) },
		"users":             r.users,
		"cluster_admins":    func(n *yaml.Node) { r.ClusterAdmins = r.words(n) },
		"grants":            func(n *yaml.Node) { r.each(n, r.grant) },
		"queues":            func(n *yaml.Node) { r.each(n, r.named("queue", r.queue)) },
		"applications":      func(n *yaml.Node) { r.each(n, r.named("application", r.application)) },
		"projects":          func(n *yaml.Node) { r.each(n, r.named("project", r.project)) },
		"fairshare":         r.fairshare,
	}
}

// named checks that every entry of a list has a name of its own.
func (r *reader) named(what string, read func(*yaml.Node) string) func(*yaml.Node) {
	seen := map[string]bool{}
	return func(n *yaml.Node) {
		name := read(n)
		if key := phrase.If(what == "project", "path", "name"); name == "" && n.Kind == yaml.MappingNode {
			r.invalid(n, "This %s has no %s.", what, key)
		} else if seen[name] && name != "" {
			r.invalid(n, "The %s %s is defined twice.", what, phrase.Quote(name))
		}
		seen[name] = true
	}
}

func (r *reader) projectName(n *yaml.Node) string {
	r.projectNames = append(r.projectNames, n)
	return r.word(n)
}

func (r *reader) checkReferences(references []*yaml.Node, known []string, what string) {
	defined := make(map[string]bool, len(known))
	for _, name := range known {
		defined[name] = true
	}
	for _, n := range references {
		if n.Value != "" && !defined[n.Value] && !r.report.Flooded() {
			r.invalid(n, "The policy defines no %s %s.", what, phrase.Quote(n.Value)).Suggest(phrase.Nearest(n.Value, known))
		}
	}
}

func (r *reader) settings(n *yaml.Node) {
	r.pairs(n, "settings", func(key, value *yaml.Node) {
		r.Settings = append(r.Settings, settings.Choice{Name: key.Value, Value: strings.Join(r.words(value), ","), NameAt: r.at(key), ValueAt: r.at(value)})
	})
}

func (r *reader) maxArraySize(n *yaml.Node) {
	if r.MaxArraySize = r.number(n, 0); r.MaxArraySize > policy.LargestArraySize {
		r.MaxArraySize = policy.LargestArraySize
		r.report.Warn(r.at(n), "policy", "max_array_size cannot be above %d, and is taken as that.", policy.LargestArraySize)
	}
}

func (r *reader) groups(n *yaml.Node, what string, members func(*yaml.Node) []string) map[string][]string {
	groups := map[string][]string{}
	r.pairs(n, what, func(key, value *yaml.Node) { groups[r.word(key)] = members(value) })
	return groups
}

func (r *reader) hostNames(n *yaml.Node) []string {
	names := r.words(n)
	for _, name := range names {
		if size, err := cluster.RangeSize(name); err != nil || size > cluster.MaxHosts {
			r.invalid(n, "%s is not a range of hosts. Write it as in \"n[01-16]\", with at most %s hosts.", phrase.Quote(name), phrase.Number(cluster.MaxHosts))
		}
	}
	return names
}

func (r *reader) users(n *yaml.Node) {
	r.UserProjects = map[string]string{}
	r.pairs(n, "users", func(user, value *yaml.Node) {
		r.fields(value, "a user", keys{"default_project": func(n *yaml.Node) { r.UserProjects[user.Value] = r.projectName(n) }})
	})
}

func (r *reader) grant(n *yaml.Node) {
	var grant policy.Grant
	r.fields(n, "a grant", keys{
		"users":   func(n *yaml.Node) { grant.Users = r.words(n) },
		"project": func(n *yaml.Node) { grant.Project = r.projectName(n) },
	})
	if r.Grants = append(r.Grants, grant); grant.Project == "" || grant.Users == nil {
		r.invalid(n, "A grant needs users and a project.")
	}
}

func (r *reader) queue(n *yaml.Node) string {
	q := &policy.Queue{}
	r.fields(n, "a queue", keys{
		"name":       func(n *yaml.Node) { q.Name = r.word(n) },
		"priority":   func(n *yaml.Node) { q.Priority = r.number(n, -amount.MaxTasks) },
		"hosts":      func(n *yaml.Node) { q.Hosts, q.HostsAt = r.hostNames(n), r.at(n) },
		"res_req":    func(n *yaml.Node) { q.Request = r.request(r.scalar(n), resreq.FromQueue) },
		"task_limit": func(n *yaml.Node) { q.TaskLimit = r.taskLimit(n) },
		"host_limit": func(n *yaml.Node) { q.HostLimit = r.number(n, 1) },
		"run_limit":  func(n *yaml.Node) { q.RunLimit = r.duration(n, 1) },
		"share":      func(n *yaml.Node) { q.Share = r.shares(n) },
		"reserve":    func(n *yaml.Node) { q.Reserve = r.flag(n) },
		"route":      func(n *yaml.Node) { q.Unrouted = !r.flag(n) },
	})
	if r.Queues = append(r.Queues, q); len(r.Queues) == tables.MaxQueues+1 {
		r.report.Invalid(r.at(n), "limit", "The policy has more than the limit of %s queues.", phrase.Number(tables.MaxQueues))
	}
	return q.Name
}

func (r *reader) application(n *yaml.Node) string {
	a := &policy.Application{}
	r.fields(n, "an application", keys{
		"name":       func(n *yaml.Node) { a.Name = r.word(n) },
		"res_req":    func(n *yaml.Node) { a.Request = r.request(r.scalar(n), resreq.FromApplication) },
		"task_limit": func(n *yaml.Node) { a.TaskLimit = r.taskLimit(n) },
	})
	r.Applications = append(r.Applications, a)
	return a.Name
}

func (r *reader) project(n *yaml.Node) string {
	p := &policy.Project{}
	r.fields(n, "a project", keys{
		"path": func(n *yaml.Node) {
			if p.Path = r.word(n); p.Path != "" && slices.Contains(strings.Split(p.Path, "/"), "") {
				r.invalid(n, "A project's path is names with / between them, as in lab/md.")
			}
		},
		"description":  func(n *yaml.Node) { p.Description = n.Value },
		"members":      func(n *yaml.Node) { p.Members = r.words(n) },
		"admins":       func(n *yaml.Node) { p.Admins = r.words(n) },
		"share":        func(n *yaml.Node) { p.Share = r.shares(n) },
		"member_quota": func(n *yaml.Node) { p.Quota = r.shares(n) },
	})
	r.Projects = append(r.Projects, p)
	return p.Path
}

func (r *reader) fairshare(n *yaml.Node) {
	r.Fairshare = true
	use := func(n *yaml.Node) {
		var past policy.PastUse
		r.fields(n, "an entry of usage", keys{
			"project":    func(n *yaml.Node) { past.Project = r.projectName(n) },
			"slot_hours": func(n *yaml.Node) { past.SlotHours = r.fraction(n) },
			"age":        func(n *yaml.Node) { past.Age = r.duration(n, 0) },
		})
		if r.PastUse = append(r.PastUse, past); past.Project == "" {
			r.invalid(n, "An entry of usage needs a project.")
		}
	}
	r.fields(n, "fairshare", keys{
		"half_life": func(n *yaml.Node) { r.HalfLife = r.duration(n, 1) },
		"usage":     func(n *yaml.Node) { r.each(n, use) },
	})
}

func (r *reader) scalar(n *yaml.Node) source.Text {
	if n.Kind != yaml.ScalarNode {
		r.invalid(n, "A request is one text. Put it in quotes.")
	}
	return r.textOf(n)
}

// request reads a res_req. A fault in it is the policy's, not the job's.
func (r *reader) request(text source.Text, level resreq.Level) *resreq.Request {
	if strings.TrimSpace(text.Value) == "" {
		return nil
	}
	var own source.Report
	request := resreq.Parse([]source.Text{text}, level, &own, nil)
	own.Unreadable, own.Refused = own.Failed(), false
	r.report.Merge(&own)
	return &request
}

const taskLimitForm = "A task limit is max, [min, max] or [min, default, max], with 1 ≤ min ≤ default ≤ max."

func (r *reader) taskLimit(n *yaml.Node) policy.TaskLimit {
	var numbers []int
	r.each(n, func(item *yaml.Node) { numbers = append(numbers, r.number(item, 1)) })
	limit, ok := policy.NewTaskLimit(numbers)
	if !ok {
		r.invalid(n, taskLimitForm)
	}
	return limit
}

func (r *reader) shares(n *yaml.Node) policy.Shares {
	shares := policy.Shares{}
	r.pairs(n, "a share", func(key, value *yaml.Node) {
		resource := cluster.Canonical(key.Value)
		if !slices.Contains(policy.Shareable, resource) {
			r.invalid(key, "%s is not a resource that can be shared. A share has slots, gpus and mem.", phrase.Quote(key.Value)).Suggest(phrase.Nearest(key.Value, policy.Shareable))
			return
		}
		text, percent := strings.CutSuffix(strings.ReplaceAll(value.Value, " ", ""), "%")
		number, ok := resreq.ParseNumber(text)
		_, sized := amount.Unit(number.Suffix)
		if !ok || (number.Suffix != "" && (!sized || percent || resource != "mem")) || (percent && number.Value > 100) {
			r.invalid(value, "%s is not a share of %s. Write an amount, or a percentage up to 100%%.", phrase.Quote(value.Value), resource)
			return
		}
		shares[resource] = policy.Share{Value: number.In(amount.One), Percent: percent, At: r.at(value)}
	})
	return shares
}

func (r *reader) addPasted(record tables.QueueRecord) {
	if r.Queue(record.Name) != nil {
		return
	}
	q := &policy.Queue{
		Name: record.Name, Priority: record.Priority, Hosts: record.Hosts, HostsAt: record.HostsAt,
		Request: r.request(record.Request, resreq.FromQueue), HostLimit: max(0, min(record.HostLimit, amount.MaxTasks)), RunLimit: record.RunLimit,
		Reserve: record.Reserves, Unusable: record.Unusable,
	}
	if record.MaxSlots > 0 {
		q.Share = policy.Shares{"slots": {Value: amount.Of(record.MaxSlots)}}
	}
	if limit, ok := policy.NewTaskLimit(record.TaskLimit); ok {
		q.TaskLimit = limit
	} else if record.TaskLimit != nil {
		r.report.Invalid(record.TaskAt, "policy", taskLimitForm)
	}
	if r.Queues = append(r.Queues, q); record.Default && r.DefaultQueue == "" {
		r.DefaultQueue = q.Name
	}
}
