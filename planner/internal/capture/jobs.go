package capture

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read"
)

// The fields of bjobs -o. None is a command or a path.
var (
	// neededFields are those without which the long form tells more.
	neededFields = strings.Fields("jobid jobindex stat user queue exec_host combined_resreq pend_reason min_req_proc")

	unfinishedFields = slices.Concat(neededFields, strings.Fields(`max_req_proc nreq_slot job_name proj_name application
		service_class job_group from_host ask_hosts exclusive interactive rsvid dependency gpu_num gpu_mode j_exclusive
		runtimelimit memlimit job_priority charged_saap submit_time start_time specified_start_time estimated_start_time
		pend_time run_time time_left estimated_run_time`))

	finishedFields = strings.Fields(`jobid jobindex stat user queue job_name min_req_proc max_req_proc combined_resreq
		runtimelimit memlimit submit_time start_time finish_time run_time max_mem exit_code exit_reason`)
)

// unfinishedJobs lists those that hold slots, and the pending ones if they are wanted.
func (s *session) unfinishedJobs() []*read.Text {
	<-s.listsChosen
	selection := "-u all"
	rows := []string{"bjobs -u all -X -w", "bjobs -u all -w"}
	if !s.Pending {
		selection = "-u all -r -s"
		rows = []string{"bjobs -u all -r -s -X -w", "bjobs -u all -r -s -w", "bjobs -u all -w"}
	}
	asJSON := s.listAsJSON(selection, unfinishedFields)
	texts := []*read.Text{asJSON.text}
	if asJSON.worked() || asJSON.isDown() {
		return texts
	}
	listed := s.firstThatWorks(rows...)
	texts = append(texts, listed.texts...)
	switch {
	case !listed.last.worked() || !s.Pending:
		return texts
	case !asJSON.isLacking():
		// The list was too much for this cluster just now, and the long form would be more.
		return append(texts, s.firstThatWorks("bjobs -u all -p").texts...)
	}
	// Only the long form has the times of the running jobs, and the requests of the pending ones.
	texts = append(texts, s.firstThatWorks("bjobs -u all -r -l").texts...)
	pending := s.run(strings.Fields("bjobs -u all -p -l"))
	texts = append(texts, pending.text)
	if !pending.worked() && !pending.isDown() {
		texts = append(texts, s.firstThatWorks("bjobs -u all -p").texts...)
	}
	return texts
}

func (s *session) finishedJobs() []*read.Text {
	<-s.listsChosen
	if !s.Finished {
		return nil
	}
	if asJSON := s.listAsJSON("-u all -d", finishedFields); !asJSON.isLacking() {
		return []*read.Text{asJSON.text}
	}
	return s.firstThatWorks("bjobs -u all -d -l").texts
}

var unknownField = regexp.MustCompile(`<(\w+)> in the format string is not a valid field name`)

// listAsJSON leaves out each field that this release of LSF does not know.
func (s *session) listAsJSON(selection string, fields []string) outcome {
	for {
		words := strings.Fields("bjobs " + selection + " -X -json -o")
		listed := s.run(append(words, strings.Join(fields, " ")))
		found := unknownField.FindStringSubmatch(listed.complaint)
		if found == nil {
			return listed
		}
		field := strings.ToLower(found[1])
		if slices.Contains(neededFields, field) || !slices.Contains(fields, field) {
			return listed
		}
		fields = slices.DeleteFunc(slices.Clone(fields), func(name string) bool { return name == field })
	}
}

// oneJob asks for the job of an id in full, and for the status of each job that it or a submission depends on.
func (s *session) oneJob() (texts []*read.Text) {
	if s.JobID != "" {
		if record := s.recordOfJob(); record.worked() {
			s.keepIfEnded(record.text)
			texts = append(texts, record.text)
		} else {
			s.stopWithoutJob(record)
		}
	}
	listed := merged(texts).Jobs
	s.chooseLists(listed)
	if s.ctx.Err() != nil || (s.Pending && s.Finished) {
		// The capture has failed, or every job that LSF knows is listed anyway.
		return texts
	}
	const mostAsked = 1000
	ids := read.Awaited(s.JobText, listed)
	if slices.ContainsFunc(listed, func(j *job.Record) bool { return j.Fault != "" }) {
		// A row settles what a record leaves in doubt.
		ids = slices.Insert(ids, 0, s.JobID)
	}
	if ids != nil {
		// One that LSF no longer knows leaves that dependency unchecked, and is no failure.
		if rows := s.run(append([]string{"bjobs", "-w"}, ids[:min(len(ids), mostAsked)]...)); rows.worked() {
			texts = append(texts, rows.text)
		}
	}
	return texts
}

// chooseLists spares the scheduler its longest lists where the job that was asked about can have no time.
func (s *session) chooseLists(asked []*job.Record) {
	canWait := func(j *job.Record) bool { return j.Status == job.Pending || j.HasEnded() }
	if s.ForTime && (s.JobID == "" || slices.ContainsFunc(asked, canWait)) {
		s.Pending, s.Finished = true, true
	}
	close(s.listsChosen)
}

// stopWithoutJob gives LSF's own reply for an id that it does not know.
func (s *session) stopWithoutJob(record outcome) {
	switch {
	case record.unanswered:
		s.stopAsDown(record)
	case isNotFound(record.said):
		advice := "bhist gave no record of it either. If it has ended, plan its output file, with --job FILE"
		s.stop(errors.New("LSF says: " + record.said + ". " + advice))
	default:
		s.stop(errors.New(record.complaint))
	}
}

var notFound = regexp.MustCompile(`^Job <[\d\[\]]+>:? (is not found|No matching job found)`)

func isNotFound(line string) bool { return notFound.MatchString(line) }
