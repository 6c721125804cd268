package planner

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/clock"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/read"
	"github.com/spanplan/spanplan/planner/internal/read/submit"
	"github.com/spanplan/spanplan/planner/internal/remarks"
	"github.com/spanplan/spanplan/planner/internal/resreq"
	"github.com/spanplan/spanplan/planner/internal/settings"
	"github.com/spanplan/spanplan/planner/internal/source"
	"github.com/spanplan/spanplan/planner/internal/triage"
	"github.com/spanplan/spanplan/planner/internal/whatif"
	"github.com/spanplan/spanplan/planner/result"
)

// Snapshot is hosts, policy and workload, read once. It does not change, and is
// safe for concurrent use.
type Snapshot struct {
	// cluster is the cluster file, which may be empty, and own the user's input.
	cluster, own     *given
	onlyWithoutHosts bool
	wantsIdle        bool
	bounds           source.Bounds
	jobID            string
	isBrief          bool
	omitsTimes       bool
	progress         func(started, jobs int)
	only             triage.Filter

	// The rest follows from those.
	texts source.Texts
	user  string
	*merged
	*decided
	// settings is one of the two that were decided. signOfLSF says why it is lsf, if nobody chose that.
	settings  settings.Settings
	signOfLSF string
}

// merged is what the texts say together.
type merged struct {
	from []*read.Text
	// statedNow is the input's now, or "". The times of the workload count from clock.
	statedNow string
	clock     clock.Clock
	// pasted has every entry of every text, and settled one for each thing that a file and a command both describe.
	pasted, settled *read.Contents
	hosts           *cluster.Cluster
	policy          *policy.Policy
	listed          *job.Records
	workload        []job.RunningJob
	finished        []job.FinishedJob
	roster          job.Roster
	// completedFor is the user whose name was known when cut names were completed. It is nil if no name was cut.
	completedFor *string
	remarks      source.Report
}

// decided is what the settings and the changes make of that.
type decided struct {
	chosen []settings.Choice
	// usual is the settings as they were chosen, and underLSF the same with lsf as the default dialect.
	usual, underLSF settings.Settings
	// site is all that the engine decides against.
	site        engine.Site
	diagnostics []result.Diagnostic
	unreadable  bool
	// closures are the hosts that the changes close.
	closures []whatif.Closure
	admitted admittedKinds
}

// Load reads everything of an input but its job. What cannot be read shows in
// the diagnostics of every answer.
func Load(in Input) *Snapshot { return Loader{}.Load(in) }

// With is the snapshot of another input on the same cluster, which is not read again.
func (s *Snapshot) With(in Input) *Snapshot {
	return s.of(readInput(in, asUsers, s.bounds)).ForJob(in.JobID)
}

// WithJobText is the snapshot with a job text, and all that any output in that says of the cluster. Plan and the
// others read their job text by themselves. To ask several things of a large one, ask them of this snapshot.
func (s *Snapshot) WithJobText(jobText string) *Snapshot {
	if jobText == s.texts.Of[source.Job] && !s.own.decoding.Failed() {
		return s
	}
	return s.of(s.own.withJobText(jobText, s.bounds))
}

// HasOwnHosts reports whether the input brings hosts, in its host text or in its job text.
func (s *Snapshot) HasOwnHosts() bool { return s.own.bringsHosts() }

// JobTextHasOutput reports whether the text of WithJobText says something of the cluster.
func (s *Snapshot) JobTextHasOutput() bool { return s.own.text(source.Job).Output != nil }

// ForJob is the snapshot with another Input.JobID. Nothing is read again.
func (s *Snapshot) ForJob(id string) *Snapshot {
	other := *s
	other.jobID = strings.TrimSpace(id)
	return &other
}

// of is the snapshot of another user's input. It shares with this one what that leaves as it is.
func (s *Snapshot) of(own *given) *Snapshot {
	with := *s
	with.own = own
	var values [source.Inputs]string
	var aboutSite []*read.Text
	for _, g := range with.inputs() {
		for _, text := range g.texts {
			values[text.Input] = text.Value
		}
		values[g.changes.Whole().Input] = g.changes.Value
		aboutSite = append(aboutSite, g.aboutSite()...)
	}
	for input, value := range values {
		with.texts.Set(source.Input(input), value)
	}
	with.user = cmp.Or(own.user, with.inputs()[0].user)
	now := cmp.Or(own.now, with.inputs()[0].now)
	if !s.serves(aboutSite, with.user, now) {
		with.merged = with.merge(aboutSite, now)
	}
	if with.merged != s.merged || !s.own.decidesAs(own) {
		with.decided = with.decide(with.inputs())
	}
	with.followInput()
	return &with
}

// inputs lists those that count, the cluster file first: of two entries of one name, the later counts.
func (s *Snapshot) inputs() []*given {
	if s.onlyWithoutHosts && s.own.bringsHosts() {
		return []*given{s.own}
	}
	return []*given{s.cluster, s.own}
}

func (m *merged) serves(texts []*read.Text, user, now string) bool {
	return m != nil && slices.Equal(m.from, texts) && m.statedNow == now &&
		(m.completedFor == nil || *m.completedFor == user)
}

// decidesAs reports whether two inputs with the same texts give the same settings, limits and remarks.
func (g *given) decidesAs(other *given) bool {
	sameChanges := g.changes.Value == other.changes.Value && (g.changes.Value == "" || g.user == other.user)
	return sameChanges && slices.Equal(g.chosen, other.chosen) && !g.decoding.Failed() && !other.decoding.Failed()
}

func (s *Snapshot) merge(texts []*read.Text, now string) *merged {
	m := &merged{from: texts, statedNow: now}
	m.pasted = read.Merge(texts, s.bounds, &m.remarks)
	if s.isIdle() {
		makeIdle(m.pasted)
	}
	m.settled = read.Settled(m.pasted, &m.remarks)
	m.policy = read.Policy(m.settled, &s.texts, &m.remarks)
	if c := m.pasted.Cluster; c != nil {
		m.hosts = c.Copy()
		m.hosts.Groups = maps.Clone(c.Groups)
		maps.Copy(m.hosts.Groups, m.policy.HostGroups)
	}
	m.listed = read.Listed(m.pasted, m.policy, s.user)
	if read.HasCutNames(m.pasted) {
		m.completedFor = new(s.user)
	}
	m.clock = read.Clock(m.pasted, now)
	m.workload = read.Workload(m.listed, m.hosts, m.policy, m.clock, &m.remarks)
	m.finished = read.Finished(m.listed, m.hosts, m.policy, m.clock)
	if m.hosts != nil {
		m.hosts.SharedGPUs = read.SharedGPUs(m.hosts, m.workload)
	}
	m.roster = job.Roster{Arrays: job.ArraysByID(m.pasted.Arrays)}.With(m.listed.All)
	return m
}

// decide works out the settings and the limits, and makes the changes of some inputs.
func (s *Snapshot) decide(inputs []*given) *decided {
	d := &decided{}
	var report source.Report
	for _, g := range inputs {
		report.Merge(&g.decoding)
		d.chosen = append(d.chosen, g.chosen...)
	}
	if s.texts.Of[source.Hosts.InCluster()] != "" {
		report.Note(source.Range{}, remarks.Cluster, "The hosts and the rules are those of the cluster file.")
	}
	report.Merge(&s.remarks)
	d.usual = settings.Resolve(slices.Concat(s.policy.Settings, d.chosen), &report)
	d.underLSF = d.usual.Under("lsf")

	var changes []whatif.Change
	for _, g := range inputs {
		if !report.Failed() {
			changes = append(changes, whatif.Read(g.changes, &report)...)
		}
	}
	changed := whatif.Changer{Cluster: s.hosts, Policy: s.policy.Copy(), Bounds: s.bounds, Report: &report}
	changed.Clock = s.clock
	changed.ChangeHosts(changes)
	d.closures = changed.Closures
	d.admitted.known = map[listedKind]*admittedKind{}
	d.site = engine.Site{Bounds: s.bounds, Clock: s.clock, Cluster: changed.Cluster, Roster: s.roster}
	d.site.ListsJobs, d.site.Finished = s.pasted.ListsJobs, s.finished
	// Only LSF lists the requests of running jobs.
	ofListedJobs := &d.underLSF
	if d.usual.Chosen["dialect"] {
		ofListedJobs = &d.usual
	}
	d.site.Workload = engine.WithRequests(s.workload, changed.Cluster, ofListedJobs)
	// Every dialect has the same unit, so the limits serve whichever the job text shows.
	d.site.Limits = changed.Limits(changes, s.users, d.usual.Unit)
	if s.isIdle() {
		d.site.Limits = d.site.Limits.WithoutPrintedUse()
	}
	d.site.Policy = changed.Policy
	d.site.Changes = changed.Made()
	d.site.WhatIf = d.site.Changes != nil || read.FilesDiffer(&report)
	d.site.Use = d.site.Limits.Tally(d.site.Cluster, d.site.Workload)
	d.site.Index()
	d.diagnostics = report.Diagnostics(&s.texts)
	d.unreadable = report.Failed()
	return d
}

func (s *Snapshot) users() []string {
	users := []string{s.user}
	for _, listed := range s.listed.All {
		users = append(users, listed.User)
	}
	return users
}

// unchanged is the snapshot as it was pasted.
func (s *Snapshot) unchanged() *Snapshot {
	var inputs []*given
	for _, g := range s.inputs() {
		inputs = append(inputs, &given{chosen: g.chosen})
	}
	before := *s
	before.decided = s.decide(inputs)
	return &before
}

// jobs reads the submissions of the snapshot's job text. marks may be nil.
func (s *Snapshot) jobs(marks *[]resreq.Mark) *submit.Jobs {
	text := s.own.text(source.Job)
	pasted := s.toRead(text.Value)
	pasted.Output, pasted.ID = text.Output, s.jobID
	return submit.Read(pasted, marks)
}

// toRead is a job text without output, with all that bears on its reading.
func (s *Snapshot) toRead(jobText string) submit.Pasted {
	pasted := submit.Pasted{Text: jobText, Listed: s.listed, Bounds: s.bounds}
	pasted.Clock, pasted.Arrays = s.clock, s.pasted.Arrays
	if s.policy.OpenProduct != "" {
		pasted.PlainUnit = s.settings.Unit
	}
	pasted.Strict = s.settings.StrictOptions
	return pasted
}

// withOwn adds the snapshot's diagnostics to a job's, the most severe first.
func (s *Snapshot) withOwn(ofJob []result.Diagnostic) []result.Diagnostic {
	all := slices.Concat(ofJob, s.dialectNote(), s.diagnostics)
	rank := map[result.Severity]int{result.Error: 0, result.Warning: 1, result.Note: 2}
	slices.SortStableFunc(all, func(a, b result.Diagnostic) int { return rank[a.Severity] - rank[b.Severity] })
	return append([]result.Diagnostic{}, all...)
}
