package bridge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// releasesShown is how many hosts the page lists under what to free.
const releasesShown = 12

// wordAmount is "40 GB" for 40960 of mem, and "1,280" for as many slots.
func wordAmount(resource string, value float64) string {
	a := amount.Scaled(value, amount.One)
	if cluster.IsSize(resource) {
		return a.Size()
	}
	return a.String()
}

// wordTime words a number of seconds from now.
func wordTime(seconds int64) string {
	if seconds == 0 {
		return "now"
	}
	return clock.Seconds(seconds).String()
}

func wordStarts(jobs []result.ForecastJob) []string {
	starts := make([]string, len(jobs))
	for i, job := range jobs {
		starts[i] = cmp.Or(job.When, explain.StartWord(job))
	}
	return starts
}

// wordedRelease is what one host must give back, as in "2 slots, 4 GB mem".
type wordedRelease struct {
	Host string `json:"host"`
	Text string `json:"text"`
}

func wordReleases(releases []result.Release) []wordedRelease {
	worded := []wordedRelease{}
	for _, release := range releases[:min(len(releases), releasesShown)] {
		var parts []string
		if release.Slots > 0 {
			parts = append(parts, phrase.Count(release.Slots, "slot"))
		}
		for _, name := range slices.Sorted(maps.Keys(release.Resources)) {
			parts = append(parts, wordAmount(name, release.Resources[name])+" "+name)
		}
		worded = append(worded, wordedRelease{Host: release.Host, Text: strings.Join(parts, ", ")})
	}
	return worded
}

// grid is a table that is ready to be drawn.
type grid struct {
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
}

func hostGrid(hosts []result.Host) grid {
	resources, attributes := columnsOf(hosts)
	g := grid{Columns: slices.Concat([]string{"host", "status"}, resources, attributes), Rows: [][]string{}}
	for _, host := range hosts {
		row := []string{host.Name, host.Status}
		for _, name := range resources {
			row = append(row, freeOfTotal(host, name))
		}
		for _, name := range attributes {
			row = append(row, host.Attributes[name])
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}

// columnsOf lists all that any of the hosts has, by name but with slots first.
func columnsOf(hosts []result.Host) (resources, attributes []string) {
	amounts := map[string]float64{}
	texts := map[string]string{}
	for _, host := range hosts {
		maps.Copy(amounts, host.Free)
		maps.Copy(amounts, host.Total)
		maps.Copy(texts, host.Attributes)
	}
	delete(amounts, "slots")
	others := slices.Sorted(maps.Keys(amounts))
	return append([]string{"slots"}, others...), slices.Sorted(maps.Keys(texts))
}

func freeOfTotal(host result.Host, resource string) string {
	text := "?"
	if free, known := host.Free[resource]; known {
		text = wordAmount(resource, free)
	}
	if total, known := host.Total[resource]; known {
		text += " / " + wordAmount(resource, total)
	}
	return text
}
