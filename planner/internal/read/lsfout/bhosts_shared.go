package lsfout

import (
	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/table"
)

// BhostsShared is the resources that hosts share. Each row is one pool, and TOTAL is what is left of it.
//
//	RESOURCE  TOTAL  RESERVED  LOCATION
//	licence       4       2.0  n01 n02
var BhostsShared = &paste.Format{
	Name:       "bhosts -s",
	Command:    "bhosts -s",
	Gives:      "Licences and other pools that hosts share.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"resource"},
	Flags:      []string{"-s"},
	Detect:     listOf(startsPools),
	Read:       readPools,
}

func startsPools(line scan.Line) bool {
	h := headingsAfter("RESOURCE", line)
	return h != nil && h[1].Text == "TOTAL"
}

func readPools(r *paste.Reader, header scan.Line) {
	var pools []hosttable.Pool
	addLocations := func(words []scan.Cell) {
		if pools != nil {
			last := &pools[len(pools)-1]
			last.Locations = append(last.Locations, scan.Texts(words)...)
		}
	}
	addRow := func(words []scan.Cell) bool {
		if len(words) >= 4 && (words[2].StartsWithDigit() || words[2].Text == "-") {
			pools = append(pools, poolOf(words))
		} else {
			addLocations(words) // a list that ran on, and lost its indent
		}
		return pools != nil
	}
	eachListRow(r, header, addRow, addLocations)
	if r.IsCut && pools != nil {
		pools = pools[:len(pools)-1]
	}
	r.Site.Hosts.Pools = append(r.Site.Hosts.Pools, pools...)
	r.Describe(true, "bhosts -s, with "+phrase.Count(len(pools), "shared pool"))
}

func poolOf(row []scan.Cell) hosttable.Pool {
	notation := table.Notation{Sure: true}
	left := notation.Read(row[1].Text, amount.One)
	if left.Kind == table.Negative {
		left.Amount = 0
	}
	reserved := notation.Read(row[2].Text, amount.One)
	pool := cluster.Pool{Name: cluster.Canonical(row[0].Text), Free: left.Amount, Reserved: reserved.Amount.Or(0)}
	return hosttable.Pool{Pool: pool, Locations: scan.Texts(row[3:])}
}
