package fix

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/place"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/result"
)

// Remedy proposes what one refusal asks for.
type Remedy func(j *engine.Job, refusal job.Finding) Edit

// Accepted finds edits that get a rejected job accepted, those that also fit first and another queue last.
// errors are the job's own, mended describes their replacements, and remedies answer the policy's refusals.
func (j *Submitted) Accepted(errors []*source.Remark, mended *Edit, remedies []Edit) []Fix {
	s := j.newSearch(mostTrials, result.Fits, result.Accepted, result.Pends)
	if mended != nil {
		s.keep(Fix{[]Edit{*mended}, j.Mend()})
	}
	if j.Written.Refusal != "" && len(errors) == 1 {
		// The cluster refused it for a cause that we do not see, so no edit can be proven.
		return nil
	}
	if j.Job != nil {
		for _, edit := range s.againstRefusal(remedies) {
			s.offer(edit)
		}
		if s.fixes == nil && len(remedies) > 1 {
			s.offer(remedies...)
		}
	}
	if s.fixes == nil && !s.reservesPool() {
		s.dropFaults(errors)
	}
	rank := func(f Fix) int { return phrase.If(f.changesQueue(), 2, 0) + phrase.If(f.Verdict == result.Pends, 1, 0) }
	slices.SortStableFunc(s.fixes, func(a, b Fix) int { return rank(a) - rank(b) })
	return s.fixes
}

func (s *Search) againstRefusal(remedies []Edit) (edits []Edit) {
	choice := s.job.Choices[0]
	t := choice.Terms[0]
	for _, tasks := range NearestCounts(s.job, choice) {
		edits = append(edits, askFor(tasks))
	}
	if limit := s.job.InQueue.HostLimit; limit > 0 && t.Layout.Ptile > 0 && choice.Low > 0 {
		edits = append(edits, withSpan(t, resreq.Span{Ptile: (choice.Low + limit - 1) / limit}))
	}
	edits = slices.Concat(edits, remedies, OtherProjects(s, diagnose.Cause{}))
	if choice.Fault == engine.SpanAllowsNone {
		edits = append(edits, withoutSpan(t))
	}
	return append(edits, OtherQueues(s, diagnose.Cause{})...)
}

// dropFaults drops the sections that hold an error, or else the whole request.
func (s *Search) dropFaults(errors []*source.Remark) {
	var kept, dropped []string
	sections, _ := s.of.Written.Request.AsSimple()
	for _, section := range sections.Each() {
		within := func(e *source.Remark) bool { return section.At.Start <= e.At.Start && e.At.End <= section.At.End }
		if slices.ContainsFunc(errors, within) {
			name, _, _ := strings.Cut(section.Text, "[")
			dropped = append(dropped, name+"[…]")
		} else {
			kept = append(kept, section.Text)
		}
	}
	// These go past try, as a request with an error has no printed form to compare with.
	lastResort := func(edit Edit) bool { return s.keep(Fix{[]Edit{edit}, s.of.Try(edit.changes...)}) }
	const givesUp = "the job then goes without what was asked there"
	if dropped == nil || !lastResort(setting("-R", strings.Join(kept, " "), "drop "+phrase.List(dropped, "and"), givesUp)) {
		lastResort(withoutRequest())
	}
}

// ShorterRunLimit asks for the longest run limit that is allowed.
func ShorterRunLimit(_ *engine.Job, refusal job.Finding) Edit {
	limit := job.Minutes(refusal.Limit)
	return setting("-W", limit, "ask for a run limit of "+limit, "the job is then stopped after "+phrase.Duration(refusal.Limit))
}

// SomeRunLimit asks for the queue's run limit, or else for an hour.
func SomeRunLimit(j *engine.Job, _ job.Finding) Edit {
	seconds := j.InQueue.RunLimit
	if seconds < 60 {
		seconds = 3600
	}
	limit := job.Minutes(seconds)
	return setting("-W", limit, "give a run limit, such as -W "+limit, "the job is stopped after that time")
}

// PlainArray numbers an array from 1, up to the refusal's limit if it has one.
func PlainArray(j *engine.Job, refusal job.Finding) Edit {
	size := strconv.Itoa(cmp.Or(int(refusal.Limit), j.Array.Size()))
	value := j.Name + "[1-" + size + "]"
	return setting("-J", value, "submit the array as "+phrase.Clip(value), "its elements are then numbered 1 to "+size)
}

// NoApplication drops -app.
func NoApplication(*engine.Job, job.Finding) Edit { return setting("-app", "", "drop -app", "") }

// NotExclusive drops -x.
func NotExclusive(*engine.Job, job.Finding) Edit {
	return setting("-x", "", "drop -x", "the job then shares its hosts with others")
}

// AnyHost drops -m.
func AnyHost(*engine.Job, job.Finding) Edit {
	return setting("-m", "", "drop -m", "the job may then run on any host")
}

// WithinOwnLimit asks for as many tasks as one user may hold.
func WithinOwnLimit(j *engine.Job, refusal job.Finding) Edit {
	t := j.Valid()[0].Terms[0]
	return askFor(max(1, place.Allowed(1, refusal.Most.Whole()/t.Cores, t.Layout, true).Max()))
}

// ListedSize asks for the nearest count that JOB_SIZE_LIST has.
func ListedSize(_ *engine.Job, refusal job.Finding) Edit { return askFor(int(refusal.Limit)) }

// SmallerMemoryLimit asks for the largest -M that is allowed.
func SmallerMemoryLimit(_ *engine.Job, refusal job.Finding) Edit {
	literal := refusal.Most.Literal()
	return setting("-M", literal, "ask for a memory limit of "+literal, "the job is then stopped if it uses more")
}

// Reservable reserves the nearest amount that RESRSV_LIMIT allows.
func Reservable(_ *engine.Job, refusal job.Finding) Edit {
	allowed := min(max(refusal.Asked, refusal.Least), refusal.Most)
	number, _ := resreq.ParseNumber(phrase.If(cluster.IsSize(refusal.Name), allowed.Literal(), strconv.Itoa(allowed.Whole())))
	givesUp := phrase.If(allowed < refusal.Asked, "that is less than was asked for, so make sure it is enough", "")
	return onSections("reserve "+cluster.Quantity(nil, refusal.Name, allowed), givesUp, func(s *resreq.Sections) {
		if s.Usage == nil {
			return
		}
		branch := slices.Clone(s.Usage.Branches[0])
		if i := resreq.Find(branch, refusal.Name); i >= 0 {
			branch[i].Phases = []resreq.Number{number}
		}
		s.Usage = &resreq.Usage{Branches: append([][]resreq.Item{branch}, s.Usage.Branches[1:]...)}
	})
}
