package sitetest

// habit is a request that one user keeps sending to one queue. Real backlogs repeat themselves so.
type habit struct {
	user    *user
	queue   *queue
	request Request
	// stuck is set once such a job cannot start. Nothing finishes while a site is made, so no later one can.
	stuck bool
}

const habitsPerUser = 10

// addHabits lists a busy user's habits several times, so that they are drawn more often.
func (g *generator) addHabits() {
	for _, u := range g.users {
		busy := pick(g, 1, 1, 1, 1, 1, 1, 2, 2, 3, 8)
		for range habitsPerUser {
			q := g.queueFor(u)
			h := &habit{user: u, queue: q, request: g.requestFor(q)}
			for range busy {
				g.habits = append(g.habits, h)
			}
		}
	}
}

func (g *generator) queueFor(u *user) *queue {
	var chosen *queue
	total := 0
	for _, q := range g.queues {
		if !q.admits(u) {
			continue
		}
		total += q.popularity
		if g.random.IntN(total) < q.popularity {
			chosen = q
		}
	}
	return chosen
}

// requestFor gives a request that the queue's hosts and every limit would allow on an idle site.
func (g *generator) requestFor(q *queue) Request {
	r := Request{
		Tasks:    pick(g, 1, 1, 1, 1, 1, 1, 2, 2, 2, 4, 4, 4, 8, 8, 8, 8, 16, 16, 16, 32),
		MemoryMB: pick(g, 500, 1000, 2000, 3000, 4000, 6000, 8000, 12000, 16000) + 50*g.random.IntN(10),
		Minutes:  min(q.minutes, pick(g, 10, 30, 60, 120, 240, 720, 1440, 2880)),
	}
	kind := pick(g, q.kinds...)
	switch {
	case q.name == "mpi":
		hosts := min(pick(g, 2, 4, 4, 8), max(2, len(q.hosts)/4))
		r.Ptile = pick(g, 16, 32, 64)
		r.Tasks = hosts * r.Ptile
	case q.name == "bigmem":
		r.MemoryMB = 10_000 * (5 + g.random.IntN(55))
	case kind.gpus > 0:
		r.GPUs = pick(g, 1, 1, 1, 2, 4)
	case q.name == "eda" && g.chance(0.3):
		r.Licence = pick(g, g.licences...).name
	case len(kind.features) > 0 && g.chance(0.15):
		r.Feature = pick(g, kind.features...)
	}
	return r
}

// mistaken gives the habit with a slip that no host of its queue can meet.
func (g *generator) mistaken(h habit) *habit {
	if h.queue.kinds[0] != gpuHosts && g.chance(0.3) {
		h.request.Feature = "nvlink"
	} else {
		// Kilobytes were meant.
		h.request.MemoryMB = 1_000_000 * pick(g, 4, 8, 16, 32)
	}
	return &h
}
