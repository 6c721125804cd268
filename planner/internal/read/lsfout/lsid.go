package lsfout

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
)

// Lsid names the product and the cluster.
//
//	IBM Spectrum LSF Standard 10.1.0.11, Nov 12 2020
//	My cluster name is c1
var Lsid = &paste.Format{
	Name:       "lsid",
	Command:    "lsid",
	Gives:      "The cluster's name.",
	In:         paste.AnyText,
	IsRules:    true,
	FirstWords: []string{"ibm", "platform", "lsf", "openlava", "volclava", "my"},
	Detect:     detectLsid,
	Read:       readLsid,
}

const clusterNameLead = "My cluster name is "

func namesCluster(line scan.Line) bool {
	return strings.HasPrefix(strings.TrimSpace(line.Text), clusterNameLead)
}

// detectLsid claims all from the product's name to the cluster's.
// Lines of copyright, which may be wrapped, stand between.
func detectLsid(c *paste.Cutter, first scan.Line) paste.Claims {
	name, found := first, namesCluster(first)
	if !found && namesProduct(first) && !c.IsPrompt(first) {
		name, found = findClusterName(c)
	}
	if !found {
		return nil
	}
	return func(line scan.Line) paste.Claim {
		if line.Start <= name.Start || strings.HasPrefix(strings.TrimSpace(line.Text), "My master name is") {
			return paste.Own
		}
		return paste.Next
	}
}

func namesProduct(line scan.Line) bool {
	isProduct := func(name string) bool { return strings.Contains(line.Text, name) }
	return strings.Contains(line.Text, ", ") && slices.ContainsFunc([]string{"LSF", "lava", "Lava"}, isProduct)
}

func findClusterName(c *paste.Cutter) (name scan.Line, found bool) {
	const mostLines = 8
	ahead := c.Ahead()
	for tries := 0; tries < mostLines && !ahead.Done(); tries++ {
		line := ahead.Next()
		if namesCluster(line) || c.IsPrompt(line) {
			return line, namesCluster(line)
		}
	}
	return name, false
}

func readLsid(r *paste.Reader, first scan.Line) {
	r.Keep(first)
	for _, product := range []string{"OpenLava", "volclava"} {
		if strings.HasPrefix(strings.ToLower(strings.TrimSpace(first.Text)), strings.ToLower(product)) {
			r.Site.OpenProduct = product
		}
	}
	r.Back(first)
	for !r.Done() {
		if line := r.Next(); namesCluster(line) {
			r.Keep(line)
			r.Site.Name = strings.TrimPrefix(strings.TrimSpace(line.Text), clusterNameLead)
		}
	}
	r.Describe(true, "lsid")
}
