package sitetest

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

func (s *Generated) bjobs(args arguments) (string, error) {
	layout, err := s.layout(args)
	if err != nil {
		return "", err
	}
	jobs, err := s.chooseJobs(args)
	if len(jobs) == 0 {
		return "", cmp.Or(err, nothingFound(args))
	}
	var p page
	layout(&p, jobs)
	return p.String(), err
}

func (s *Generated) layout(args arguments) (func(*page, []*Job), error) {
	switch {
	case args.has("-json") && !args.has("-o"):
		return nil, illegal("-json")
	case args.has("-json") && args.has("-noheader"):
		return nil, illegal("-noheader")
	case args.has("-l", "-UF"):
		return s.recordLayout(args).print, nil
	case args.has("-o"):
		columns, err := s.columnLayout(args)
		if args.has("-json") {
			return columns.printJSON, err
		}
		return columns.print, err
	}
	rows := rowLayout{site: s, header: !args.has("-noheader"), wide: args.has("-w"), reasons: args.has("-p", "-s")}
	return rows.print, nil
}

var (
	jobID = regexp.MustCompile(`^\d+(\[\d+\])?$`)
	// flagsOfStatus has the flags that list each status.
	flagsOfStatus = map[string][]string{
		"PEND": {"-p"}, "PSUSP": {"-p", "-s"}, "RUN": {"-r"}, "SSUSP": {"-s"}, "USUSP": {"-s"},
		"DONE": {"-d"}, "EXIT": {"-d"},
	}
)

// chooseJobs may give some jobs, and an error for the ids that name none.
func (s *Generated) chooseJobs(args arguments) ([]*Job, error) {
	queue := args.flags["-q"]
	if queue != "" && s.queueNamed[queue] == nil {
		return nil, complaint("%s: No such queue", queue)
	}
	jobs := slices.DeleteFunc(slices.Clone(s.Jobs), func(j *Job) bool { return !s.lists(args, j) })
	if len(args.names) == 0 {
		return jobs, nil
	}
	var named []*Job
	var missing []error
	for _, id := range args.names {
		if !jobID.MatchString(id) {
			return nil, complaint("%s: Illegal job ID.", id)
		}
		number, _, isElement := strings.Cut(id, "[")
		wanted, _ := strconv.Atoi(number) // one that is too large matches no job
		before := len(named)
		for _, j := range jobs {
			if j.ID == wanted && (!isElement || j.FullID() == id) {
				named = append(named, j)
			}
		}
		if len(named) == before {
			missing = append(missing, complaint("Job <%s> is not found", id))
		}
	}
	return named, errors.Join(missing...)
}

// lists applies the flags. A job that is asked for by id may be anyone's, and may have finished.
func (s *Generated) lists(args arguments, j *Job) bool {
	byID := len(args.names) > 0
	user := args.flags["-u"]
	switch {
	case user == "" && !byID && j.User != s.User:
		return false
	case user != "" && user != "all" && user != j.User && user != s.groupOf[j.User]:
		return false
	case args.has("-q") && args.flags["-q"] != j.Queue:
		return false
	case args.has("-a"):
		return true
	case args.has("-d", "-p", "-r", "-s"):
		return args.has(flagsOfStatus[j.Status]...)
	}
	return byID || !j.Finished()
}

func nothingFound(args arguments) error {
	var kinds []string
	for flag, kind := range map[string]string{"-p": "pending", "-r": "running", "-s": "suspended"} {
		if args.has(flag) {
			kinds = append(kinds, kind)
		}
	}
	switch {
	case args.has("-a", "-d") || len(kinds) > 1:
		return complaint("No job found")
	case len(kinds) == 1:
		return complaint("No %s job found", kinds[0])
	}
	return complaint("No unfinished job found")
}

// The forms of a time: in a table, and in a record.
const (
	shortStamp = "Jan _2 15:04"
	longStamp  = "Mon Jan _2 15:04:05"
)

func (s *Generated) submitted(j *Job) time.Time { return s.started(j).Add(-j.Waited) }

func (s *Generated) started(j *Job) time.Time { return s.ended(j).Add(-j.Ran) }

func (s *Generated) ended(j *Job) time.Time { return s.Now.Add(-j.Ended) }

func (j *Job) shownName() string { return cmp.Or(j.Name, j.Command) + j.subscript() }

// allocation has a part such as 16*n01 for each host.
func (j *Job) allocation() []string {
	if j.Pending() {
		return nil
	}
	prefix := ""
	if tasks := j.Request.tasksPerHost(); tasks > 1 {
		prefix = strconv.Itoa(tasks) + "*"
	}
	var parts []string
	for _, name := range j.Hosts {
		parts = append(parts, prefix+name)
	}
	return parts
}

// counted is the reason as it is shown without the names of hosts.
func (r Reason) counted() string {
	switch r.Hosts {
	case 0:
		return r.Text + ";"
	case 1:
		return r.Text + ": 1 host;"
	}
	return fmt.Sprintf("%s: %d hosts;", r.Text, r.Hosts)
}
