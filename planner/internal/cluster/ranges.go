package cluster

import (
	"errors"
	"strconv"
	"strings"
)

// MaxName is the length of the longest host name, as in DNS.
const MaxName = 255

// segment is a fixed text and the indices that follow it. r[1-2]n[1-4] has two.
type segment struct {
	before string
	runs   []indexRun
}

// indexRun is 08-12, whose indices are padded with zeros to a width of 2.
type indexRun struct {
	first, last uint64
	width       int
}

var errRangeSyntax = errors.New("a range is written as in node[01-16], the smaller number first")

// tooManyNames is where counting stops, so that a size cannot overflow.
const tooManyNames = MaxHosts + 1

func parseRange(pattern string) (segments []segment, size int, err error) {
	if len(pattern) > MaxName {
		return nil, 0, errors.New("it is too long")
	}
	size = 1
	for pattern != "" {
		before, rest, opened := strings.Cut(pattern, "[")
		if !opened {
			return append(segments, segment{before: before}), size, nil
		}
		list, after, closed := strings.Cut(rest, "]")
		runs, count, ok := parseIndices(list)
		if !closed || !ok {
			return nil, 0, errRangeSyntax
		}
		segments = append(segments, segment{before, runs})
		size = min(size*count, tooManyNames)
		pattern = after
	}
	return segments, size, nil
}

// parseIndices reads 01-16,20, and counts its indices.
func parseIndices(list string) (runs []indexRun, count int, ok bool) {
	for _, item := range strings.Split(list, ",") {
		low, high, isRange := strings.Cut(strings.TrimSpace(item), "-")
		if !isRange {
			high = low
		}
		first, errFirst := strconv.ParseUint(low, 10, 62)
		last, errLast := strconv.ParseUint(high, 10, 62)
		if errFirst != nil || errLast != nil || last < first {
			return nil, 0, false
		}
		runs = append(runs, indexRun{first: first, last: last, width: len(low)})
		length := min(last-first+1, tooManyNames)
		count = min(count+int(length), tooManyNames)
	}
	return runs, count, true
}

// RangeSize counts the names of a pattern such as node[01-16,20] or r[1-2]n[1-4],
// up to one past MaxHosts, without listing them.
func RangeSize(pattern string) (int, error) {
	_, size, err := parseRange(pattern)
	return size, err
}

// Expand lists the names of a pattern. It gives nil for one that RangeSize
// refuses or finds too large.
func Expand(pattern string) (names []string) {
	eachName(pattern, func(name string) { names = append(names, name) })
	return names
}

func eachName(pattern string, visit func(name string)) {
	if segments, size, err := parseRange(pattern); err == nil && size <= MaxHosts {
		eachEnding("", segments, visit)
	}
}

// eachEnding visits every way in which the segments continue start.
func eachEnding(start string, segments []segment, visit func(name string)) {
	if len(segments) == 0 {
		visit(start)
		return
	}
	s := segments[0]
	if s.runs == nil {
		eachEnding(start+s.before, segments[1:], visit)
	}
	for _, run := range s.runs {
		for index := run.first; index <= run.last; index++ {
			digits := strconv.FormatUint(index, 10)
			zeros := strings.Repeat("0", max(0, run.width-len(digits)))
			eachEnding(start+s.before+zeros+digits, segments[1:], visit)
		}
	}
}

// Members resolves a host, a group or a range to hosts. known is false when the
// name, or a name within it, is none of these. budget bounds the names that
// ranges may expand to, over several calls.
func (c *Cluster) Members(name string, budget *int) (hosts []int, known bool) {
	known = true
	visited := map[string]bool{} // groups may hold each other
	pending := []string{name}
	for len(pending) > 0 {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if host, found := c.Find(next); found {
			hosts = append(hosts, host)
			continue
		}
		members, whole := c.namesWithin(next, budget)
		known = known && whole
		if !visited[next] {
			visited[next] = true
			pending = append(pending, members...)
		}
	}
	return hosts, known
}

// namesWithin lists the names that a group, a range or "all" stands for. A range may be far larger than the cluster, so
// its unknown names are left out, and whole is then false.
func (c *Cluster) namesWithin(name string, budget *int) (names []string, whole bool) {
	if members, isGroup := c.Group(name); isGroup {
		return members, members != nil
	}
	if name == "all" {
		return c.Names, c.Names != nil
	}
	size, _ := RangeSize(name)
	if !strings.Contains(name, "[") || size > *budget {
		return nil, false
	}
	*budget -= size
	eachName(name, func(member string) {
		_, isHost := c.Find(member)
		if _, isGroup := c.Group(member); isHost || isGroup {
			names = append(names, member)
		}
	})
	return names, names != nil && len(names) == size
}

// Group finds a host group. Plain bmgroup cuts group names to 12 characters.
func (c *Cluster) Group(name string) (members []string, found bool) {
	const cutAt = 12
	members, found = c.Groups[name]
	if !found && len(name) > cutAt {
		members, found = c.Groups[name[:cutAt]]
	}
	return members, found
}
