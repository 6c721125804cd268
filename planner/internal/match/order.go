package match

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// Rank orders all hosts: by preference level, then by the keys of order[], then
// as in the table. It gives nil when that is simply the table's order.
func Rank(c *cluster.Cluster, q *Query) []int32 {
	// Each key is a column in which less is better.
	var keys [][]float64
	if list := q.rankedList(); list != nil {
		key := make([]float64, c.Len())
		for host, level := range list.levels {
			key[host] = -float64(level)
		}
		keys = append(keys, key)
	}
	seen := map[string]bool{}
	for _, key := range q.Order {
		name := cluster.Canonical(key.Name)
		if column := numbers(c, name); column != nil && !seen[name] {
			mostFirst := cluster.RisesWithLoad(name) == key.Reversed
			keys = append(keys, sortKey(column, mostFirst))
			seen[name] = true
		}
	}
	if keys == nil {
		return nil
	}
	hosts := make([]int32, c.Len())
	for host := range hosts {
		hosts[host] = int32(host)
	}
	slices.SortFunc(hosts, ranking(keys).compare)
	return hosts
}

// rankedList is the list whose preferences count, or nil. The job's own outranks its queue's.
func (q *Query) rankedList() *HostList {
	for _, list := range []*HostList{q.Listed, q.QueueHosts} {
		if list != nil && list.Ranked {
			return list
		}
	}
	return nil
}

// OrderKey is equal for queries that rank the hosts alike.
func (q *Query) OrderKey() string {
	key := make([]byte, 0, 64)
	for _, by := range q.Order {
		if by.Reversed {
			key = append(key, '-')
		}
		key = append(key, by.Name...)
		key = append(key, 0)
	}
	if list := q.rankedList(); list != nil {
		key = append(key, list.Key...)
	}
	return string(key)
}

// Sortable reports whether the table has the numbers that an order key needs.
func Sortable(c *cluster.Cluster, key resreq.OrderKey) bool {
	return numbers(c, cluster.Canonical(key.Name)) != nil
}

func numbers(c *cluster.Cluster, name string) []amount.Amount {
	if r := c.Resources[name]; r != nil {
		return r.Free
	}
	if installed, ok := strings.CutPrefix(name, "max"); ok && c.Resources[installed] != nil {
		return c.Resources[installed].Total
	}
	return nil
}

// sortKey puts hosts with an unknown value last, whichever way it sorts.
func sortKey(column []amount.Amount, mostFirst bool) []float64 {
	key := make([]float64, len(column))
	for host, value := range column {
		switch {
		case !value.Known():
			key[host] = math.Inf(1)
		case mostFirst:
			key[host] = -float64(value)
		default:
			key[host] = float64(value)
		}
	}
	return key
}

// ranking orders hosts by one key after another, and then as the table does.
type ranking [][]float64

func (r ranking) compare(a, b int32) int {
	for _, key := range r {
		if key[a] != key[b] {
			return cmp.Compare(key[a], key[b])
		}
	}
	return cmp.Compare(a, b)
}
