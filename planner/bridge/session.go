package bridge

import (
	"cmp"
	"context"
	"errors"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/spanplan/spanplan/planner/scenario"
)

// hostsShown is how many hosts the page lists, to show how a table was read.
const hostsShown = 20

// session keeps the last loaded snapshot, so that editing the job does not read the table again.
type session struct {
	progress func(started, jobs int)
	snapshot *planner.Snapshot
	loads    int
	// site is the cluster in use, and offered one that has been read and is not in use yet. Either may be nil.
	site, offered *scenario.Loaded
	// withJob is the snapshot with the last job text, as the page asks several things of each.
	withJob *planner.Snapshot
	// triaged is the last triage, of which the page asks for a few rows at a time.
	triaged *lastTriage
	// bulk belongs to the call under way.
	bulk string
}

// current is the last loaded snapshot, or an empty one.
func (s *session) current() *planner.Snapshot {
	if s.snapshot == nil {
		s.snapshot = planner.Load(planner.Input{})
	}
	return s.snapshot
}

// about is the last loaded snapshot with a job text, which is read only when it changes.
func (s *session) about(jobText string) *planner.Snapshot {
	s.withJob = cmp.Or(s.withJob, s.current()).WithJobText(jobText)
	return s.withJob
}

// read is the snapshot of an input, over the site's cluster if there is one.
func (s *session) read(in planner.Input) *planner.Snapshot {
	if s.site == nil {
		return planner.Load(in)
	}
	return s.site.Snapshot.With(in)
}

// whole is an input with the site's cluster in it.
func (s *session) whole(in planner.Input) planner.Input {
	if s.site == nil {
		return in
	}
	return planner.Loader{Cluster: s.site.Input, OnlyWithoutHosts: true}.Whole(in)
}

type inputArguments struct {
	Input planner.Input `json:"input"`
}

// loaded tells the page how its hosts were read.
type loaded struct {
	Table      result.Table      `json:"table"`
	FirstHosts grid              `json:"first_hosts"`
	Settings   []planner.Setting `json:"settings"`
	// Loads counts the times that a table was read.
	Loads int `json:"loads"`
}

// load takes the hosts in bulk.
func (s *session) load(a inputArguments) (loaded, error) {
	// The old table goes first, as there may not be memory for two.
	s.snapshot, s.withJob, s.triaged = nil, nil, nil
	a.Input.Hosts = s.bulk
	s.snapshot = s.read(a.Input)
	s.loads++
	return s.describe(s.snapshot), nil
}

func (s *session) describe(snapshot *planner.Snapshot) loaded {
	read := snapshot.SomeHosts(0, hostsShown)
	return loaded{Table: read.Table, FirstHosts: hostGrid(read.Hosts), Settings: planner.Settings(), Loads: s.loads}
}

type clusterArguments struct{}

type openedCluster struct {
	scenario.Description
	// StaleAfter is in seconds.
	StaleAfter int `json:"stale_after"`
	// Missing says, in a clause each, what the capture failed to get.
	Missing []string `json:"missing,omitempty"`
}

// cluster reads a cluster file in bulk, and keeps it for useCluster. Until then, answers are about the last one.
func (s *session) cluster(clusterArguments) (openedCluster, error) {
	s.offered = nil
	site, err := scenario.ReadCluster(s.bulk)
	if err != nil {
		return openedCluster{}, err
	}
	s.offered = &site
	return openedCluster{site.Description, int(scenario.StaleAfter.Seconds()), site.Snapshot.Missing()}, nil
}

type useClusterArguments struct {
	// Offered picks the file that was last read. Without it, there is no cluster.
	Offered bool `json:"offered"`
}

// useCluster sets the cluster of later loads, and reads nothing again.
func (s *session) useCluster(a useClusterArguments) (bool, error) {
	switch {
	case !a.Offered:
		s.site = nil
	case s.offered == nil:
		return false, errors.New("no cluster file has been read")
	default:
		s.site, s.offered = s.offered, nil
	}
	return a.Offered, nil
}

type chooseArguments struct {
	ID string `json:"id"`
}

// choose changes the job id of the last load, and reads nothing again.
func (s *session) choose(a chooseArguments) (string, error) {
	s.snapshot = s.current().ForJob(a.ID)
	s.withJob = cmp.Or(s.withJob, s.snapshot).ForJob(a.ID)
	return a.ID, nil
}

type jobArguments struct {
	Job string `json:"job"`
}

type planned struct {
	Result result.Result `json:"result"`
	// Releases words the first entries of Result.FreeUp.
	Releases []wordedRelease `json:"releases"`
	// Loaded takes the place of the last load's, when the job text has output in it.
	Loaded *loaded `json:"loaded,omitempty"`
	// Jobs counts the jobs that can be picked. Unchosen is set if there are some, and the input names none.
	Jobs     int  `json:"jobs"`
	Unchosen bool `json:"unchosen,omitempty"`
	// ListsJobs is set if any text lists a job.
	ListsJobs bool `json:"lists_jobs,omitempty"`
	// WaitAxis is what Result.Timeline is drawn on.
	WaitAxis *waitAxis `json:"wait_axis,omitempty"`
	// TimesFollow marks an answer without start times, which the method times gives.
	TimesFollow bool `json:"times_follow,omitempty"`
}

func (s *session) plan(a jobArguments) (planned, error) {
	r := s.promptly(a.Job).Plan(a.Job)
	answer := planned{Result: r, Releases: wordReleases(r.FreeUp), WaitAxis: axisOf(r)}
	answer.TimesFollow = s.lacksTimes(a.Job, r)
	with := s.about(a.Job)
	_, answer.Jobs = with.FindJobs(a.Job, "", 0)
	answer.Unchosen = answer.Jobs > 0 && !with.NamesAJob(a.Job)
	answer.ListsJobs = with.ListsJobs()
	if with.JobTextHasOutput() {
		answer.Loaded = new(s.describe(with))
	}
	return answer, nil
}

type forecasted struct {
	Forecast result.Forecast `json:"forecast"`
	// Starts words the start of each of Forecast.Jobs.
	Starts   []string `json:"starts"`
	Timeline timeline `json:"timeline"`
}

func (s *session) forecast(a jobArguments) (forecasted, error) {
	f, err := s.about(a.Job).ForecastContext(context.Background(), a.Job, s.progress)
	return forecasted{Forecast: f, Starts: wordStarts(f.Jobs), Timeline: layOut(f)}, err
}

type exploreArguments struct {
	Job   string `json:"job"`
	Tasks int    `json:"tasks"`
}

func (s *session) explore(a exploreArguments) (result.Exploration, error) {
	e := s.promptly(a.Job).Explore(a.Job, a.Tasks)
	e.Plans = orEmpty(e.Plans)
	e.Trace = orEmpty(e.Trace)
	e.Rows = orEmpty(e.Rows)
	e.Counts = orEmpty(e.Counts)
	e.Spans = orEmpty(e.Spans)
	return e, nil
}

// orEmpty keeps a list from becoming null in JSON, which the page's types do not allow.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

type assistArguments struct {
	Job    string `json:"job"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

func (s *session) assist(a assistArguments) (result.Assistance, error) {
	return s.about(a.Job).Assist(a.Job, a.Line, a.Column), nil
}

type adjustArguments struct {
	Job      string          `json:"job"`
	Controls result.Controls `json:"controls"`
}

// adjust fails with the reason where the job would no longer be valid, as the controls could not take that back.
func (s *session) adjust(a adjustArguments) (string, error) {
	adjusted := s.about(a.Job).Adjust(a.Job, a.Controls)
	if adjusted == a.Job || s.about(adjusted).Assist(adjusted, 0, 0).Controls != nil {
		return adjusted, nil
	}
	for _, d := range s.promptly(adjusted).Plan(adjusted).Diagnostics {
		if d.Severity == result.Error {
			return "", errors.New(d.Message)
		}
	}
	return adjusted, nil
}

type findArguments struct {
	Job  string `json:"job"`
	Name string `json:"name"`
	// Tasks is the count that the picture shows, as in exploreArguments.
	Tasks int `json:"tasks,omitempty"`
}

func (s *session) findHost(a findArguments) (result.HostSearch, error) {
	return s.about(a.Job).FindHostAt(a.Job, a.Name, a.Tasks), nil
}

type findJobsArguments struct {
	Job   string `json:"job"`
	Query string `json:"query"`
}

// foundJobs lists the first of the jobs that match, and counts them all.
type foundJobs struct {
	First    []result.JobChoice `json:"first"`
	Matching int                `json:"matching"`
}

func (s *session) findJobs(a findJobsArguments) (foundJobs, error) {
	const jobsShown = 8
	first, matching := s.about(a.Job).FindJobs(a.Job, a.Query, jobsShown)
	return foundJobs{orEmpty(first), matching}, nil
}
