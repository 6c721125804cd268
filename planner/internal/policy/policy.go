// Package policy is a site's rules: queues, applications and projects. It turns
// a submission into the effective request, and shares into limits.
package policy

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Policy is a site's rules. The zero value has none.
type Policy struct {
	Settings []settings.Choice
	// DefaultQueue may name several, separated by blanks, as -q may.
	DefaultQueue    string
	DefaultProject  string
	RequireRunLimit bool
	// MaxArraySize is 0 for the default.
	MaxArraySize int
	UserGroups   map[string][]string
	HostGroups   map[string][]string
	// UserProjects holds each user's default project.
	UserProjects  map[string]string
	ClusterAdmins []string
	Grants        []Grant
	Queues        []*Queue
	Applications  []*Application
	// MoreQueues and MoreApplications are set when the site may have some that are not listed.
	MoreQueues, MoreApplications bool
	// DefaultApplication is for jobs without -app.
	DefaultApplication string
	// GroupsUnknown is set when pasted rules name people, and no list of groups came with them.
	GroupsUnknown bool
	UserLimits    []UserLimit
	LimitRules    []LimitRule
	PendingLimits []PendingLimit
	// JobGroups has those that are listed, with a limit or without.
	JobGroups map[string]bool
	// NotChecked names the site's own rules that bear on a start, and that nothing here applies.
	NotChecked []string
	// Missing is what the texts lack of the site: a command that failed, or lines that were not understood.
	Missing job.Gaps
	// NotSimulated is as a queue's, for the whole site.
	NotSimulated []string
	// AbsoluteRunLimits is ABS_RUNLIMIT, and MaxUserPriority is 0 where jobs have no priorities of their own.
	AbsoluteRunLimits bool
	MaxUserPriority   int
	// OpenProduct is "OpenLava" or "volclava" where lsid names one of those, and else "".
	OpenProduct string
	ClusterName string
	// Lists tells what the texts list in full, so that a name which is missing from it does not exist.
	Lists struct{ Hosts, UnfinishedJobs, FinishedJobs, JobGroups bool }
	// Reply is how the site ends its replies.
	Reply struct{ Signature, Guide string }
	// HidesJobs is set when the cluster shows a user only some jobs, or only a part of each.
	HidesJobs bool
	// Projects are sorted so that a parent comes before its children.
	Projects []*Project
	// HalfLife is in seconds. With Fairshare set and no half-life, use never fades.
	Fairshare bool
	HalfLife  clock.Seconds
	PastUse   []PastUse

	projects map[string]*Project
}

// TaskLimit bounds a job's task count. The zero value is no limit.
type TaskLimit struct{ Min, Default, Max int }

// NewTaskLimit reads max, [min, max] or [min, default, max].
func NewTaskLimit(numbers []int) (limit TaskLimit, ok bool) {
	if len(numbers) == 1 {
		numbers = []int{1, numbers[0]}
	}
	if len(numbers) < 2 || len(numbers) > 3 {
		return TaskLimit{}, false
	}
	limit = TaskLimit{numbers[0], numbers[len(numbers)-2], numbers[len(numbers)-1]}
	return limit, 1 <= limit.Min && limit.Min <= limit.Default &&
		limit.Default <= limit.Max && limit.Max <= amount.MaxTasks
}

// Project is one node of the project tree.
type Project struct {
	Path, Description string
	Members, Admins   []string
	Share, Quota      Shares
	// Parent is the nearest ancestor that the policy defines, or nil.
	Parent *Project
}

// Grant lets users submit to a project without being members.
type Grant struct {
	Users   []string
	Project string
}

// PastUse is slot-hours that a project used, Age seconds ago.
type PastUse struct {
	Project   string
	SlotHours float64
	Age       clock.Seconds
}

// Shares maps a resource to its share.
type Shares map[string]Share

// Share is an amount, or a percentage of the share above.
type Share struct {
	Value   amount.Amount
	Percent bool
	At      source.Range
}

// Index sorts and links the projects. A reader calls it once, when it is done.
func (p *Policy) Index() {
	slices.SortStableFunc(p.Projects, func(a, b *Project) int {
		return strings.Compare(strings.ReplaceAll(a.Path, "/", "\x00"), strings.ReplaceAll(b.Path, "/", "\x00"))
	})
	p.projects = make(map[string]*Project, len(p.Projects))
	for _, project := range p.Projects {
		above := project.Path[:max(0, strings.LastIndexByte(project.Path, '/'))]
		project.Parent = p.nearest(above)
		p.projects[project.Path] = project
	}
}

// Copy is a policy whose queues and limits a what-if may change. It has the same share trees, which never change.
func (p *Policy) Copy() *Policy {
	copied := *p
	copied.Queues = slices.Clone(p.Queues)
	for i, queue := range p.Queues {
		copied.Queues[i] = new(*queue)
	}
	copied.UserLimits = slices.Clone(p.UserLimits)
	copied.LimitRules = slices.Clone(p.LimitRules)
	return &copied
}

// Queue finds a queue, or gives nil.
func (p *Policy) Queue(name string) *Queue {
	if i := slices.IndexFunc(p.Queues, func(q *Queue) bool { return q.Name == name }); i >= 0 {
		return p.Queues[i]
	}
	return nil
}

// HasProject reports whether the policy defines a project.
func (p *Policy) HasProject(path string) bool { return p.projects[path] != nil }

// QueueNames lists the queues.
func (p *Policy) QueueNames() (names []string) {
	for _, queue := range p.Queues {
		names = append(names, queue.Name)
	}
	return names
}

// ProjectPaths lists the projects.
func (p *Policy) ProjectPaths() (paths []string) {
	for _, project := range p.Projects {
		paths = append(paths, project.Path)
	}
	return paths
}

// ApplicationNames lists the application profiles.
func (p *Policy) ApplicationNames() (names []string) {
	for _, application := range p.Applications {
		names = append(names, application.Name)
	}
	return names
}

// Includes reports whether a list of people names the user, or a group of theirs.
func (p *Policy) Includes(people []string, user string) bool {
	visited := map[string]bool{}
	for pending := slices.Clone(people); len(pending) > 0; pending = pending[1:] {
		if pending[0] == user {
			return true
		}
		if !visited[pending[0]] {
			visited[pending[0]] = true
			pending = append(pending, p.UserGroups[strings.TrimSuffix(pending[0], "/")]...)
		}
	}
	return false
}

// MayUse reports whether a user may submit to a project. Membership is not inherited.
func (p *Policy) MayUse(project *Project, user string) bool {
	return p.Includes(project.Members, user) || p.Includes(p.ClusterAdmins, user) ||
		slices.ContainsFunc(p.Grants, func(g Grant) bool {
			return g.Project == project.Path && p.Includes(g.Users, user)
		})
}

// OpenTo lists the projects that a user may submit to. Without a user, that is all.
func (p *Policy) OpenTo(user string) (paths []string) {
	for _, project := range p.Projects {
		if user == "" || p.MayUse(project, user) {
			paths = append(paths, project.Path)
		}
	}
	return paths
}

// Admins lists who can act on a project's jobs: its admins, and its ancestors'.
func (p *Policy) Admins(path string) (admins []string) {
	for project := p.nearest(path); project != nil; project = project.Parent {
		admins = append(admins, project.Admins...)
	}
	return admins
}

// nearest is the project at path, or else its closest defined ancestor.
func (p *Policy) nearest(path string) *Project {
	for end := len(path); end > 0; end-- {
		if (end == len(path) || path[end] == '/') && p.projects[path[:end]] != nil {
			return p.projects[path[:end]]
		}
	}
	return nil
}

// Users lists every name in a list of people that is not a group's.
func (p *Policy) Users() []string {
	people := slices.Concat(p.ClusterAdmins, cluster.SortedKeys(p.UserProjects))
	for _, group := range cluster.SortedKeys(p.UserGroups) {
		people = append(people, p.UserGroups[group]...)
	}
	for _, grant := range p.Grants {
		people = append(people, grant.Users...)
	}
	for _, project := range p.Projects {
		people = append(people, project.Members...)
		people = append(people, project.Admins...)
	}
	for _, queue := range p.Queues {
		people = slices.Concat(people, queue.Users, queue.Admins, queue.Shareholders)
	}
	people = append(people, p.accountHolders()...)
	for _, row := range p.UserLimits {
		people = append(people, row.Name)
	}
	for _, rule := range p.LimitRules {
		people = append(people, rule.Users.Names...)
	}
	for i := range people {
		people[i] = strings.TrimPrefix(people[i], "~")
	}
	return slices.DeleteFunc(people, func(name string) bool { return !p.IsUser(name) })
}

// IsUser reports whether a name in a list of people may be a user's.
func (p *Policy) IsUser(name string) bool {
	_, isGroup := p.UserGroups[name]
	return !isGroup && !strings.HasSuffix(name, "/") && !slices.Contains([]string{"", "all", "default", "others"}, name)
}

// HostNames lists every word in a list of hosts.
func (p *Policy) HostNames() (words []string) {
	for _, group := range cluster.SortedKeys(p.HostGroups) {
		words = append(words, p.HostGroups[group]...)
	}
	for _, queue := range p.Queues {
		if !queue.HasNoHosts() {
			words = append(words, queue.Hosts...)
		}
	}
	for _, rule := range p.LimitRules {
		words = append(words, rule.Hosts.Names...)
	}
	return words
}
