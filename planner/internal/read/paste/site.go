package paste

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Contents is what some pasted text says about a cluster: one block, or all texts merged. Every place names its text.
type Contents struct {
	// Hosts gathers tables of hosts.
	// Cluster is their join with the next four, and is nil before that and without hosts.
	Hosts        hosttable.Set
	Groups       []NamedGroup
	Units        []Unit
	Reservations []cluster.AdvanceReservation
	HostRules    []HostRule
	Cluster      *cluster.Cluster

	Queues       []*Queue
	Applications []*Application
	UserGroups   []NamedGroup
	Users        []policy.UserLimit
	Limits       []policy.LimitRule
	JobGroups    []JobGroup
	Parameters   []Parameter
	Partitions   []Partition
	// NotChecked names rules of the whole site that bear on a start, and are only read.
	NotChecked []string
	// Documents are the places of policies in YAML.
	Documents []source.Range
	// Jobs has one entry for each time that a job is listed.
	Jobs []*job.Record
	// Arrays has the rows of bjobs -A.
	Arrays []*job.ArrayCounts
	// ListsJobs is set by any output of bjobs, even one that lists none.
	ListsJobs bool
	// All tells which lists are whole.
	All Lists

	// Name is the cluster's. Captured and Zone are a capture's own, and Date is what date printed.
	Name, Captured, Zone, Date string
	// OpenProduct is as in a policy.
	OpenProduct string
	// IsCutCapture is set when a capture lacks its last line.
	IsCutCapture bool

	// Blocks, read or passed over, and Missed are set by Merge.
	Blocks []*Block
	Missed []Missed

	// isFile marks a block that is a configuration file.
	isFile bool
}

// Lists is a set of the things that a command can list.
type Lists uint16

// The lists.
const (
	AllQueues Lists = 1 << iota
	AllApplications
	AllUserGroups
	AllPendingJobs
	AllRunningJobs
	// AllPendingRequests is a list of all pending jobs that has the request of each.
	AllPendingRequests
	AllFinishedJobs
	AllHosts
	AllHostGroups
	AllJobGroups
)

// Lists reports whether a command that lists every one of a kind was run, and worked.
func (s *Contents) Lists(all Lists) bool { return s.All&all == all }

// markPartial keeps the lists of a block from being taken for whole.
func (s *Contents) markPartial() {
	s.All = 0
	s.Hosts.MarkPartial()
}

// DescribesHosts reports whether the site has anything that goes into its Cluster.
func (s *Contents) DescribesHosts() bool {
	return s.Hosts.Len() > 0 || s.Hosts.Pools != nil ||
		s.Groups != nil || s.Units != nil || s.Reservations != nil || s.HostRules != nil
}

// NamedGroup is a group of hosts or of users. A member may be a group itself.
type NamedGroup struct {
	Name    string
	Members []string
	// Shares divides the share of a group of users.
	Shares []policy.ShareAccount
	At     source.Range
	// FromFile marks what a configuration file says, which outranks what a command printed.
	FromFile bool
}

// JobGroup is a row of bjgroup.
type JobGroup struct{ Path, Owner string }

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
	NamedGroup
	Type string
}

// Queue is a queue as LSF printed it.
type Queue struct {
	policy.Queue
	At                source.Range
	Default, FromFile bool
	// Pending and Running are the slots that its row counts.
	Pending, Running int
	Sharing          Sharing
	// UnreadWindow is set when one of its windows could not be read.
	UnreadWindow bool
	// Faults count only if the policy takes this queue, and has none of its own by the name.
	Faults source.Report
}

// Sharing is what a record says about fair shares. Its accounts are flat: a tree is made once all texts are merged.
type Sharing struct {
	// Accounts are those of USER_SHARES. IsTimed is set where a file has them only for certain hours.
	Accounts []policy.ShareAccount
	IsTimed  bool
	Tables   ShareTables
	// Queues is FAIRSHARE_QUEUES, and QueuesFirst is DISPATCH_ORDER=QUEUE.
	Queues      []string
	QueuesFirst bool
	// Factors are the queue's own.
	Factors []Parameter
}

// ShareTables has the printed accounts, by the path of the group that they divide: "" for the top, or "lab/chem/".
type ShareTables map[string][]policy.ShareAccount

// Partition is a host partition.
type Partition struct {
	Name     string
	Sharing  Sharing
	FromFile bool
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

// FromLSF reports whether some of the paste is the output of an LSF command.
func (s *Contents) FromLSF() bool {
	return slices.ContainsFunc(s.Blocks, func(b *Block) bool { return b.FromLSF })
}

// Members gives the members of each group. Of two groups of one name, the later counts.
func Members(groups []NamedGroup) map[string][]string {
	members := map[string][]string{}
	for _, group := range groups {
		members[group.Name] = group.Members
	}
	return members
}
