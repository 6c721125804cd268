package sitetest

import (
	"cmp"
	"strings"
)

// rowLayout is the table of plain bjobs, and of -w.
type rowLayout struct {
	site                  *Generated
	header, wide, reasons bool
}

func (l rowLayout) print(p *page, jobs []*Job) {
	if l.header {
		p.print("JOBID   USER    STAT  QUEUE      FROM_HOST   EXEC_HOST   JOB_NAME   SUBMIT_TIME\n")
	}
	for _, j := range jobs {
		if l.wide {
			hosts := cmp.Or(strings.Join(j.allocation(), ":"), "   -    ")
			l.row(p, j, j.User, hosts, j.shownName())
		} else {
			l.narrowRows(p, j)
		}
		if l.reasons && j.Pending() {
			for _, reason := range j.Reasons {
				p.print(" ", reason.counted(), "\n")
			}
		}
	}
}

func (l rowLayout) row(p *page, j *Job, user, hosts, name string) {
	submitted := l.site.submitted(j).Format(shortStamp)
	p.printf("%-7d %-7s %-5s %-10s %-11s %-11s %-10s %s\n",
		j.ID, user, j.Status, j.Queue, loginHost, hosts, name, submitted)
}

// narrowRows keep the start of a user and a host, and the end of a name. Each further host has a line of its own.
func (l rowLayout) narrowRows(p *page, j *Job) {
	const userWidth, hostWidth, nameWidth, hostColumn = 7, 11, 10, 45
	name := j.shownName()
	if len(name) > nameWidth {
		name = "*" + name[len(name)-nameWidth+1:]
	}
	hosts := j.allocation()
	if len(hosts) == 0 {
		hosts = []string{""}
	}
	l.row(p, j, clip(j.User, userWidth), clip(hosts[0], hostWidth), name)
	for _, host := range hosts[1:] {
		p.print(strings.Repeat(" ", hostColumn), clip(host, hostWidth), "\n")
	}
}
