package sitetest

import (
	"fmt"
	"slices"
	"strings"
)

// recordLayout is bjobs -l, or without wrapping -UF.
type recordLayout struct {
	site  *Generated
	wraps bool
	// use is nil unless reasons name their hosts.
	use *ledger
}

func (s *Generated) recordLayout(args arguments) recordLayout {
	l := recordLayout{site: s, wraps: !args.has("-UF")}
	if s.HostNames && args.has("-p") && args.has("-l") {
		l.use = s.ledger()
	}
	return l
}

func (l recordLayout) print(p *page, jobs []*Job) {
	for i, j := range jobs {
		if i > 0 {
			p.print(strings.Repeat("-", 78), "\n")
		}
		p.print("\n")
		l.line(p, heading(j))
		l.line(p, l.submission(j))
		if !j.Pending() {
			l.events(p, j)
		}
		p.printf("\n RUNLIMIT                \n %d.0 min\n", j.Request.Minutes)
		p.printf("\n MEMLIMIT\n %8s \n", memoryLimit(j))
		if j.Pending() {
			l.reasons(p, j)
		}
		p.print("\n SCHEDULING PARAMETERS:\n", thresholds, "\n RESOURCE REQUIREMENT DETAILS:\n")
		combined := l.site.combined(j)
		l.line(p, " Combined: "+combined)
		if j.Pending() {
			p.print(" Effective: -\n")
		} else {
			l.line(p, " Effective: "+combined)
		}
	}
}

// line wraps by counting bytes: inside words, numbers and characters, and without regard to newlines.
func (l recordLayout) line(p *page, text string) {
	const width, indent = 79, "                     "
	for room := width; l.wraps && len(text) > room; room = width - len(indent) {
		p.print(text[:room], "\n", indent)
		text = text[room:]
	}
	p.print(text, "\n")
}

func heading(j *Job) string {
	name := ""
	if j.Name != "" {
		name = "Job Name <" + j.shownName() + ">, "
	}
	return fmt.Sprintf("Job <%s>, %sUser <%s>, Project <%s>, Status <%s>, Queue <%s>, Command <%s>",
		j.FullID(), name, j.User, j.Project, j.Status, j.Queue, j.Command)
}

func (l recordLayout) submission(j *Job) string {
	var p page
	p.print(l.site.submitted(j).Format(longStamp), ": Submitted from host <", loginHost, ">")
	p.print(", CWD <", j.Directory, ">, Output File <logs/%J.%I.out>")
	if j.Request.Tasks > 1 {
		p.printf(", %d Task(s)", j.Request.Tasks)
	}
	p.print(", Requested Resources <", j.Request.typed(), ">")
	if j.Dependency != "" {
		p.print(", Dependency Condition <", j.Dependency, ">")
	}
	if j.Request.GPUs > 0 {
		p.printf(", Requested GPU <num=%d:j_exclusive=yes>", j.Request.GPUs)
	}
	p.print(";")
	return p.String()
}

func (l recordLayout) events(p *page, j *Job) {
	const start = "%s: Started %d Task(s) on Host(s) <%s>, Allocated %[2]d Slot(s) on Host(s) <%[3]s>;"
	hosts := strings.Join(j.allocation(), "> <")
	l.line(p, fmt.Sprintf(start, l.site.started(j).Format(longStamp), j.Request.Tasks, hosts))
	ended := l.site.ended(j).Format(longStamp)
	switch j.Status {
	case "DONE":
		l.line(p, fmt.Sprintf("%s: Done successfully. The CPU time used is %.1f seconds.", ended, cpuSeconds(j)))
	case "EXIT":
		l.line(p, fmt.Sprintf("%s: Exited with exit code 1. The CPU time used is %.1f seconds.", ended, cpuSeconds(j)))
	}
}

func (l recordLayout) reasons(p *page, j *Job) {
	p.print(" PENDING REASONS:\n")
	for _, reason := range j.Reasons {
		if l.use == nil || reason.Hosts <= 0 {
			p.print(" ", reason.counted(), "\n")
			continue
		}
		l.line(p, " "+reason.Text+": "+strings.Join(l.hostsOf(j, reason), ", ")+";")
	}
}

// hostsOf names the hosts of which the reason is true. For a reason that a test made up, any hosts will do.
func (l recordLayout) hostsOf(j *Job, reason Reason) []string {
	var hosts []*host
	if q := l.site.queueNamed[j.Queue]; q != nil {
		hosts = slices.DeleteFunc(slices.Clone(q.hosts), func(h *host) bool {
			return obstacleTexts[l.use.obstacle(h, &j.Request)] != reason.Text
		})
	}
	if len(hosts) < reason.Hosts {
		hosts = l.site.hosts
	}
	var names []string
	for _, h := range hosts[:min(len(hosts), reason.Hosts)] {
		names = append(names, h.name)
	}
	return names
}

func memoryLimit(j *Job) string { return fmt.Sprintf("%.1f G", float64(j.Request.MemoryMB)/gigabyte) }

func cpuSeconds(j *Job) float64 { return j.Ran.Seconds() * float64(j.Request.Tasks) }
