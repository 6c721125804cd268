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

var workloadHeadings = map[string]string{
	"job": "job", "jobid": "job", "job_id": "job", "id": "job", "user": "user", "stat": "stat", "status": "stat",
	"project": "project", "proj_name": "project", "proj": "project", "queue": "queue",
	"hosts": "hosts", "exec_host": "hosts", "host": "hosts", "time_left": "time_left",
	"mem": "mem", "gpus": "gpus", "gpu": "gpus",
}

type workloadReader struct {
	lines
	cluster *cluster.Cluster
	// column finds each known heading; units holds what a bare number means there.
	column map[string]int
	units  map[string]amount.Amount
	// claimed is what the jobs so far hold of each host's resources.
	claimed map[cluster.Release]amount.Amount
	jobs    []cluster.RunningJob
}

// ReadWorkload reads the table of running jobs. c may be nil.
func ReadWorkload(text string, c *cluster.Cluster, report *source.Report) []cluster.RunningJob {
	w := &workloadReader{lines: lines{input: source.Workload, text: blankEscapes(text), report: report}, cluster: c, claimed: map[cluster.Release]amount.Amount{}}
	for !w.done() {
		l := w.next()
		if strings.HasPrefix(l.text, "No unfinished job found") {
			return nil
		}
		if opensJSON(w.text[l.start:]) {
			if j := w.readJSON(l); j.err == nil && w.header(j.headings) {
				for _, row := range j.rows {
					w.add(padded(row, len(j.headings), l), notation{})
				}
				return w.jobs
			}
		} else if _, isPrompt := prompted(l.text); !isPrompt {
			if g := w.findGrid(l, w.header); g != nil {
				w.rows(g)
				return w.jobs
			}
		}
	}
	if !report.Failed() {
		report.Invalid(source.Range{Input: source.Workload}, "no-table", "No table of running jobs was found. It needs a header with job and hosts, and may have user, project, queue and time_left.")
	}
	return nil
}

func (w *workloadReader) header(headings []cell) bool {
	w.column, w.units = map[string]int{}, map[string]amount.Amount{}
	for i, heading := range headings {
		name, unit, _ := normalised(heading.text)
		if name = workloadHeadings[name]; name != "" {
			w.column[name], w.units[name] = i, unit
		}
	}
	_, hasHosts := w.column["hosts"]
	return hasHosts && len(w.column) > 1
}

func (w *workloadReader) rows(g *grid) {
	for !w.done() {
		l := w.next()
		if _, isPrompt := prompted(l.text); isPrompt || isRule(l.text) || isComment(strings.TrimSpace(l.text)) {
			continue
		}
		if isEllipsis(l.text) {
			w.report.Warn(w.whole(l), "partial", "Jobs are left out here, so what projects and queues hold is counted too low.")
			continue
		}
		if g.delimiter == 0 {
			l.text = withoutLimitLetter(l.text)
		}
		if cells := g.row(l); cells != nil {
			w.add(cells, notation{decimalComma: g.delimiter == ';'})
		}
	}
}

// withoutLimitLetter blanks the L, E or X that bjobs prints after a time left.
func withoutLimitLetter(text string) string {
	for i := 4; i+1 < len(text); i++ {
		if text[i] == ' ' && isDigit(text[i-1]) && (text[i-2] == ':' || text[i-3] == ':') && strings.IndexByte("LEX", text[i+1]) >= 0 && (i+2 == len(text) || text[i+2] == ' ') {
			return text[:i] + "  " + text[i+2:]
		}
	}
	return text
}

func (w *workloadReader) add(cells []cell, numbers notation) {
	get := func(name string) cell {
		if i, has := w.column[name]; has && !isUnknown(cells[i].text) {
			return cells[i]
		}
		return cell{start: cells[0].start}
	}
	if slices.Contains([]string{"PEND", "PSUSP", "DONE", "EXIT", "WAIT"}, strings.ToUpper(get("stat").text)) {
		return
	}
	job := cluster.RunningJob{Name: get("job").text, User: get("user").text, Project: get("project").text, Queue: get("queue").text, TimeLeft: -1}
	if job.Name == "" {
		job.Name = strconv.Itoa(len(w.jobs) + 1)
	}
	if left := get("time_left"); left.text != "" {
		var ok bool
		if job.TimeLeft, ok = phrase.ParseDuration(strings.TrimRight(left.text, " LEX")); !ok {
			w.report.Invalid(w.at(left), "bad-time", "%s is not a time. Write it as in 90m, 2h, 3d or 2:30 (hours:minutes).", phrase.Quote(left.text))
		}
	}
	for _, name := range []string{"mem", "gpus"} {
		switch value, _, kind := numbers.read(get(name).text, w.units[name], false); kind {
		case aWord, negative:
			w.report.Invalid(w.at(get(name)), "not-a-number", "%s is not an amount of %s.", phrase.Quote(get(name).text), name)
		case aNumber, aGuess:
			if job.PerTask == nil {
				job.PerTask = map[string]amount.Amount{}
			}
			job.PerTask[name] = value
		}
	}
	w.holdings(&job, get("hosts"))
	w.jobs = append(w.jobs, job)
}

// holdings reads 4*n01:2*n02. A host without a count holds one slot.
func (w *workloadReader) holdings(job *cluster.RunningJob, hosts cell) {
	if hosts.text == "" {
		w.report.Invalid(w.at(hosts), "no-hosts", "The job %s has no hosts. Write them as in 4*n01:2*n02.", phrase.Quote(job.Name))
	}
	for _, item := range strings.FieldsFunc(hosts.text, func(r rune) bool { return r == ':' || r == ' ' || r == ',' }) {
		count, name, counted := strings.Cut(item, "*")
		if !counted {
			count, name = "1", item
		}
		slots, ok := small(count)
		if !ok || slots < 1 || slots > amount.MaxTasks || name == "" {
			w.report.Invalid(w.at(hosts), "bad-hosts", "%s is not slots on a host. Write it as in 4*n01.", phrase.Quote(item))
			continue
		}
		holding := cluster.Holding{Host: -1, Slots: slots}
		if w.cluster != nil {
			if host, found := w.cluster.Find(name); found {
				holding.Host = host
				w.claim(job, holding, hosts)
			} else {
				w.report.Warn(w.at(hosts), "unknown-host", "The host %s is not in the table. Its slots count against shares, but free nothing.", phrase.Quote(name))
			}
		}
		job.Holdings = append(job.Holdings, holding)
	}
}

// claim works out what the job's end gives back: no more than is in use.
func (w *workloadReader) claim(job *cluster.RunningJob, holding cluster.Holding, at cell) {
	for _, name := range []string{"slots", "mem", "gpus"} {
		r, held := w.cluster.Resources[name], job.Each(name)*amount.Amount(holding.Slots)
		if held == 0 || !r.FreeAt(holding.Host).Known() {
			continue
		}
		release := cluster.Release{Host: holding.Host, Resource: name}
		if left := max(0, r.TotalAt(holding.Host)-r.FreeAt(holding.Host)-w.claimed[release]); held > left {
			held = left
			w.report.Warn(w.at(at), "over-held", "Job %s holds more of %s on %s than the host table shows in use. It gives back only what is in use.",
				phrase.Clip(job.Name), name, w.cluster.Names[holding.Host])
		}
		w.claimed[release] += held
		release.Amount = held
		job.Returns = append(job.Returns, release)
	}
}
