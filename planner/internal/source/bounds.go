package source

import "github.com/spanplan/spanplan/planner/internal/phrase"

// Bounds gives the limits that depend on the memory at hand. The zero value gives the usual ones.
type Bounds struct {
	// Little keeps an answer under 100 MB.
	Little bool
}

func (b Bounds) either(little, usual int) int {
	if b.Little {
		return little
	}
	return usual
}

// Hosts bounds the hosts of a cluster.
func (b Bounds) Hosts() int { return b.either(50_000, 1_000_000) }

// Cells bounds hosts × columns, which ranges could make large from a small text.
func (b Bounds) Cells() int { return b.either(1_000_000, 32_000_000) }

// RecordCells bounds records × headings, which a small text can make large if each record has headings of its own.
func (b Bounds) RecordCells() int { return b.Cells() / 4 }

// HostTerms bounds hosts × the parts of a request, the one product in the cost of a decision,
// and hosts × lists of hosts.
func (b Bounds) HostTerms() int { return b.either(1_000_000, 50_000_000) }

// Jobs bounds the jobs of one list, the submissions of a text, and the jobs of a triage.
func (b Bounds) Jobs() int { return b.either(5000, 500_000) }

// Records bounds the jobs of all lists together, which may each list the same.
func (b Bounds) Records() int { return b.either(10_000, 1_500_000) }

// JobText is in bytes, and does not count the output of commands.
func (b Bounds) JobText() int { return b.either(192<<10, MaxJob) }

// ListedRequest bounds the bytes of the options of one job that a cluster lists.
func (b Bounds) ListedRequest() int { return b.either(16<<10, MaxJob) }

// Lines bounds the lines of one text. A cluster file may be eight times as large as any other.
func (b Bounds) Lines(of Input) int {
	switch {
	case b.Little:
		return 200_000
	case of.IsInCluster():
		return 32_000_000
	}
	return 4_000_000
}

// Blocks bounds the outputs of commands, and the other blocks, in one text.
func (b Bounds) Blocks() int { return b.either(2000, 20_000) }

// Line is in bytes. Each value on a line costs many times its length.
func (b Bounds) Line() int { return b.either(256<<10, 4<<20) }

// RuleText bounds the bytes of the output that lists neither hosts nor jobs.
func (b Bounds) RuleText() int { return b.either(512<<10, 2*MaxTable) }

// PolicyText is in bytes. Aliases may expand it to 16 times as much.
func (b Bounds) PolicyText() int { return b.either(128<<10, MaxPolicy) }

// ForecastJobs counts the elements of arrays too.
func (b Bounds) ForecastJobs() int { return b.either(2000, 500_000) }

// Routes bounds the submissions of a forecast × the queues that each may go to.
func (b Bounds) Routes() int { return b.either(6000, 100_000) }

// Accounts bounds a forecast's hosts × what is counted on each, and the amounts that its running jobs hold at once.
func (b Bounds) Accounts() int { return b.either(400_000, 8_000_000) }

// Parts is the most parts of placements that a forecast lists.
func (b Bounds) Parts() int { return b.either(50_000, 500_000) }

// OfferedQueues bounds the queues of which one answer tells what is available.
func (b Bounds) OfferedQueues() int { return b.either(40, 1000) }

// OfferedHosts bounds those queues × the hosts.
func (b Bounds) OfferedHosts() int { return b.either(100_000, 10_000_000) }

// SizeText words a limit in bytes.
func SizeText(bytes int) string {
	if bytes < 1<<20 {
		return phrase.Number(bytes>>10) + " KiB"
	}
	return phrase.Number(bytes>>20) + " MiB"
}
