package sitetest

import "strings"

func (s *Generated) bqueues(args arguments) (string, error) {
	queues, err := choose(s.queues, s.queueNamed, args.names, "No such queue")
	if err != nil {
		return "", err
	}
	use := s.ledger()
	var p page
	if !args.has("-l", "-r") {
		p.queueTable(queues, use)
		return p.String(), nil
	}
	for i, q := range queues {
		if i > 0 {
			p.print(strings.Repeat("-", 79), "\n")
		}
		p.queueRecord(q, use)
	}
	return p.String(), nil
}

func (q *queue) status() string {
	if q.inactive != "" {
		return "Open:Inact_" + q.inactive
	}
	return "Open:Active"
}

func (q *queue) requirement() string {
	var sections []string
	if q.feature != "" {
		sections = append(sections, "select["+q.feature+"]")
	}
	if q.oneHost {
		sections = append(sections, "span[hosts=1]")
	}
	return strings.Join(sections, " ")
}

func (p *page) queueTable(queues []*queue, l *ledger) {
	p.print("QUEUE_NAME      PRIO STATUS          MAX JL/U JL/P JL/H NJOBS  PEND   RUN  SUSP \n")
	for _, q := range queues {
		use := l.accounts[account{queue: q.name}]
		status, _, _ := strings.Cut(q.status(), "_")
		p.printf("%-15s %3d  %-13s %5s %4s    -    - ",
			q.name, q.priority, status, limitOrDash(q.slots), limitOrDash(q.slotsPerUser))
		p.printf("%5d %5d %5d %5d\n", use.all(), use.pend, use.run, use.ssusp+use.ususp)
	}
}

func (p *page) queueRecord(q *queue, l *ledger) {
	use := l.accounts[account{queue: q.name}]
	p.printf("\nQUEUE: %s\n  -- The %s queue.", q.name, q.name)
	if q.name == defaultQueue {
		p.print("  This is the default queue.")
	}
	p.print("\n\nPARAMETERS/STATISTICS\n")
	p.print("PRIO NICE STATUS          MAX JL/U JL/P JL/H NJOBS  PEND   RUN SSUSP USUSP  RSV PJOBS \n")
	p.printf("%3d    0  %-13s %5s %4s    -    - ",
		q.priority, q.status(), limitOrDash(q.slots), limitOrDash(q.slotsPerUser))
	p.printf("%5d %5d %5d %5d %5d    0 %5d\n", use.all(), use.pend, use.run, use.ssusp, use.ususp, use.pendingJobs)
	p.print("Interval for a host to accept two jobs is 0 seconds\n\n")
	p.printf("MAXIMUM LIMITS:\n RUNLIMIT                \n %d.0 min\n\n", q.minutes)
	p.print("SCHEDULING PARAMETERS\n", thresholds, "\n")
	p.print("SCHEDULING POLICIES:  FAIRSHARE  BACKFILL\nUSER_SHARES:  [default, 1] \n\n")
	p.shareTable(q, l)
	if q.inactive == "Win" {
		// The window follows the clock, so that it is shut at whatever time a test sets.
		hour := l.site.Now.Hour()
		p.printf("DISPATCH_WINDOW:  %d:00-%d:00\n\n", (hour+6)%24, (hour+16)%24)
	}
	if q.group == "" {
		p.print("USERS: all \n")
	} else {
		p.print("USERS: ", q.group, "/ \n")
	}
	p.print("HOSTS:  ")
	for _, kind := range q.kinds {
		p.print(kind.name, "/ ")
	}
	p.print("\n")
	if requirement := q.requirement(); requirement != "" {
		p.print("RES_REQ:  ", requirement, "\n")
	}
	if q.reserves {
		p.print("Maximum slot reservation time: 43200 seconds\n")
	}
	p.print("\n")
}

// shareTable gives priorities that follow from its own columns and the factors of bparams.
func (p *page) shareTable(q *queue, l *ledger) {
	p.print("SHARE_INFO_FOR: ", q.name, "/\n")
	p.print(" USER/GROUP   SHARES  PRIORITY  STARTED  RESERVED  CPU_TIME  RUN_TIME   ADJUST  GPU_RUN_TIME\n")
	for _, u := range l.site.users {
		if !q.admits(u) {
			continue
		}
		started := l.accounts[account{q.name, u.name}].started()
		// Each slot has run for an hour, and has kept a processor busy all that time.
		hours := float64(started)
		priority := 1 / (0.7*hours + 0.7*hours + 3*float64(1+started))
		p.printf("%-14s 1 %11.3f %6d        0 %11.1f %8.0f       0.000            0\n",
			u.name, priority, started, 3600*hours, 3600*hours)
	}
	p.print("\n")
}
