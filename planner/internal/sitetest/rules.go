package sitetest

import (
	"fmt"
	"slices"
)

const parameters = `	DEFAULT_QUEUE = normal
	MBD_SLEEP_TIME = 10
	MAX_JOB_ARRAY_SIZE = 10000
	CLEAN_PERIOD = 3600
	RESOURCE_RESERVE_PER_TASK = N
	PARALLEL_SCHED_BY_SLOT = Y
	ABS_RUNLIMIT = Y
	HIST_HOURS = 5
	CPU_TIME_FACTOR = 0.70
	RUN_TIME_FACTOR = 0.70
	RUN_JOB_FACTOR = 3.00
`

func (s *Generated) bugroup(arguments) (string, error) {
	var p page
	p.print("GROUP_NAME    USERS\n")
	for _, group := range s.groups {
		p.printf("%-12s ", group)
		for _, u := range s.users {
			if u.group == group {
				p.print(u.name, " ")
			}
		}
		p.print("\n")
	}
	return p.String(), nil
}

func (s *Generated) busers(args arguments) (string, error) {
	names := args.names
	everyone := slices.Contains(names, "all")
	if everyone {
		names = nil
		for _, u := range s.users {
			names = append(names, u.name)
		}
		names = append(names, s.groups...)
	}
	if len(names) == 0 {
		names = []string{s.User}
	}
	l := s.ledger()
	var p page
	p.print("USER/GROUP          JL/P    MAX  NJOBS   PEND    RUN  SSUSP  USUSP    RSV \n")
	for _, name := range names {
		limit := slotsPerUser
		if slices.Contains(s.groups, name) {
			limit = 0
		}
		use := l.accounts[account{user: name}]
		p.printf("%-18s     - %6s %6d %6d %6d %6d %6d      0\n",
			name, limitOrDash(limit), use.all(), use.pend, use.run, use.ssusp, use.ususp)
	}
	if everyone {
		p.printf("default                - %6d      -      -      -      -      -      - \n", slotsPerUser)
	}
	return p.String(), nil
}

func (s *Generated) blimits(args arguments) (string, error) {
	if args.has("-c") {
		return s.limitSections(), nil
	}
	l := s.ledger()
	var internal, external page
	for _, group := range s.groups {
		if used := l.accounts[account{user: group}].started(); used > 0 {
			cell := fmt.Sprintf("%d/%d", used, slotsPerGroup)
			internal.printf(limitRow+"%-13s -     -     -     -\n", groupLimit(group), group+"/", cell)
		}
	}
	for _, u := range s.users {
		if used := l.gpusOf[u.name]; used > 0 {
			external.printf(limitRow+"%d/%d\n", gpuLimit, u.name, used, s.gpusPerUser)
		}
	}
	if internal.Len() == 0 {
		return "", complaint("No resource usage found.")
	}
	var p page
	p.print("\nINTERNAL RESOURCE LIMITS:\n\n")
	p.print(limitHeader, "SLOTS         MEM   TMP   SWP   JOBS\n", internal.String())
	if external.Len() > 0 {
		p.print("\nEXTERNAL RESOURCE LIMITS:\n\n", limitHeader, "ngpus_physical\n", external.String())
	}
	return p.String(), nil
}

// The columns that both tables of blimits start with.
const (
	limitHeader = "NAME            USERS           QUEUES   HOSTS   PROJECTS   "
	limitRow    = "%-15s %-15s -        -       -          "
)

func (s *Generated) limitSections() string {
	var p page
	for _, group := range s.groups {
		p.printf("Begin Limit\n NAME \t= %s\n USERS \t= %s/\n SLOTS \t= %d\nEnd Limit\n\n",
			groupLimit(group), group, slotsPerGroup)
	}
	p.printf("Begin Limit\n NAME \t= %s\n PER_USER \t= all\n ngpus_physical = %d\nEnd Limit\n",
		gpuLimit, s.gpusPerUser)
	return p.String()
}

// bresources has two replies whose wording is assumed: no sample of them is known.
func (s *Generated) bresources(args arguments) (string, error) {
	switch {
	case args.has("-s"):
		return "", complaint("No resource reservation usage defined.")
	case args.has("-g"):
		return "", complaint("No guaranteed resource pools defined.")
	}
	return s.limitSections(), nil
}
