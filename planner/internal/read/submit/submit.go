// Package submit reads jobs as people paste them: bare requests, bsub and qsub lines, scripts, and the jobs that bjobs
// lists. It can also write one back with an option changed, keeping the rest of the text as it was.
package submit

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/read/paste"
	"github.com/spanplan/spanplan/planner/internal/read/scan"
	"github.com/spanplan/spanplan/planner/internal/read/typography"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Format lets a submission end the block of output above it. The splitter leaves it for Read.
var Format = &paste.Format{
	Name:       "a submission",
	Command:    "bsub",
	Programs:   []string{"qsub", "xcecli", "bmod", "bswitch"},
	Gives:      "The job: a bsub or qsub line, a script, or a bare request.",
	In:         []source.Input{source.Job},
	FirstWords: []string{"#bsub", "#$", "#!/bin/sh", "#!/bin/bash", "#!/usr/bin/env", "-n", "-r", "-q"},
	Detect: func(_ *paste.Cutter, line scan.Line) paste.Claims {
		offset, _ := directive(line.Text)
		if offset < 0 && !strings.HasPrefix(line.Text, "#!") && !startsWithOption(line.Text) {
			return nil
		}
		return paste.OneLine(line)
	},
}

// Form is how a submission was written.
type Form uint8

// The forms.
const (
	Bare Form = iota
	Line
	Script
	Listing
)

// Submission is one job of the text, with its own remarks.
type Submission struct {
	job.Job
	Form   Form
	Report source.Report
	// Record is what the cluster lists of it, or nil.
	Record *job.Record
	// Command is the first word of what the job runs.
	Command source.Text
	// Redirected is set when bsub reads the job from its standard input.
	Redirected bool
	// IsOnlyReply is set where the text has what the cluster said of a job, and not the job.
	IsOnlyReply bool
	// Summary is set where it only counts jobs. The job is then empty.
	Summary *job.Summary

	pasted  *Pasted
	options []option
	// typed has every option as it was written, and typedOutside those of the line that submits a script.
	typed, typedOutside []typedOption
	ignored             []string
	repairs             []source.Edit
	// insert is where a new option goes. named is false for a line without its program.
	insert source.Range
	named  bool
	// commandAt is a submitting command, from its program to its end.
	commandAt source.Range
	// submittedAt is the bsub line that reads a script. repliesAt are its refusal and its pend reasons.
	submittedAt source.Range
	repliesAt   []source.Range
	reasons     []job.ReasonLine
	// commandStart is where what the job runs begins, or 0. scriptFile is the file of bsub < file.
	commandStart int
	scriptFile   string
	// outerQuote is set when the whole submission stands in quotes, as an argument of another command.
	outerQuote byte
	// isWholeArray is set when it was picked by the id of its array, and stands for every element.
	isWholeArray bool
	// modifications are the bmod lines that were applied to it.
	modifications []modification
	marks         *[]resreq.Mark
}

// Pasted is a job text, with what the splitter found in it and around it.
type Pasted struct {
	Text string
	// Output is the stretches of the text that other formats have read.
	Output []source.Range
	// Listed is the jobs that any text lists, and ID the one that is asked about, or "".
	Listed *job.Records
	ID     string
	// Arrays are those whose elements any text counts.
	Arrays []*job.ArrayCounts
	// Strict reads options as LSF does.
	Strict bool
	Bounds source.Bounds
	// PlainUnit is that of a bare size on a scheduler that takes no other, and else 0.
	PlainUnit amount.Amount
	// Clock gives listed jobs their times.
	Clock clock.Clock
}

// Jobs is the jobs of one text.
type Jobs struct {
	pasted *Pasted
	// notRead lists the lines outside any submission that look like a part of one.
	notRead []string
	repairs []source.Edit
	marks   *[]resreq.Mark
	// general takes the remarks that belong to no one submission.
	general       source.Report
	found         []*Submission
	modifications []modification
	// droppedBareWord is set when a "bsub" amid prose was taken for no submission.
	droppedBareWord bool
	// listsJobs is set when the job text has a record. summary is its bjobs -psum, or nil.
	listsJobs bool
	summary   *job.Summary
}

// Read finds the submissions of a job text. marks may be nil.
func Read(pasted Pasted, marks *[]resreq.Mark) *Jobs {
	if pasted.Listed == nil {
		pasted.Listed = job.MergeRecords(nil)
	}
	r := &Jobs{pasted: &pasted, marks: marks}
	own := pasted.withoutOutput()
	if most := pasted.Bounds.JobText(); len(own.Value) > most {
		r.general.Invalid(wholeText, remarks.Limit,
			"The job text is larger than the limit of %s, not counting the output of LSF's commands.",
			source.SizeText(most))
		return r
	}
	own, r.repairs = typography.RepairSyntax(own)
	r.listsJobs = r.listedHere() != nil
	own, replies := r.cutReplies(own)
	own = fillVariables(withoutMarkup(own, &r.general), &r.general)
	var others []source.Text
	for _, part := range splitScripts(own) {
		if lines := part.Lines(); slices.ContainsFunc(lines, isDirective) {
			r.scripts(lines)
		} else {
			others = append(others, r.commandLines(part)...)
		}
		if r.tooMany() {
			r.general.Invalid(r.last().Whole, remarks.Limit, "The text has more than the limit of %s submissions.",
				phrase.Number(pasted.Bounds.Jobs()))
			r.found = nil
			return r
		}
	}
	if replies == nil && r.takeLoneID(others) {
		return r
	}
	r.dropBareWords(others)
	r.readOthers(others, r.summary != nil || slices.ContainsFunc(replies, reply.standsAlone))
	r.takeReplies(replies)
	return r
}

func (p *Pasted) withoutOutput() source.Text {
	whole := source.Verbatim(source.Job, 0, p.Text)
	if p.Output == nil {
		return whole
	}
	var own source.Builder
	done := 0
	for _, at := range p.Output {
		own.Add(whole.Slice(done, at.Start))
		done = at.End
	}
	own.Add(whole.From(done))
	return own.Text()
}

// wholeText is the place of a remark on the job text as a whole.
var wholeText = source.Range{Input: source.Job}

func (r *Jobs) last() *Submission { return r.found[len(r.found)-1] }

// tooMany ends the reading, as a submission takes far more memory than its text.
func (r *Jobs) tooMany() bool { return len(r.found) > r.pasted.Bounds.Jobs() }

func (r *Jobs) newSubmission(form Form) *Submission {
	s := &Submission{Form: form, pasted: r.pasted, marks: r.marks}
	s.At = map[string]source.Range{}
	return s
}

func (r *Jobs) begin(form Form) *Submission {
	r.found = append(r.found, r.newSubmission(form))
	return r.last()
}

func holdsSection(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(resreq.SectionNames, func(name string) bool { return strings.Contains(text, name+"[") })
}
