package sitetest

import "fmt"

// slots counts slots by the state of their jobs.
type slots struct{ pend, run, ssusp, ususp, pendingJobs int }

func (c *slots) add(status string, tasks int) {
	switch status {
	case "PEND", "PSUSP":
		c.pend += tasks
		c.pendingJobs++
	case "RUN":
		c.run += tasks
	case "SSUSP":
		c.ssusp += tasks
	case "USUSP":
		c.ususp += tasks
	}
}

func (c slots) started() int { return c.run + c.ssusp + c.ususp }

func (c slots) all() int { return c.pend + c.started() }

type hostUse struct {
	slots
	memory, gpus int
}

// account is a queue, a user or group, or a user within a queue.
type account struct{ queue, user string }

// ledger is what the jobs hold and ask for.
type ledger struct {
	site         *Generated
	onHost       []hostUse // by a host's index
	accounts     map[account]slots
	gpusOf       map[string]int
	licencesUsed map[string]int
}

func (s *Generated) ledger() *ledger {
	l := &ledger{
		site:         s,
		onHost:       make([]hostUse, len(s.hosts)),
		accounts:     map[account]slots{},
		gpusOf:       map[string]int{},
		licencesUsed: map[string]int{},
	}
	for _, j := range s.Jobs {
		l.charge(j)
	}
	return l
}

func (l *ledger) charge(j *Job) {
	r := j.Request
	for _, a := range []account{{queue: j.Queue}, {user: j.User}, {user: l.site.groupOf[j.User]}, {j.Queue, j.User}} {
		count := l.accounts[a]
		count.add(j.Status, r.Tasks)
		l.accounts[a] = count
	}
	if j.Pending() || j.Finished() {
		return
	}
	l.licencesUsed[r.Licence]++
	for _, name := range j.Hosts {
		h := l.site.hostNamed[name]
		if h == nil {
			continue
		}
		use := &l.onHost[h.index]
		use.add(j.Status, r.tasksPerHost())
		use.memory += r.MemoryMB
		use.gpus += r.GPUs
		l.gpusOf[j.User] += r.GPUs
	}
}

// gate is the reason that holds a job whatever room there is, or "".
func (l *ledger) gate(q *queue, user string, r Request) string {
	const (
		userInQueue = "User has reached the per-user job slot limit of the queue " +
			"(Queue: %s, Limit Name: N/A, Limit Value: %d)"
		namedLimit = "Resource limit defined on user or user group has been reached " +
			"(Resource: %s, Limit Name: %s, Limit Value: %d)"
	)
	passes := func(a account, limit int) bool { return limit > 0 && l.accounts[a].started()+r.Tasks > limit }
	group := l.site.groupOf[user]
	switch {
	case q.inactive == "Win":
		return "The queue is inactivated by its time windows"
	case q.inactive == "Adm":
		return "The queue is inactivated by the administrator"
	case passes(account{q.name, user}, q.slotsPerUser):
		return fmt.Sprintf(userInQueue, q.name, q.slotsPerUser)
	case passes(account{queue: q.name}, q.slots):
		return "The queue has reached its job slot limit"
	case passes(account{user: user}, slotsPerUser):
		return "The user has reached his/her job slot limit"
	case passes(account{user: group}, slotsPerGroup):
		return fmt.Sprintf(namedLimit, "slots", groupLimit(group), slotsPerGroup)
	case r.GPUs > 0 && l.gpusOf[user]+r.GPUs > l.site.gpusPerUser:
		return fmt.Sprintf(namedLimit, "ngpus_physical", gpuLimit, l.site.gpusPerUser)
	}
	for _, licence := range l.site.licences {
		if licence.name == r.Licence && l.licencesUsed[licence.name] >= licence.total {
			return fmt.Sprintf("Job's requirements for reserving resource (%s) not satisfied", licence.name)
		}
	}
	return ""
}

const gpuLimit = "gpus_per_user"

func groupLimit(group string) string { return "cap_" + group }

// obstacle is why a host cannot take its part of a job.
type obstacle int

const (
	hostFull obstacle = iota
	fewSlots
	littleMemory
	fewGPUs
	lacksFeature
	hostClosed
	hostDown
	noObstacle
)

var obstacleTexts = [...]string{
	hostFull:     "Job slot limit reached",
	fewSlots:     "Not enough job slot(s)",
	littleMemory: "Job's requirements for resource reservation not satisfied (Resource: mem)",
	fewGPUs:      "Job's requirements for resource reservation not satisfied (Resource: ngpus_physical)",
	lacksFeature: "Job's resource requirements not satisfied",
	hostClosed:   "Closed by LSF administrator",
	hostDown:     "Load information unavailable",
	// The job still pends, so there are too few such hosts.
	noObstacle: "Not enough hosts to meet the job's spanning requirement",
}

func (l *ledger) obstacle(h *host, r *Request) obstacle {
	use := &l.onHost[h.index]
	free := h.kind.cores - use.started()
	switch {
	case h.down:
		return hostDown
	case h.closed:
		return hostClosed
	case !h.kind.has(r.Feature):
		return lacksFeature
	case free <= 0:
		return hostFull
	case free < r.tasksPerHost():
		return fewSlots
	case use.memory+r.MemoryMB > h.kind.memory:
		return littleMemory
	case use.gpus+r.GPUs > h.kind.gpus:
		return fewGPUs
	}
	return noObstacle
}

// place finds hosts with room, going round the queue's from the one given. It gives nil if there are too few.
func (l *ledger) place(q *queue, r Request, first int) []string {
	var names []string
	for _, part := range [][]*host{q.hosts[first:], q.hosts[:first]} {
		for _, h := range part {
			if l.obstacle(h, &r) != noObstacle {
				continue
			}
			names = append(names, h.name)
			if len(names) == r.hostCount() {
				return names
			}
		}
	}
	return nil
}

// reasons says why a job that is neither held nor dependent has not started.
func (l *ledger) reasons(q *queue, user string, r Request) []Reason {
	if text := l.gate(q, user, r); text != "" {
		return []Reason{{Text: text}}
	}
	var counts [len(obstacleTexts)]int
	for _, h := range q.hosts {
		counts[l.obstacle(h, &r)]++
	}
	var reasons []Reason
	for i, count := range counts {
		if count > 0 {
			reasons = append(reasons, Reason{obstacleTexts[i], count})
		}
	}
	return reasons
}
