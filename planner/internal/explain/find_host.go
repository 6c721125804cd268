package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/diagnose"
	"github.com/spanplan/spanplan/planner/internal/engine"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
)

// FindHost answers for the hosts that a name finds. c is nil without hosts, and q without a job to try on them.
// tasks picks an allowed count, as in Explore.
func FindHost(c *cluster.Cluster, q *Inquiry, name string, tasks int) result.HostSearch {
	const most = 10
	search := result.HostSearch{Summary: "There are no hosts to look in.", Hosts: []result.HostStanding{}}
	if c == nil {
		return search
	}
	hosts := hostsFound(c, name)
	search.Summary = searchSummary(c, name, len(hosts), most)
	stand := func(host int) result.HostStanding { return result.HostStanding{State: stateText(c, host, nil)} }
	if q != nil && q.Routes != nil && hosts != nil {
		stand = q.atCount(tasks).standings().of
	}
	for _, host := range hosts[:min(len(hosts), most)] {
		standing := stand(host)
		standing.Name = c.Names[host]
		search.Hosts = append(search.Hosts, standing)
	}
	return search
}

func hostsFound(c *cluster.Cluster, name string) (hosts []int) {
	if host, found := c.Find(name); found {
		return []int{host}
	}
	name = strings.ToLower(name)
	for host, whole := range c.Names {
		if strings.Contains(strings.ToLower(whole), name) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}

func searchSummary(c *cluster.Cluster, name string, found, most int) string {
	switch {
	case found == 0:
		partial := ""
		if c.Partial {
			partial = " Only some of the hosts are known."
		}
		return fmt.Sprintf("None of the %s has %s in its name.%s",
			phrase.Count(c.Len(), "host"), phrase.Quote(name), partial)
	case found > most:
		return fmt.Sprintf("%s match %s. These are the first %d.",
			phrase.Count(found, "host"), phrase.Quote(name), most)
	}
	return fmt.Sprintf("%s %s %s.",
		phrase.Count(found, "host"), phrase.Agree(found, "matches", "match"), phrase.Quote(name))
}

// stateText is "ok, with 3 of 16 slots free and 12 GB of memory free".
func stateText(c *cluster.Cluster, host int, resources []string) string {
	status, _ := c.Status.At(host)
	var amounts []string
	for _, name := range phrase.Unique(append([]string{"slots"}, resources...)) {
		free, total := c.Resources[name].FreeAt(host), c.Resources[name].TotalAt(host)
		switch {
		case !free.Known():
		case cluster.IsLoad(name) || cluster.IsStatic(name):
			amounts = append(amounts, name+" "+free.String())
		case total.Known():
			freeText := free.String()
			if c.Size(name) {
				freeText = free.Size()
			}
			amounts = append(amounts, freeText+" of "+cluster.Quantity(c, name, total)+" free")
		default:
			amounts = append(amounts, cluster.Quantity(c, name, free)+" free")
		}
	}
	described := cmp.Or(phrase.Clip(status), "ok")
	if amounts != nil {
		described += ", with " + phrase.List(amounts, "and")
	}
	return described
}

// standings is one job's judgement, ready to be asked about any host.
type standings struct {
	*Inquiry
	judged *diagnose.Judgement
	lead   *engine.Attempt
	survey *diagnose.Survey
	taken  []share
}

// atCount is the inquiry into the job with exactly so many tasks, if it allows that count.
func (q *Inquiry) atCount(tasks int) *Inquiry {
	if tasks == 0 || !q.World.Decide(q.Job, 0).Lead().Choice.Allows(tasks) {
		return q
	}
	exact := *q
	exact.Job = q.Job.Exactly(tasks)
	exact.Routes = []*engine.Prepared{exact.Job}
	return &exact
}

func (q *Inquiry) standings() standings {
	judged := diagnose.Judge(q.World, q.Admission, 0)
	lead := judged.Decision.Lead()
	return standings{q, judged, lead, diagnose.NewSurvey(q.World, q.Job, lead.Choice), takenOn(q.World.Cluster, lead)}
}

func (s standings) of(host int) result.HostStanding {
	c := s.World.Cluster
	look := lookOf(s.survey, host, s.taken[host])
	row := look.row(s.survey)
	standing := result.HostStanding{
		State: stateText(c, host, s.Job.Resources(c)), Room: s.survey.MostOn(host), Code: row.Code,
	}
	room := ""
	if look.room > 0 && look.room < amount.MaxTasks {
		room = " It has " + row.Text + "."
	}
	switch {
	case look.Code != diagnose.HostUsable && look.tasks == 0:
		standing.Text = "Not used: " + row.Text + "."
	case s.judged.Causes != nil:
		standing.Text = "Not used, as the whole job pends: " +
			s.cause(s.judged.Causes[0]).text() + "." + room
	case look.tasks > 0:
		standing.Tasks = look.tasks
		standing.Text = "Takes " + phrase.Count(look.tasks, "task") + "." + room
	default:
		standing.Text = "Not needed." + room + " " + s.whyPassedOver(host)
	}
	return standing
}

// whyPassedOver is for a usable host that a job which fits does not get.
func (s standings) whyPassedOver(host int) string {
	plan := s.lead.Plans[s.lead.Chosen()]
	gets := "The job gets " + s.roomText(s.lead)
	if scope := s.lead.Scope; scope.Label != "" && !slices.Contains(scope.Hosts, int32(host)) && s.lead.Terms == nil {
		return gets + " within " + scope.Label + ", and this host lies outside that."
	}
	text := fmt.Sprintf("%s by the plan %s, which %s", gets, plan.Heuristic, strings.ToLower(aims[plan.Heuristic]))
	usable := s.World.Candidates(s.Job, s.lead.Choice.Terms[0]).Usable
	if place := slices.Index(usable, int32(host)); place >= 0 && s.lead.Terms == nil {
		text += fmt.Sprintf(" Of hosts that serve alike, the earlier in the job's order is taken; "+
			"this one is number %s of %s.",
			phrase.Number(place+1), phrase.Number(len(usable)))
	}
	return text
}
