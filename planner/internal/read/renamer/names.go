package renamer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
)

// This file tells a renamer what the names of an input are.

// cutLengths are those to which lshosts, lsload and bhosts cut a name.
var cutLengths = []int{11, 15, 18}

func (n *Renamer) learnCluster(c *cluster.Cluster) {
	n.Keep(cluster.SortedKeys(c.Groups)...)
	for _, name := range c.Names {
		short, _, _ := strings.Cut(name, ".")
		n.Hosts(name, short)
		for _, length := range cutLengths {
			n.Hosts(name[:min(len(name), length)])
		}
	}
	n.Keep(c.ResourceNames()...)
	for _, pool := range c.Pools {
		n.Keep(pool.Name)
	}
	for _, column := range cluster.SortedKeys(c.Attributes) {
		n.Keep(column)
		n.learnCells(column, c.Attributes[column].Values)
	}
}

// learnCells keeps only the likeness of the cells of a site's own column, as that may hold anything.
func (n *Renamer) learnCells(column string, cells []string) {
	if cluster.IsText(column) || column == cluster.Booleans || column == "gmodel" {
		n.Keep(cells...)
		return
	}
	for _, text := range word.FindAllString(strings.ToLower(strings.Join(cells, " ")), -1) {
		if n.private[text] == "" && !n.public[text] && !isOwnWord(text) {
			n.private[text] = cell
		}
	}
}

// Keep takes the names of queues, projects, groups, limits and resources. One stays unless a private name is inside it.
func (n *Renamer) Keep(names ...string) {
	for _, name := range names {
		for _, each := range word.FindAllString(name, -1) {
			n.public[strings.ToLower(each)] = true
		}
	}
}

// Users takes the names of people.
func (n *Renamer) Users(names ...string) {
	for _, name := range names {
		name = strings.ToLower(name)
		// Elsewhere, CORP\ana and ana@corp may stand as ana.
		bare, _, _ := strings.Cut(name[strings.LastIndexByte(name, '\\')+1:], "@")
		n.hide(user, name, bare)
	}
}

// CutUser takes a name that bjobs has cut short, and the whole one.
func (n *Renamer) CutUser(cut, whole string) {
	n.Users(cut, whole)
	n.given[strings.ToLower(cut)] = n.newName(user, strings.ToLower(whole))
}

// Hosts takes lists of hosts, such as "~n01 n02+1 n[03-04]" or "4*n01:2*n02". A group in one stays.
func (n *Renamer) Hosts(lists ...string) {
	for _, list := range lists {
		for _, text := range pattern.FindAllString(strings.ToLower(list), -1) {
			if strings.Contains(text, "[") {
				n.Hosts(cluster.Expand(text)...)
			} else if !strings.HasSuffix(text, "*") && n.private[text] == "" {
				n.learnHost(text)
			}
		}
	}
}

func (n *Renamer) learnHost(name string) {
	short, _, _ := strings.Cut(name, ".")
	host, inTable := n.find(name)
	switch {
	case inTable && name == "h"+strconv.Itoa(host+1):
		// A list of free slots names no host, so the h1 of a job must stay.
		n.Keep(name)
	case !inTable && n.isGroup(name):
		n.Keep(name)
	case inTable:
		n.hide(tableHost, name, short)
		n.given[name] = string(tableHost) + strconv.Itoa(host+1)
	case !n.public[name] && !isOwnWord(name):
		n.hide(otherHost, name, short)
	}
}

func (n *Renamer) isGroup(name string) bool {
	if n.cluster == nil {
		return false
	}
	_, found := n.cluster.Group(name)
	return found
}

func (n *Renamer) find(name string) (host int, found bool) {
	if n.cluster == nil {
		return 0, false
	}
	// bjobs cuts the hosts of a job shorter than the others do.
	const shortestCut = 8
	host, found = n.cluster.Find(name)
	if !found && len(name) >= shortestCut && !n.public[name] {
		return n.cluster.FindByStart(name)
	}
	return host, found
}

func (n *Renamer) hide(kind kind, name, shortForm string) {
	if name == "" || slices.Contains([]string{"all", "default", "others"}, name) {
		return
	}
	if known := n.private[name]; known == "" || known == cell {
		n.private[name] = kind
	}
	if !isOwnWord(shortForm) && !isQuantity(shortForm) {
		n.inner[withUnderscores(shortForm)] = true
	}
}

var (
	userAtHost = regexp.MustCompile(`([` + letters + `.-]+)@([` + letters + `-]+)`)
	gpuModel   = regexp.MustCompile(`gmodel=([\w-]+)`)
	homeFolder = regexp.MustCompile(`/(?:home|Users)/([` + letters + `.-]+)`)
)

// Mentioned takes a text as it was pasted. Its prompts and paths are left out, but their names may stand elsewhere too,
// as in [carla@login1 ~]$ bsub -P carla.
func (n *Renamer) Mentioned(pasted string) {
	for line := range strings.Lines(pasted) {
		if strings.Contains(line, "@") {
			for _, found := range userAtHost.FindAllStringSubmatch(line, -1) {
				n.Users(found[1])
				n.Hosts(found[2])
			}
		}
		for _, found := range homeFolder.FindAllStringSubmatch(line, -1) {
			n.Users(found[1])
		}
		// A job may ask for a model by a part of its name.
		for _, found := range gpuModel.FindAllStringSubmatch(line, -1) {
			n.Keep(found[1])
		}
	}
}
