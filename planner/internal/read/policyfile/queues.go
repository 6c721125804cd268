package policyfile

import (
	"go.yaml.in/yaml/v3"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

func (f *File) queue(entry *yaml.Node) (name string) {
	q := &policy.Queue{}
	f.fields(entry, "a queue", keys{
		"name":     func(n *yaml.Node) { q.Name = f.word(n) },
		"priority": func(n *yaml.Node) { q.Priority = f.number(n, -amount.MaxTasks) },
		"hosts": func(n *yaml.Node) {
			q.Hosts = f.hostNames(n)
			q.HostsAt = f.at(n)
		},
		"res_req":           func(n *yaml.Node) { q.Request = f.request(n, resreq.FromQueue) },
		"task_limit":        func(n *yaml.Node) { q.TaskLimit = f.taskLimit(n) },
		"host_limit":        func(n *yaml.Node) { q.HostLimit = f.number(n, 1) },
		"run_limit":         func(n *yaml.Node) { q.RunLimit = f.duration(n, 1) },
		"share":             func(n *yaml.Node) { q.Share = f.shares(n) },
		"reserve":           func(n *yaml.Node) { q.Reserve = f.flag(n) },
		"suggest":           func(n *yaml.Node) { f.suggest(n, q) },
		"route":             func(n *yaml.Node) { q.Unrouted = !f.flag(n) },
		"users":             func(n *yaml.Node) { q.Users = f.words(n) },
		"open":              func(n *yaml.Node) { q.Closed = !f.flag(n) },
		"active":            func(n *yaml.Node) { q.Activity = activityOf(f.flag(n)) },
		"exclusive":         func(n *yaml.Node) { q.NoExclusive = !f.flag(n) },
		"interactive":       func(n *yaml.Node) { q.Interactive = f.interactivity(n) },
		"default_run_limit": func(n *yaml.Node) { q.DefaultRunLimit = f.duration(n, 1) },
		"mem_limit":         func(n *yaml.Node) { q.MemoryLimit = f.size(n) },
		"job_sizes":         func(n *yaml.Node) { q.JobSizes = f.numbers(n) },
		"slots_per_user":    func(n *yaml.Node) { q.SlotsPerUser = new(amount.Of(f.number(n, 0))) },
		"slots_per_host":    func(n *yaml.Node) { q.SlotsPerHost = new(amount.Of(f.number(n, 0))) },
		"slots_per_cpu":     func(n *yaml.Node) { q.SlotsPerProcessor = new(amount.Scaled(f.fraction(n), amount.One)) },
		"thresholds":        func(n *yaml.Node) { q.Thresholds = f.thresholds(n) },
	})
	f.Policy.Queues = append(f.Policy.Queues, q)
	if len(f.Policy.Queues) == paste.MaxQueues+1 {
		f.report.Invalid(f.at(entry), remarks.Limit,
			"The policy has more than the limit of %s queues.", phrase.Number(paste.MaxQueues))
	}
	return q.Name
}

func (f *File) application(entry *yaml.Node) (name string) {
	a := &policy.Application{}
	f.fields(entry, "an application", keys{
		"name":       func(n *yaml.Node) { a.Name = f.word(n) },
		"res_req":    func(n *yaml.Node) { a.Request = f.request(n, resreq.FromApplication) },
		"task_limit": func(n *yaml.Node) { a.TaskLimit = f.taskLimit(n) },
	})
	f.Policy.Applications = append(f.Policy.Applications, a)
	return a.Name
}

func (f *File) request(n *yaml.Node, level resreq.Level) *resreq.Request {
	if n.Kind != yaml.ScalarNode {
		f.invalid(n, "A request is one text. Put it in quotes.")
	}
	return policyvalue.Request(f.textOf(n), level, f.report)
}

func (f *File) taskLimit(n *yaml.Node) policy.TaskLimit {
	return policyvalue.TaskLimit(f.numbers(n), f.at(n), f.report)
}

func (f *File) numbers(n *yaml.Node) (numbers []int) {
	f.each(n, func(item *yaml.Node) { numbers = append(numbers, f.number(item, 1)) })
	return numbers
}

func (f *File) interactivity(n *yaml.Node) policy.Interactivity {
	if n.Value == "only" {
		return policy.OnlyInteractive
	}
	if f.flag(n) {
		return policy.AnyKind
	}
	return policy.NoInteractive
}

func (f *File) size(n *yaml.Node) amount.Amount {
	size, _, ok := policyvalue.Amount(n.Value)
	if !ok {
		f.invalid(n, "%s is not a size. Write it as in 512M or 64G.", phrase.Quote(n.Value))
	}
	return size
}

func (f *File) thresholds(n *yaml.Node) (list []policy.Threshold) {
	f.pairs(n, "thresholds", func(key, value *yaml.Node) {
		threshold, ok := policyvalue.Threshold(f.word(key), f.textOf(value))
		if !ok {
			f.invalid(value, "%s is not a threshold. Write a number, as in 0.7, 80%% or 4G.", phrase.Quote(value.Value))
		}
		list = append(list, threshold)
	})
	return list
}

func activityOf(active bool) policy.Activity {
	if active {
		return policy.Active
	}
	return policy.InactiveByAdmin
}

func (f *File) suggest(n *yaml.Node, q *policy.Queue) {
	if n.Kind != yaml.MappingNode {
		q.NotSuggested = !f.flag(n)
		return
	}
	f.fields(n, "suggest", keys{"min_mem": func(n *yaml.Node) { q.SuggestedFrom = f.size(n) }})
}
