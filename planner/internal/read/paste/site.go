package paste

import (
	"cmp"
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Site is what the pasted texts say about a cluster. Each text that is split adds to it, and every place names its text.
type Site struct {
	Bounds source.Bounds
	// Taken lists the blocks that were read: at most maxBlocks of each text.
	Taken []Block
	// PassedOver lists every run of lines that no format took.
	PassedOver []Block
	// Output lists the stretches of the job text that are output, and so no part of a submission.
	Output []source.Range

	// Hosts gathers tables of hosts. Cluster is their join with the next four, and is nil before that and without hosts.
	Hosts        hosttable.Set
	Groups       []Group
	Units        []Unit
	Reservations []cluster.Reservation
	HostRules    []HostRule
	Cluster      *cluster.Cluster

	Queues       []*Queue
	Applications []*Application
	UserGroups   []Group
	// AllQueues, AllApplications and AllUserGroups are set when a command that lists every one was run.
	AllQueues, AllApplications, AllUserGroups bool
	Users                                     []policy.UserLimit
	Limits                                    []policy.LimitRule
	Parameters                                []Parameter
	// NotChecked names rules of the whole site that bear on a start, and are only read.
	NotChecked []string
	// Documents are the places of policies in YAML.
	Documents []source.Range

	// Jobs has one entry for each time that a job is listed.
	Jobs []*Job
	// ShowsLSF is the first block that only a cluster that runs LSF prints, or points at nothing.
	ShowsLSF source.Range
	// Name is the cluster's, and Captured the time of a capture, as they were printed. Missed lists the commands that it could not run.
	Name, Captured string
	Missed         []string

	// ruleBytes counts the text of the blocks that are rules.
	ruleBytes int
}

// DescribesHosts reports whether the site has anything that goes into its Cluster.
func (s *Site) DescribesHosts() bool {
	return s.Hosts.Len() > 0 || s.Hosts.Pools != nil || s.Groups != nil || s.Units != nil || s.Reservations != nil || s.HostRules != nil
}

// Plus is the site with all that another says, which must describe no hosts. It changes neither.
func (s *Site) Plus(more *Site) *Site {
	both := *s
	both.Taken = slices.Concat(s.Taken, more.Taken)
	both.PassedOver = slices.Concat(s.PassedOver, more.PassedOver)
	both.Output = slices.Concat(s.Output, more.Output)
	both.Queues = slices.Concat(s.Queues, more.Queues)
	both.Applications = slices.Concat(s.Applications, more.Applications)
	both.UserGroups = slices.Concat(s.UserGroups, more.UserGroups)
	both.AllQueues = s.AllQueues || more.AllQueues
	both.AllApplications = s.AllApplications || more.AllApplications
	both.AllUserGroups = s.AllUserGroups || more.AllUserGroups
	both.Users = slices.Concat(s.Users, more.Users)
	both.Limits = slices.Concat(s.Limits, more.Limits)
	both.Parameters = slices.Concat(s.Parameters, more.Parameters)
	both.NotChecked = slices.Concat(s.NotChecked, more.NotChecked)
	both.Documents = slices.Concat(s.Documents, more.Documents)
	both.Jobs = slices.Concat(s.Jobs, more.Jobs)
	both.ShowsLSF = s.ShowsLSF.Or(more.ShowsLSF)
	both.Name = cmp.Or(s.Name, more.Name)
	both.Captured = cmp.Or(s.Captured, more.Captured)
	both.Missed = slices.Concat(s.Missed, more.Missed)
	return &both
}

// Block is a run of lines that belong together.
type Block struct {
	// First is its first line, and Whole all its lines.
	First, Whole source.Range
	// Command is what the prompt above it ran, or "".
	Command string
	// Format names the format that read it, and is "" if none did.
	Format string
	// Summary tells a person what it held. Of a block that was passed over, it is the first line.
	Summary string
	FromLSF bool
}

// Group is a group of hosts or of users. A member may be a group itself.
type Group struct {
	Name    string
	Members []string
	At      source.Range
	// FromFile marks what a configuration file says, which outranks what a command printed.
	FromFile bool
}

// HostRule is a row of lsb.hosts. Name is a host, a group, a model, a type, or "default".
type HostRule struct {
	Name string
	// Slots is MXJ, and nil without one. SlotsPerCPU is its !.
	Slots, SlotsPerUser *amount.Amount
	SlotsPerCPU         bool
	Thresholds          []policy.Threshold
	At                  source.Range
}

// Unit is a compute unit: a group of hosts, or of finer units, with a type such as rack.
type Unit struct {
	Group
	Type string
}

// Queue is a queue as LSF printed it.
type Queue struct {
	policy.Queue
	At                source.Range
	Default, FromFile bool
	// Faults count only if the policy takes this queue, and has none of its own by the name.
	Faults source.Report
}

// Application is an application profile as LSF printed it.
type Application struct {
	policy.Application
	At       source.Range
	FromFile bool
	Faults   source.Report
}

// Parameter is one KEY = value of the cluster's configuration.
type Parameter struct {
	Key, Value string
	FromFile   bool
	At         source.Range
}

// TakenIn lists the blocks that were read in one text.
func (s *Site) TakenIn(input source.Input) []Block { return blocksIn(s.Taken, input) }

// PassedOverIn lists the blocks of one text that no format took.
func (s *Site) PassedOverIn(input source.Input) []Block { return blocksIn(s.PassedOver, input) }

func blocksIn(blocks []Block, input source.Input) []Block {
	return slices.DeleteFunc(slices.Clone(blocks), func(b Block) bool { return b.First.Input != input })
}

// FromLSF reports whether some of the paste is the output of an LSF command.
func (s *Site) FromLSF() bool {
	return slices.ContainsFunc(s.Taken, func(b Block) bool { return b.FromLSF })
}

// Members gives the members of each group. Of two groups of one name, the later counts.
func Members(groups []Group) map[string][]string {
	members := map[string][]string{}
	for _, group := range groups {
		members[group.Name] = group.Members
	}
	return members
}

// TooManyJobs refuses the rest of the text once a list that is being read has passed a limit.
func (r *Reader) TooManyJobs(list []*Job) bool {
	bounds := r.Bounds
	switch {
	case len(list) > bounds.Jobs():
		r.Report.Invalid(list[bounds.Jobs()].At, "limit", "The text lists more than the limit of %s jobs.", phrase.Number(bounds.Jobs()))
	case len(r.Site.Jobs)+len(list) > bounds.Records():
		r.Report.Invalid(source.Range{Input: r.Input}, "limit", "The lists of jobs have more than the limit of %s rows together.",
			phrase.Number(bounds.Records()))
	default:
		return false
	}
	r.SkipRest()
	return true
}
