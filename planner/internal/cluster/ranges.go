package cluster

import (
	"errors"
	"strconv"
	"strings"
)

// MaxName is the length of the longest host name, as in DNS.
const MaxName = 255

// segment is a fixed text and the indices that follow it.
type segment struct {
	before string
	runs   []indexRun
}

type indexRun struct {
	first, last uint64
	width       int
}

func parseRange(pattern string) (segments []segment, size int, err error) {
	if len(pattern) > MaxName {
		return nil, 0, errors.New("it is too long")
	}
	for size = 1; pattern != ""; {
		before, rest, opened := strings.Cut(pattern, "[")
		list, after, closed := strings.Cut(rest, "]")
		if !opened {
			return append(segments, segment{before: before}), size, nil
		}
		next, count := segment{before: before}, uint64(0)
		for _, item := range strings.Split(list, ",") {
			low, high, isRange := strings.Cut(strings.TrimSpace(item), "-")
			if !isRange {
				high = low
			}
			first, errFirst := strconv.ParseUint(low, 10, 62)
			last, errLast := strconv.ParseUint(high, 10, 62)
			if !closed || errFirst != nil || errLast != nil || last < first {
				return nil, 0, errors.New("a range is written as in node[01-16], the smaller number first")
			}
			next.runs, count = append(next.runs, indexRun{first, last, len(low)}), min(count+last-first+1, MaxHosts+1)
		}
		segments, size, pattern = append(segments, next), min(size*int(count), MaxHosts+1), after
	}
	return segments, size, nil
}

// RangeSize counts the names of a pattern such as node[01-16,20] or r[1-2]n[1-4],
// up to one past MaxHosts, without listing them.
func RangeSize(pattern string) (int, error) {
	_, size, err := parseRange(pattern)
	return size, err
}

// Expand lists the names of a pattern. It gives nil for one that RangeSize
// refuses or finds too large.
func Expand(pattern string) []string {
	segments, size, err := parseRange(pattern)
	if err != nil || size > MaxHosts {
		return nil
	}
	names := []string{""}
	for _, s := range segments {
		var longer []string
		for _, name := range names {
			if s.runs == nil {
				longer = append(longer, name+s.before)
			}
			for _, run := range s.runs {
				for n := run.first; n <= run.last; n++ {
					digits := strconv.FormatUint(n, 10)
					longer = append(longer, name+s.before+strings.Repeat("0", max(0, run.width-len(digits)))+digits)
				}
			}
		}
		names = longer
	}
	return names
}

// Members resolves a host, a group or a range to hosts. known is false when the
// name, or a name within it, is none of these. budget bounds the names that
// ranges may expand to, over several calls.
func (c *Cluster) Members(name string, budget *int) (hosts []int, known bool) {
	known = true
	visited := map[string]bool{}
	for pending := []string{name}; len(pending) > 0; {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if host, found := c.Find(next); found {
			hosts = append(hosts, host)
			continue
		}
		members, isGroup := c.Group(next)
		if size, _ := RangeSize(next); !isGroup && strings.Contains(next, "[") && size <= *budget {
			members, *budget = Expand(next), *budget-size
		} else if !isGroup && next == "all" {
			members = c.Names
		}
		if members == nil {
			known = false
		} else if !visited[next] {
			pending, visited[next] = append(pending, members...), true
		}
	}
	return hosts, known
}

// Group finds a host group. Plain bmgroup cuts group names to 12 characters.
func (c *Cluster) Group(name string) (members []string, found bool) {
	const cutAt = 12
	if members, found = c.Groups[name]; !found && len(name) > cutAt {
		members, found = c.Groups[name[:cutAt]]
	}
	return members, found
}
