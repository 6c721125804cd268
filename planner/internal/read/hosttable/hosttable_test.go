package hosttable

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/source"
)

var (
	person = &Origin{Name: "a person", Rank: ByHand, WholeNames: true}
	batch  = &Origin{Name: "batch", Rank: Batch}
	static = &Origin{Name: "static", Rank: Static, NameWidth: 11}
)

type given struct {
	origin *Origin
	text   string
}

// join reads tables whose cells are set apart by blanks, and gives their cluster and the codes of the remarks.
func join(tables ...given) (c *cluster.Cluster, codes []string) {
	var report source.Report
	set := Set{Bounds: source.Bounds{Little: true}}
	for _, each := range tables {
		lines := scan.New(source.Hosts, each.text, &report)
		header := lines.Next()
		var rows [][]scan.Cell
		for !lines.Done() {
			rows = append(rows, lines.Next().Words())
		}
		columns := ColumnsOf(header.Words())
		columns.Decide(slices.Values(rows))
		b := set.NewBuilder(lines, each.origin, header, columns, len(rows))
		for _, row := range rows {
			b.Add(row)
		}
		set.Add(b, false, false)
	}
	c = set.Join(map[string][]string{"rack1": {"a"}}, &report)
	for _, remark := range report.Remarks {
		codes = append(codes, remark.Code)
	}
	return c, codes
}

func numbers(amounts []amount.Amount) string {
	var texts []string
	for _, a := range amounts {
		texts = append(texts, fmt.Sprint(a.Float()))
	}
	return strings.ReplaceAll(strings.Join(texts, " "), "NaN", "-")
}

func TestWhatHeadingsMean(t *testing.T) {
	for header, want := range map[string]string{
		"host slots free_slots":    "installed slots, free slots",
		"node RAM(GB) mxj used":    "free mem, installed slots, slots in use",
		"name ngpus gpus_used r1m": "installed gpus, gpus in use, r1m",
		"host freemem state rack":  "free mem, status, rack",
	} {
		var got []string
		for _, c := range ColumnsNamed(header)[1:] {
			got = append(got, c.meaning())
		}
		assert.Equal(t, want, strings.Join(got, ", "), header)
	}
	assert.Nil(t, ColumnsNamed("user slots"))
	assert.Equal(t, 1, ColumnsNamed("name host").NameIndex())
}

func TestValuesDecideTheKindOfASitesOwnColumn(t *testing.T) {
	c, _ := join(given{person, "host slots scratch zone max_os\nn[1-2] 1 5G east el9"})
	assert.Equal(t, "5120 5120", numbers(c.Resources["scratch"].Free))
	assert.True(t, c.Resources["scratch"].Size)
	assert.Equal(t, []string{"max_os", "zone"}, cluster.SortedKeys(c.Attributes))
}

func TestFreeSlotsFollowFromWhatIsInUse(t *testing.T) {
	c, _ := join(
		given{batch, "host status max njobs run rsv\na ok 8 2 2 3\nb closed 4 6 6 0\nc closed 4 1 1 0\nd ok - 3 3 0\ne ok - 1 1 0"},
		given{static, "host ncpus\nd 16"},
	)
	assert.Equal(t, "3 0 3 13 -", numbers(c.Slots().Free))
	assert.Equal(t, []cluster.State{cluster.Open, cluster.Full, cluster.Closed, cluster.Open, cluster.Open}, c.States)
	assert.True(t, c.Running[4])
}

func TestTheHigherRankAndTheLaterRunAreBelieved(t *testing.T) {
	c, codes := join(
		given{batch, "host slots mem\na 1 -\nb 1 10"},
		given{batch, "host slots mem\nb 2 -\na 2 -"},
		given{static, "host mem\nA.example.org 20\nb 20\nc 20"},
	)
	assert.Equal(t, []string{"b", "a", "c"}, c.Names)
	assert.Equal(t, "2 2 -", numbers(c.Slots().Free))
	assert.Equal(t, "10 20 20", numbers(c.Resources["mem"].Free))
	assert.Equal(t, []string{"not-in-bhosts"}, codes)
	assert.Equal(t, cluster.Unavailable, c.States[2])
	assert.True(t, c.Partial)
}

func TestACutNameMatchesOnlyOneHost(t *testing.T) {
	c, codes := join(
		given{batch, "host slots\ncloudhost-10 1\ncloudhost-11 1\ncloudhost-20 1"},
		given{static, "host maxmem\ncloudhost-1 1\ncloudhost-2 2"},
	)
	assert.Equal(t, "- - 2", numbers(c.Resources["mem"].Total))
	assert.Equal(t, []string{"cut-names"}, codes)

	uncut := &Origin{Name: "uncut", Rank: Static, WholeNames: true}
	c, _ = join(given{batch, "host slots\nvery-long-host-nam 1"}, given{uncut, "host maxmem\nvery-long-host-name-1 2"})
	assert.Equal(t, []string{"very-long-host-name-1"}, c.Names)

	c, codes = join(given{batch, "host slots\nvery-long-host-nam 1\nvery-long-host-nam 2"})
	assert.Equal(t, []string{"very-long-host-nam", "very-long-host-nam#2"}, c.Names)
	assert.Equal(t, []string{"cut-names"}, codes)
}

func TestFaultsOfATableMadeByHand(t *testing.T) {
	for text, want := range map[string]string{
		"host slots\na -4":           "negative",
		"host slots\na 2.5":          "not-a-number",
		"host slots Slots\na 4 4":    "repeated-column",
		"host slots\nn[4-1] 4":       "bad-range",
		"host slots\nn[1-50001] 4":   "limit",
		"host slots\nn[1-3] 4\nN2 4": "repeated-host",
		"host slots max\na 9 4":      "free-above-installed",
		"host slots status\na 1 off": "unknown-status",
		"host mem\na 1":              "no-slots",
		"host slots\na 1\nrack1 64":  "condensed",
	} {
		_, codes := join(given{person, text})
		assert.Equal(t, []string{want}, codes, text)
	}
}

func TestRepeatsAreFoundAmongManyNames(t *testing.T) {
	var names []string
	for i := range 5000 {
		names = append(names, fmt.Sprint("node", i))
	}
	require.Empty(t, repeats(names))
	assert.Equal(t, []int{5000, 5001}, repeats(append(names, "NODE4999", "node0")))
}
