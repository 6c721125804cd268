package sitetest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// Generate makes the same site for the same arguments. Scale 1 has about 3,000 hosts, 800 users, and 43,000 running,
// 60,000 pending and 600 finished jobs. There are 30 queues at any scale. Down to scale 0.01, some jobs can never
// start, and some wait for a limit, for GPUs and for each licence.
func Generate(seed uint64, scale float64) *Generated {
	site := &Generated{
		Now:        time.Date(2026, time.March, 2, 14, 0, 0, 0, time.UTC),
		hostNamed:  map[string]*host{},
		queueNamed: map[string]*queue{},
		groupOf:    map[string]string{},
	}
	g := &generator{Generated: site, random: rand.New(rand.NewPCG(seed, 0)), scale: scale, lastID: 4_100_000}
	g.licences = []licence{{"cfdlic", g.scaled(400, 2)}, {"simlic", g.scaled(900, 2)}, {"synlic", g.scaled(120, 2)}}
	g.gpusPerUser = min(16, g.scaled(400, gpuHosts.gpus))
	g.addHosts()
	g.addUsers()
	g.addQueues()
	g.addHabits()
	g.use = site.ledger()

	g.addFinished()
	g.reachLimits()
	g.fillHosts()
	g.addBacklog()
	g.giveReasons()
	slices.SortStableFunc(g.pending, func(a, b *Job) int {
		return cmp.Compare(g.queueNamed[b.Queue].priority, g.queueNamed[a.Queue].priority)
	})
	site.Jobs = slices.Concat(g.running, g.pending, g.finished)
	return site
}

type generator struct {
	*Generated
	random *rand.Rand
	scale  float64
	lastID int
	habits []*habit
	use    *ledger

	running, pending, finished []*Job
}

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func (g *generator) chance(share float64) bool { return g.random.Float64() < share }

// upTo gives whole seconds, at least one and less than the minutes.
func (g *generator) upTo(minutes int) time.Duration {
	return time.Duration(1+g.random.IntN(minutes*60-1)) * time.Second
}

// submit gives the jobs of one bsub: one job, or with a larger size an array.
func (g *generator) submit(h *habit, size int) []*Job {
	g.lastID += 1 + g.random.IntN(9)
	task := pick(g, "align", "assemble", "md_prod", "regress", "sweep", "train")
	model := Job{
		ID:        g.lastID,
		Status:    "PEND",
		User:      h.user.name,
		Queue:     h.queue.name,
		Project:   h.user.group,
		Name:      fmt.Sprintf("%s_%d", task, g.random.IntN(10_000)),
		Command:   "./" + task + ".sh --config params.yaml --sample $LSB_JOBINDEX",
		Directory: "/proj/" + h.user.group + "/" + h.user.name,
		Request:   h.request,
		Waited:    g.upTo(10 * 60),
	}
	jobs := make([]*Job, size)
	for i := range jobs {
		element := model
		if size > 1 {
			element.Index = i + 1
		}
		jobs[i] = &element
	}
	return jobs
}

// arraySize is mostly 1. The few arrays are large enough to hold most of the jobs.
func (g *generator) arraySize(h *habit) int {
	if h.request.Tasks > 8 || !g.chance(0.02) {
		return 1
	}
	return min(pick(g, 10, 20, 50, 100, 400), g.scaled(6000, 10))
}

// dispatch starts what can start, and gives the rest.
func (g *generator) dispatch(h *habit, jobs []*Job) []*Job {
	ran := g.upTo(h.request.Minutes)
	for i, j := range jobs {
		if !h.stuck && g.use.gate(h.queue, j.User, j.Request) == "" {
			j.Hosts = g.use.place(h.queue, j.Request, g.random.IntN(len(h.queue.hosts)))
		}
		if j.Hosts == nil {
			h.stuck = true
			rest := jobs[i:]
			if i > 0 {
				// They were submitted with the elements that run.
				for _, waiting := range rest {
					waiting.Waited += ran
				}
			}
			return rest
		}
		j.Status = "RUN"
		j.Ran = ran
		g.use.charge(j)
		g.running = append(g.running, j)
	}
	return nil
}

// addFinished runs on the empty site. Its jobs ended within the hour for which LSF lists them.
func (g *generator) addFinished() {
	for wanted := g.scaled(600, 6); len(g.finished) < wanted; {
		h := pick(g, g.habits...)
		j := g.submit(h, 1)[0]
		j.Hosts = g.use.place(h.queue, j.Request, g.random.IntN(len(h.queue.hosts)))
		j.Status = "DONE"
		if len(g.finished)%5 == 0 {
			j.Status = "EXIT"
		}
		j.Ran = g.upTo(j.Request.Minutes)
		j.Ended = g.upTo(60)
		g.finished = append(g.finished, j)
	}
}

// reachLimits submits arrays that are a little too large, as chance alone reaches no limit on a small site.
func (g *generator) reachLimits() {
	exceed := func(queue string, r Request, limit int) {
		h := &habit{user: pick(g, g.users...), queue: g.queueNamed[queue], request: r}
		g.pending = append(g.pending, g.dispatch(h, g.submit(h, limit+2))...)
	}
	plain := Request{Tasks: 1, MemoryMB: 2000, Minutes: 240}
	exceed("debug", plain, g.queueNamed["debug"].slotsPerUser)
	withGPU := plain
	withGPU.GPUs = 1
	exceed("gpu", withGPU, g.gpusPerUser)
	for _, licence := range g.licences {
		licensed := plain
		licensed.Licence = licence.name
		exceed("eda", licensed, licence.total)
	}
}

// fillHosts forgets the jobs that cannot start. The backlog's small jobs will take the room that it leaves.
func (g *generator) fillHosts() {
	wanted := g.scaled(36_000, 1)
	for tries := 0; tries < 2*wanted && len(g.running) < wanted; tries++ {
		h := pick(g, g.habits...)
		if !h.stuck {
			g.dispatch(h, g.submit(h, g.arraySize(h)))
		}
	}
}

// addBacklog fills quotas, as one large array would throw a share that is left to chance.
func (g *generator) addBacklog() {
	var never, held, dependent int
	below := func(count, percent int) bool { return 100*count < percent*len(g.pending) }
	for wanted := g.scaled(60_000, 50); len(g.pending) < wanted; {
		h := pick(g, g.habits...)
		size := min(g.arraySize(h), wanted-len(g.pending))
		if below(never, 1) {
			h = g.mistaken(*h)
			size = min(size, g.scaled(50, 2))
			never += size
		}
		jobs := g.submit(h, size)
		switch {
		case below(held, 2) && g.chance(0.5):
			held += size
			for _, j := range jobs {
				j.Status = "PSUSP"
			}
		case below(dependent, 10) && g.chance(0.5):
			dependent += size
			condition := fmt.Sprintf("done(%d)", pick(g, g.running...).ID)
			for _, j := range jobs {
				j.Dependency = condition
			}
		default:
			jobs = g.dispatch(h, jobs)
		}
		g.pending = append(g.pending, jobs...)
	}
}

// giveReasons comes last, as they tell of the hosts as they are now.
func (g *generator) giveReasons() {
	type likeness struct {
		queue, user string
		request     Request
	}
	known := map[likeness][]Reason{}
	for _, j := range g.pending {
		switch {
		case j.Status == "PSUSP":
			j.Reasons = []Reason{{Text: "Job was suspended by the user while pending"}}
		case j.Dependency != "":
			j.Reasons = []Reason{{Text: "Job dependency condition not satisfied"}}
		default:
			key := likeness{j.Queue, j.User, j.Request}
			if known[key] == nil {
				known[key] = g.use.reasons(g.queueNamed[j.Queue], j.User, j.Request)
			}
			// A test may change one job's reasons in place.
			j.Reasons = slices.Clone(known[key])
		}
	}
}
