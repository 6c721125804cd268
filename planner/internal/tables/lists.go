package tables

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// poolRow is one row of bhosts -s, before its hosts are looked up.
type poolRow struct {
	cluster.Pool
	locations []string
}

func texts(cells []cell) []string {
	list := make([]string, len(cells))
	for i, c := range cells {
		list[i] = c.text
	}
	return list
}

// listRows visits the rows of a table whose last column is a list, which may run
// on into indented lines.
func (r *reader) listRows(header line, row, more func(cells []cell)) {
	r.FromLSF = true
	indent := words(header, nil)[0].start - header.start
	for !r.done() {
		l := r.next()
		cells := words(l, nil)
		switch _, isPrompt := prompted(l.text); {
		case len(cells) == 0 || isComment(cells[0].text):
		case isPrompt || r.opening(l) != nil:
			r.back(l)
			return
		case cells[0].start-l.start > indent+4:
			more(cells)
		default:
			row(cells)
		}
	}
}

// poolRows reads bhosts -s. TOTAL is what is left, and each row is one pool.
func (r *reader) poolRows(header line) {
	first := len(r.pools)
	more := func(cells []cell) {
		if n := len(r.pools); n > first {
			r.pools[n-1].locations = append(r.pools[n-1].locations, texts(cells)...)
		}
	}
	r.listRows(header, func(cells []cell) {
		if len(cells) < 4 || !isDigit(cells[2].text[0]) && cells[2].text != "-" {
			more(cells)
			return
		}
		left, _, kind := notation{sure: true}.read(cells[1].text, amount.One, false)
		reserved, _, _ := notation{sure: true}.read(cells[2].text, amount.One, false)
		if kind == negative {
			left = 0
		}
		pool := cluster.Pool{Name: cluster.Canonical(cells[0].text), Free: left, Reserved: reserved.Or(0)}
		r.pools = append(r.pools, poolRow{pool, texts(cells[3:])})
	}, more)
	r.describe(header, "bhosts -s, with %s", phrase.Count(len(r.pools)-first, "shared pool"))
}

// placePools looks up the hosts of each pool. A pool outranks the column of the
// same name, in which bhosts -l repeats it for every host.
func (r *reader) placePools(c *cluster.Cluster) {
	seen := map[string]bool{}
	for _, row := range slices.Backward(r.pools) {
		key := row.Name + " " + strings.Join(row.locations, " ")
		if !row.Free.Known() || seen[key] || row.Name == "slots" {
			continue
		}
		seen[key] = true
		if !slices.Contains(row.locations, "ALL") {
			row.Hosts = []int32{}
			for _, name := range row.locations {
				if host, found := c.Find(name); found {
					row.Hosts = append(row.Hosts, int32(host))
				}
			}
		}
		c.Pools = append(c.Pools, row.Pool)
		delete(c.Resources, row.Name)
	}
	slices.Reverse(c.Pools)
}

// groupRows reads bmgroup. A member that ends in / is a group itself.
func (r *reader) groupRows(header line, headings []cell) {
	list := max(1, slices.IndexFunc(headings, func(c cell) bool { return c.text == "HOSTS" }))
	name, count := "", 0
	more := func(cells []cell) {
		for _, member := range cells {
			if member.text[0] == '(' {
				break // the group's administrators
			}
			if name != "" && member.text != "-" {
				r.Groups[name] = append(r.Groups[name], strings.TrimSuffix(member.text, "/"))
			}
		}
	}
	r.listRows(header, func(cells []cell) {
		if len(cells) > list {
			name, count = cells[0].text, count+1
			r.Groups[name] = []string{}
			more(cells[list:])
		}
	}, more)
	r.describe(header, "bmgroup, with %s", phrase.Count(count, "group"))
}

// QueueRecord is one queue of bqueues -l.
type QueueRecord struct {
	Name string
	// At is the whole record.
	At      source.Range
	Default bool
	// Hosts is nil for all.
	Hosts     []string
	HostsAt   source.Range
	Request   source.Text
	TaskLimit []int
	TaskAt    source.Range
	Priority  int
	HostLimit int
	// MaxSlots is the MAX column, and RunLimit is in seconds. Each is 0 for none.
	MaxSlots int
	RunLimit int64
	Reserves bool
	// Unusable is the status of a queue that is closed or inactive.
	Unusable string
}

// queue reads one record of bqueues -l.
func (r *reader) queue(header line) {
	_, name, _ := strings.Cut(header.text, "QUEUE:")
	q := QueueRecord{Name: strings.TrimSpace(name)}
	var above line
	for defaults := false; !r.done(); {
		l := r.next()
		label, _, _ := strings.Cut(strings.TrimSpace(l.text), ":")
		value := trim(l.text[strings.IndexByte(l.text, ':')+1:], l.start+strings.IndexByte(l.text, ':')+1)
		switch {
		case label == "RES_REQ":
			if len(value.text) > 1 && value.text[0] == '"' {
				value = cell{strings.TrimSuffix(value.text[1:], `"`), value.start + 1}
			}
			q.Request = source.Verbatim(r.input, value.start, value.text)
		case label == "HOSTS" && !strings.HasPrefix(value.text, "all hosts") && value.text != "all":
			q.Hosts, q.HostsAt = strings.Fields(value.text), r.at(value)
		case label == "HOSTLIMIT_PER_JOB" && strings.Contains(l.text, ":"):
			q.HostLimit, _ = strconv.Atoi(value.text)
		case label == "DEFAULT LIMITS" || label == "MAXIMUM LIMITS":
			defaults = label == "DEFAULT LIMITS"
		case strings.Contains(l.text, "This is the default queue"):
			q.Default = true
		case strings.HasPrefix(label, "Maximum slot reservation time") || strings.HasPrefix(label, "Maximum resource reservation time"):
			q.Reserves = true
		case !strings.HasPrefix(label, "--") && r.endsTable(l, false):
			r.back(l)
			r.addQueue(q, header)
			return
		case !defaults:
			r.queueLimits(&q, above, l)
		}
		above = l
	}
	r.addQueue(q, header)
}

func (r *reader) addQueue(q QueueRecord, header line) {
	q.At = source.Range{Input: r.input, Start: header.start, End: r.offset}
	r.Queues, r.FromLSF = append(r.Queues, q), true
	r.describe(header, "bqueues -l, with the queue %s", phrase.Clip(q.Name))
}

// queueLimits reads a line of values under a line of names.
func (r *reader) queueLimits(q *QueueRecord, above, l line) {
	names, values := words(above, nil), words(l, nil)
	if len(names) > 3 && names[0].text == "PRIO" && len(values) > 3 {
		q.Priority, _ = strconv.Atoi(values[0].text)
		if q.MaxSlots, _ = strconv.Atoi(values[3].text); values[2].text != "Open:Active" {
			q.Unusable = values[2].text
		}
		return
	}
	for i, name := range names {
		// A value starts under its name, and runs up to the next name.
		under := slices.DeleteFunc(slices.Clone(values[:min(len(values), 64)]), func(c cell) bool {
			at := c.start - l.start + 1
			return (i > 0 && at < name.start-above.start) || (i+1 < len(names) && at >= names[i+1].start-above.start)
		})
		if len(under) == 0 {
			continue
		}
		switch name.text {
		case "TASKLIMIT", "PROCLIMIT":
			q.TaskLimit, q.TaskAt = nil, r.at(l.joined(under[0], under[len(under)-1]))
			for _, value := range under {
				n, _ := strconv.Atoi(value.text)
				q.TaskLimit = append(q.TaskLimit, n)
			}
		case "HOSTLIMIT_PER_JOB":
			q.HostLimit, _ = strconv.Atoi(under[0].text)
		case "RUNLIMIT":
			if minutes, err := strconv.ParseFloat(under[0].text, 64); err == nil && minutes > 0 && minutes < 1e9 {
				q.RunLimit = int64(minutes * 60)
			}
		}
	}
}
