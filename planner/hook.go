package planner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/explain"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/read/esub"
	"github.com/spanplan/spanplan/planner/internal/read/hosttable"
	"github.com/spanplan/spanplan/planner/result"
)

// SubmissionOf is the bsub line that an esub's parameter file stands for. Its error says why no line is sure to.
// getenv gives the user's environment, from which bsub takes some defaults.
func SubmissionOf(parameterFile string, getenv func(string) string) (string, error) {
	return esub.Submission(parameterFile, getenv)
}

// NeverStarts answers a submission hook: in up to three lines, that a job can never start, and what would. That needs
// no list of jobs. Its error says why nothing is to be said: the job may start, or there is a doubt.
func (s *Snapshot) NeverStarts(ctx context.Context, jobText string) ([]string, error) {
	s = s.Briefly().WithJobText(jobText)
	if err := s.doubtOfCluster(); err != nil {
		return nil, err
	}
	submission := s.jobs(nil).Chosen()
	q := s.inquiry(ctx, submission)
	if faults := submission.Report.Errors(); len(faults) > 0 {
		return nil, errors.New("the job is left to bsub, as it is invalid or would be refused: " + faults[0].Message)
	}
	judge(ctx, q)
	if !q.CannotStart {
		return nil, mayStart(q.Judged)
	}
	if err := doubtOfNever(ctx, q); err != nil {
		return nil, err
	}
	q.LaterFixes = q.Ever()
	// A search that was stopped may have missed a doubt.
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return q.AtSubmission(), nil
}

func (s *Snapshot) doubtOfCluster() error {
	for _, d := range s.diagnostics {
		if d.Severity == result.Error || (d.Severity == result.Warning && d.Reader == result.Reading) {
			return errors.New("the cluster was not read cleanly: " + d.Message)
		}
	}
	for _, missed := range read.Failures(s.pasted) {
		if !strings.HasPrefix(missed.Command, "bjobs") {
			return errors.New("the cluster is not all known, as " + read.FailureText(missed))
		}
	}
	switch {
	case s.HostCount() == 0:
		return errors.New("no hosts are known")
	case s.site.WhatIf:
		return errors.New("the cluster is a what-if, and not the one that LSF printed")
	}
	return nil
}

func mayStart(j *diagnose.Judgement) error {
	if j.Causes == nil {
		return errors.New("the job fits")
	}
	return fmt.Errorf("the job may start: its outlook is %s", j.Outlook.Kind)
}

// tighteningGaps can hide one more obstacle, but no way to start.
var tighteningGaps = []job.GapKind{
	job.LimitUse, job.LimitNotApplied, job.UserNotKnown, job.GroupsNotKnown, job.PercentShare, job.ProjectAccess,
	job.OthersReservation, job.GPUSharing, job.Dependent,
}

// tighteningRules start the names of the rules of which that is known. Another may send a job to other hosts.
var tighteningRules = []string{
	"PREEMPTION of ", "PRE_EXEC of ", "the window of queue ", "the GuaranteedResourcePool ", "the HostPartition ",
}

func onlyTightens(gap job.Gap) bool {
	if gap.Kind == job.RuleNotApplied {
		startsName := func(start string) bool { return strings.HasPrefix(gap.Name, start) }
		return slices.ContainsFunc(tighteningRules, startsName)
	}
	return slices.Contains(tighteningGaps, gap.Kind)
}

// doubtOfNever finds anything that a whole answer would add to its never as a caveat.
func doubtOfNever(ctx context.Context, q *explain.Inquiry) error {
	j := q.Judged
	isAboutRoom := j.Causes[0].OnHosts() || j.Causes[0].IsLimit()
	if !isAboutRoom || (q.Job.Dependency != nil && len(q.Job.Dependency.IDs()) > 0) {
		return errors.New("the answer depends on other jobs, which may be newer than the cluster file")
	}
	for _, gap := range q.Site.Caveats(q.Job, j.Decision) {
		if !onlyTightens(gap) {
			return errors.New("we could not check " + explain.GapPhrases(job.Gaps{gap})[0])
		}
	}
	if host := unsizedHost(q); host != "" {
		return fmt.Errorf("host %s is unavailable, and its size is not known", host)
	}
	others := q.Retrial(j).Dependences(ctx, result.Pends)
	if q.Unless != nil {
		others = append(others, *q.Unless)
	}
	for _, other := range others {
		if other.Verdict != result.Rejected && !q.Job.Settings.Chosen[other.Setting] {
			return fmt.Errorf("the job may start if %s is %s here; --set settles that", other.Setting, other.Value)
		}
	}
	return nil
}

// unsizedHost names a host that is down, that the job could get, and that may be larger than it shows. Else it is "".
func unsizedHost(q *explain.Inquiry) string {
	c := q.World.Cluster
	for host, state := range c.States {
		if status, _ := c.Status.At(host); state != cluster.Unavailable || status == hosttable.NotAServer {
			continue
		}
		// LSF may show one slot for a host that it has not heard from.
		isUnsized := slices.Contains(q.Judged.Outlook.Hosts, host) || c.Slots().TotalAt(host) == amount.One
		admits := func(route *engine.Prepared) bool {
			return (route.Listed == nil || route.Listed.Admits(host)) &&
				(route.QueueHosts == nil || route.QueueHosts.Admits(host))
		}
		if isUnsized && slices.ContainsFunc(q.Routes, admits) {
			return c.Names[host]
		}
	}
	return ""
}
