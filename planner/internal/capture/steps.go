package capture

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// Commands lists what a capture runs besides bjobs.
// After each come its plainer forms, for a cluster that lacks an option.
var Commands = [][]string{
	hostsForms,
	{"lsid"},
	{"lshosts -w", "lshosts"},
	{"lsload -l", "lsload"},
	{"bhosts -X -l", "bhosts -l"},
	{"bhosts -s"},
	{"bhosts -gpu"},
	{"bmgroup -w", "bmgroup"},
	{"bmgroup -cu"},
	{"brsvs -w", "brsvs"},
	{"bapp -l"},
	{"bugroup -w", "bugroup"},
	{"busers -w all", "busers all"},
	{"bjgroup"},
	{"blimits -c", "bresources"},
	{"blimits -w"},
	{"bresources -s"},
	{"bresources -g"},
	{"bhpart -r"},
	{"bparams -a", "bparams -l"},
	// The queues come just before the jobs, as their counts are compared.
	queuesForms,
}

var (
	hostsForms  = []string{"bhosts -X -w", "bhosts -w"}
	queuesForms = []string{"bqueues -r", "bqueues -l"}
)

// steps has the two that can end a capture first.
var steps = slices.Concat(
	[]step{(*session).hosts, (*session).oneJob, (*session).configuration},
	stepsOf(Commands[1:]),
	[]step{(*session).unfinishedJobs, (*session).finishedJobs},
)

func stepsOf(commands [][]string) (steps []step) {
	for _, forms := range commands {
		steps = append(steps, func(s *session) []*read.Text { return s.firstThatWorks(forms...).texts })
	}
	return steps
}

// tried is what came of some forms of one command. The last text is that of the last one tried.
type tried struct {
	texts []*read.Text
	last  outcome
}

// firstThatWorks keeps a note of each form before that one, as a plainer form may show less.
func (s *session) firstThatWorks(forms ...string) (t tried) {
	for _, form := range forms {
		t.last = s.run(strings.Fields(form))
		t.texts = append(t.texts, t.last.text)
		if t.last.worked() || t.last.unanswered {
			break
		}
	}
	if !t.last.worked() && !t.last.isLacking() {
		// A cluster that has the last form has not been shown to lack the first.
		t.texts = t.texts[len(t.texts)-1:]
	}
	return t
}

func (s *session) hosts() []*read.Text {
	t := s.firstThatWorks(hostsForms...)
	switch {
	case t.last.worked():
	case t.last.unanswered:
		s.stop(fmt.Errorf("%w (%s)", errDown, t.last.complaint))
	default:
		s.stop(fmt.Errorf("there is no answer without the hosts (%s)", t.last.complaint))
	}
	return t.texts
}

// configuration reads the unit of sizes, which no command prints. Nothing else of the file is kept.
func (s *session) configuration() []*read.Text {
	data, err := os.ReadFile(filepath.Join(cmp.Or(os.Getenv("LSF_ENVDIR"), "/etc"), "lsf.conf"))
	if err != nil {
		// An answer that depends on the unit says so.
		return nil
	}
	return []*read.Text{read.Output("cat lsf.conf", source.Decode(string(data))+"\n")}
}

// withQueuesCountedAgain asks for the queues once more if they count jobs that bjobs did not list, as jobs start and
// end between any two commands. It keeps the count that agrees better.
func (s *session) withQueuesCountedAgain(texts []*read.Text) ([]*read.Text, *read.Contents) {
	site := merged(texts)
	if unlistedSlots(site) == 0 {
		return texts, site
	}
	again := slices.Concat(texts, s.firstThatWorks(queuesForms...).texts)
	if recounted := merged(again); unlistedSlots(recounted) < unlistedSlots(site) {
		return again, recounted
	}
	return texts, site
}

func merged(texts []*read.Text) *read.Contents {
	return read.Merge(texts, source.Bounds{}, &source.Report{})
}

func unlistedSlots(site *read.Contents) int {
	pending, running := read.Unlisted(site, read.MergeJobs(site))
	return pending.Unlisted + running.Unlisted
}
