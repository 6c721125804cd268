package hosttable

// Origin is what printed a table, as far as that bears on reading and joining it.
type Origin struct {
	Name string
	Rank Rank
	// WholeNames is set when host names are never cut short.
	WholeNames bool
	// NameWidth is the length to which host names are cut, if that is less than the usual 15 or more.
	NameWidth int
	// TextWidths gives the lengths to which attributes are cut under a header. It may be nil.
	TextWidths func(header string) map[string]int
}

// Rank says which table is believed where two give the same fact: the higher.
type Rank uint8

// The ranks.
const (
	// Static is what hosts are made of.
	Static Rank = iota
	// Load is what hosts measure. It does not know what jobs have reserved.
	Load
	// GPUs lists all hosts that have a GPU, so the others have none.
	GPUs
	// Batch lists all hosts that take jobs, so the others take none.
	Batch
	// BatchDetail is Batch, with the load as the scheduler counts it.
	BatchDetail
	// ByHand is a table that a person made. It may hold ranges of hosts, and is checked for slips that LSF never makes.
	ByHand
)

func (o *Origin) byHand() bool { return o.Rank == ByHand }

func (o *Origin) listsBatchHosts() bool { return o.Rank == Batch || o.Rank == BatchDetail }

// cutAt is the length at which the names may have been cut short, or 0.
// Nothing marks a cut name, so the longest are suspect.
func (o *Origin) cutAt(names []string) int {
	const usualWidth = 15
	if o.WholeNames {
		return 0
	}
	longest := 0
	for _, name := range names {
		longest = max(longest, len(name))
	}
	if longest == o.NameWidth || longest >= usualWidth {
		return longest
	}
	return 0
}
