package policyfile

import (
	"go.yaml.in/yaml/v3"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/policyvalue"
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
		"res_req":    func(n *yaml.Node) { q.Request = f.request(n, resreq.FromQueue) },
		"task_limit": func(n *yaml.Node) { q.TaskLimit = f.taskLimit(n) },
		"host_limit": func(n *yaml.Node) { q.HostLimit = f.number(n, 1) },
		"run_limit":  func(n *yaml.Node) { q.RunLimit = f.duration(n, 1) },
		"share":      func(n *yaml.Node) { q.Share = f.shares(n) },
		"reserve":    func(n *yaml.Node) { q.Reserve = f.flag(n) },
		"route":      func(n *yaml.Node) { q.Unrouted = !f.flag(n) },
	})
	f.Policy.Queues = append(f.Policy.Queues, q)
	if len(f.Policy.Queues) == policyvalue.MaxQueues+1 {
		f.report.Invalid(f.at(entry), "limit", "The policy has more than the limit of %s queues.", phrase.Number(policyvalue.MaxQueues))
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
	var numbers []int
	f.each(n, func(item *yaml.Node) { numbers = append(numbers, f.number(item, 1)) })
	return policyvalue.TaskLimit(numbers, f.at(n), f.report)
}
