package paste

import (
	"slices"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Site is what the pasted texts say about a cluster. Each text that is split adds to it, and every place names its text.
type Site struct {
	// Taken lists the blocks that were read: at most maxBlocks of each text.
	Taken []Block
	// PassedOver lists every run of lines that no format took.
	PassedOver []Block

	// Hosts gathers tables of hosts, and Cluster is their join. It is nil before that, and without hosts.
	Hosts   hosttable.Set
	Cluster *cluster.Cluster
	Groups  []Group
	Queues  []*Queue
	Running []cluster.RunningJob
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

// Group is a group of hosts. A member may be a group itself.
type Group struct {
	Name    string
	Members []string
	At      source.Range
}

// Queue is a queue as LSF printed it.
type Queue struct {
	policy.Queue
	// At is the whole record.
	At      source.Range
	Default bool
	// Faults count only if the policy takes this queue, and has none of its own by the name.
	Faults source.Report
}

// TakenIn lists the blocks that were read in one text.
func (s *Site) TakenIn(input source.Input) []Block { return blocksIn(s.Taken, input) }

// PassedOverIn lists the blocks of one text that no format took.
func (s *Site) PassedOverIn(input source.Input) []Block { return blocksIn(s.PassedOver, input) }

func blocksIn(blocks []Block, input source.Input) []Block {
	return slices.DeleteFunc(slices.Clone(blocks), func(b Block) bool { return b.First.Input != input })
}

// FromLSF reports whether some of a text is the output of an LSF command.
func (s *Site) FromLSF(input source.Input) bool {
	return slices.ContainsFunc(s.Taken, func(b Block) bool { return b.FromLSF && b.First.Input == input })
}

// GroupsIn gives the members of each group of one text. Of two groups of one name, the later counts.
func (s *Site) GroupsIn(input source.Input) map[string][]string {
	groups := map[string][]string{}
	for _, group := range s.Groups {
		if group.At.Input == input {
			groups[group.Name] = group.Members
		}
	}
	return groups
}

// QueuesIn lists the queues of one text.
func (s *Site) QueuesIn(input source.Input) []*Queue {
	return slices.DeleteFunc(slices.Clone(s.Queues), func(q *Queue) bool { return q.At.Input != input })
}
