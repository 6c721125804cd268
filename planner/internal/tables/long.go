package tables

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// records gathers hosts that each bring their own headings, as in bhosts -l and JSON.
type records struct {
	headings []cell
	index    map[string]int
	rows     [][]cell
}

func (rs *records) begin() { rs.rows = append(rs.rows, make([]cell, len(rs.headings))) }

// put sets a value of the last host, unless it has one.
func (rs *records) put(heading, value cell) {
	key := strings.ToLower(heading.text)
	i, known := rs.index[key]
	if !known {
		if len(rs.headings) >= maxColumns {
			return
		}
		if rs.index == nil {
			rs.index = map[string]int{}
		}
		i, rs.index[key], rs.headings = len(rs.headings), len(rs.headings), append(rs.headings, heading)
	}
	row := &rs.rows[len(rs.rows)-1]
	if *row = padded(*row, i+1, line{}); (*row)[i].text == "" {
		(*row)[i] = value
	}
}

// full reports that the records are past the limit on cells, which a sparse text can reach.
func (r *reader) full(rs *records, at line) bool {
	if len(rs.rows)*len(rs.headings) <= maxCells/4 {
		return false
	}
	r.report.Invalid(r.whole(at), "limit", "The table has more than the limit of %s cells for this format.", phrase.Number(maxCells/4))
	r.offset = len(r.text)
	return true
}

func (r *reader) sheetOf(rs *records, from origin, header line) *sheet {
	columns := hostColumns(rs.headings)
	eachRow := func(visit func([]cell)) {
		for i := 0; i < len(rs.rows) && !r.report.Flooded(); i++ {
			visit(padded(rs.rows[i], len(columns), header))
		}
	}
	numbers := typeColumns(columns, 0, eachRow)
	s := r.newSheet(from, header, columns, len(rs.rows))
	s.notation = numbers
	eachRow(s.add)
	return s
}

func (r *reader) statusFollows() bool {
	ahead := r.lines
	for tries := 0; tries < 2 && !ahead.done(); tries++ {
		if strings.HasPrefix(strings.TrimSpace(ahead.next().text), "STATUS ") {
			return true
		}
	}
	return false
}

// longHosts reads bhosts -l. Its Total is what is left after reservations, so
// Reserved is not subtracted again.
func (r *reader) longHosts(first line) {
	var rs records
	var headings []cell
	r.back(first)
	for !r.done() && !r.full(&rs, first) {
		l := r.next()
		cells := words(l, nil)
		switch {
		case len(cells) == 0:
			continue
		case cells[0].text == "HOST" && len(cells) == 2 && r.statusFollows():
			rs.begin()
			rs.put(cell{"host_name", cells[0].start}, cells[1])
		case len(headings) > 0 && headings[0].text == "STATUS" && isStatus(cells[0].text):
			rs.put(headings[0], cells[0])
			r.putAll(&rs, headings[:len(headings)-1], cells[:min(len(cells), len(headings)-1)], l)
			if last := headings[len(headings)-1]; last.text != "DISPATCH_WINDOW" && len(cells) >= len(headings) {
				rs.put(last, cells[len(headings)-1])
			}
		case cells[0].text == "Total" && len(headings) > 0:
			if len(cells) <= len(headings) {
				cells = unglued(append([]cell{{}}, cells...))[1:]
			}
			r.putAll(&rs, headings, cells[1:], l)
		case isEllipsis(l.text):
			r.partial = true
		case r.endsTable(l, false):
			r.back(l)
			r.keep(r.sheetOf(&rs, fromBhostsLong, first))
			return
		}
		headings = cells
	}
	if !r.report.Failed() {
		r.keep(r.sheetOf(&rs, fromBhostsLong, first))
	}
}

func (r *reader) putAll(rs *records, headings, values []cell, l line) {
	if len(values) != len(headings) {
		r.report.Warn(r.whole(l), "row-width", "This line of bhosts -l has %s under %s, so they count as unknown. Was it cut short or wrapped?", phrase.Count(len(values), "value"), phrase.Count(len(headings), "heading"))
		return
	}
	for i, heading := range headings {
		if !strings.EqualFold(heading.text, "ngpus_excl_p") {
			rs.put(heading, values[i])
		}
	}
}

// gpuRows reads bhosts -gpu: one row for each GPU, with the host's name on its first.
func (r *reader) gpuRows(header line, headings []cell) {
	column := func(name string) int {
		return slices.IndexFunc(headings, func(c cell) bool { return strings.EqualFold(c.text, name) }) - 1
	}
	jobs, model := column("NJOBS"), column("MODEL")
	if jobs < 0 {
		r.report.Note(r.whole(header), "line-ignored", "This table of GPUs does not say which are in use, and is passed over. Paste the output of bhosts -gpu.")
		return
	}
	type host struct {
		name, model cell
		all, idle   int
	}
	var hosts []host
	for !r.done() {
		l := r.next()
		cells := words(l, nil)
		if len(cells) == len(headings) && isDigit(cells[1].text[0]) {
			hosts, cells = append(hosts, host{name: cells[0]}), cells[1:]
		}
		if len(cells) != len(headings)-1 || !isDigit(cells[0].text[0]) || hosts == nil {
			if len(cells) > 0 && r.endsCommand(l) {
				r.back(l)
				break
			}
			continue
		}
		last := &hosts[len(hosts)-1]
		if last.all++; cells[jobs].text == "0" {
			last.idle++
		}
		if model >= 0 && !strings.Contains(last.model.text, cells[model].text) {
			last.model.text = strings.TrimSpace(last.model.text + " " + cells[model].text)
		}
	}
	s := r.newSheet(fromGPUs, header, hostColumns(words(line{text: "host gpus maxgpus gmodel"}, nil)), len(hosts))
	for _, h := range hosts {
		s.add([]cell{h.name, {text: strconv.Itoa(h.idle)}, {text: strconv.Itoa(h.all)}, h.model})
	}
	r.keep(s)
}

// noGPUsElsewhere gives 0 GPUs to the hosts that a full bhosts -gpu does not list.
func (r *reader) noGPUsElsewhere(all *table) {
	if r.partial || !slices.ContainsFunc(r.tables, func(t *table) bool { return t.sheet.origin == fromGPUs && !t.sheet.filtered }) {
		return
	}
	gpus := all.Resources["gpus"]
	for host := range all.Names {
		if !gpus.Free[host].Known() && !gpus.Total[host].Known() {
			gpus.Free[host], gpus.Total[host] = amount.Of(0), amount.Of(0)
		}
	}
}
