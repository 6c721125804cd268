package planner_test

import (
	"testing"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// books replays a forecast hour by hour. It shares no code with the planner.
type books struct {
	sizes []int
	jobs  []submission
	result.Forecast
}

const hour = 3600

// lastHour is after the end of any drawn forecast.
const lastHour = 60

// at is the hosts in an hour and each queue's slots in use, counting the jobs that counts picks by their index and start.
func (b books) at(now int, counts func(job, start int) bool) (hosts []host, ofQueue map[string]int) {
	for _, size := range b.sizes {
		hosts = append(hosts, host{maxSlots: size, slots: size, maxMem: 8, mem: 8, status: "ok"})
	}
	for _, running := range b.Running {
		if only := running.Placement[0]; int64(now)*hour < *running.End {
			hosts[hostIndex(only.Host)].slots -= only.Tasks
		}
	}
	ofQueue = map[string]int{}
	for i, j := range b.Jobs {
		if start := b.start(i); now < start || now >= start+b.jobs[i].hours || !counts(i, start) {
			continue
		}
		ofQueue[j.Queue] += j.Tasks
		for _, part := range j.Placement {
			h := &hosts[hostIndex(part.Host)]
			h.mem -= b.jobs[i].mem * part.Tasks
			if b.jobs[i].exclusive {
				h.slots -= h.maxSlots
			} else {
				h.slots -= part.Tasks
			}
		}
	}
	return hosts, ofQueue
}

func (b books) start(job int) int {
	if b.Jobs[job].Start == nil {
		return 2 * lastHour
	}
	return int(*b.Jobs[job].Start / hour)
}

// foundBy is what a job finds when its turn comes in an hour, with the hosts that its select refuses closed.
func (b books) foundBy(job, now int, counts func(job, start int) bool) (request, []host) {
	j := b.jobs[job]
	hosts, ofQueue := b.at(now, func(other, start int) bool { return (start < now || other < job) && counts(other, start) })
	for i, h := range hosts {
		if (j.selectsMem > 0 && h.mem < j.selectsMem) || (j.selectsMem < 0 && h.mem > -j.selectsMem) {
			hosts[i].status = "closed"
		}
	}
	if j.isCapped() {
		j.taskLimit = 4 - ofQueue[j.queue]
	}
	if j.spreadsAt > 0 && now >= j.spreadsAt {
		j.maxHosts = 0
	}
	return j.request, hosts
}

// fitsAround reports whether a job could start in an hour, and run to its end without moving any job ahead of it.
func (b books) fitsAround(job, now int) bool {
	ahead := func(other, _ int) bool { return other < job }
	r, hosts := b.foundBy(job, now, ahead)
	for later := now + 1; later < now+b.jobs[job].hours; later++ {
		then, ofQueue := b.at(later, ahead)
		for i := range hosts {
			hosts[i].slots = min(hosts[i].slots, then[i].slots)
			hosts[i].mem = min(hosts[i].mem, then[i].mem)
		}
		if b.jobs[job].isCapped() {
			r.taskLimit = min(r.taskLimit, 4-ofQueue[b.jobs[job].queue])
		}
		for other := range job {
			if b.start(other) != later || b.jobs[other].selectsMem <= 0 {
				continue
			}
			_, found := b.foundBy(other, later, ahead)
			for _, part := range b.Jobs[other].Placement {
				i := hostIndex(part.Host)
				hosts[i].mem = min(hosts[i].mem, found[i].mem-b.jobs[other].selectsMem)
			}
		}
	}
	return r.fits(hosts)
}

func everyJob(int, int) bool { return true }

func TestEveryStartIsLegalAndNoneIsMissed(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		in, sizes, jobs := drawForecast(t)
		b := books{sizes, jobs, planner.Load(in).Forecast(in.Job)}
		require.Equal(t, b.Forecast, planner.Load(in).Forecast(in.Job), "a forecast is deterministic")
		lastBooking := 0
		for i, j := range b.Jobs {
			require.Equal(t, j.Verdict == result.Pends, j.Reason != nil, "a job that pends has a reason")
			if j.Start != nil {
				r, hosts := b.foundBy(i, b.start(i), everyJob)
				require.True(t, r.legal(hosts, byHost(j.Placement, len(sizes))), "job %d starts on hosts that meet its request", i+1)
			}
			// Such a select can turn true between two cycles.
			for now := lastBooking; now < min(b.start(i), lastHour) && jobs[i].selectsMem >= 0; now++ {
				r, hosts := b.foundBy(i, now, everyJob)
				require.False(t, r.fits(hosts), "job %d fits in hour %d, with no booking ahead of it", i+1, now)
			}
			if jobs[i].reserves() && (j.Start != nil || j.Booked) {
				lastBooking = max(lastBooking, b.start(i))
			}
		}
	})
}

func TestNoBookingIsLaterThanItNeedBe(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		in, sizes, jobs := drawForecast(t)
		for i := range jobs {
			jobs[i].queue = pick(t, "reserving queue", "books", "books", "both")
			jobs[i].selectsMem = max(0, jobs[i].selectsMem)
		}
		b := books{sizes, jobs, planner.Load(in).Forecast(jobText(jobs))}
		for i := range jobs {
			for now := range min(b.start(i)+1, lastHour) {
				require.Equal(t, now == b.start(i), b.fitsAround(i, now), "job %d, in hour %d", i+1, now)
			}
		}
	})
}

func TestAForecastSaysWhatItNeverGetsBack(t *testing.T) {
	const never = "The workload does not say which jobs hold GPUs, so what is in use now is never given back."
	in := planner.Input{Hosts: "host maxslots slots maxgpus gpus\na 8 4 2 0", Workload: "job hosts time_left\n1 4*a 1h"}
	assert.Contains(t, planner.Load(in).Forecast("bsub -gpu num=1").Assumptions, never)
	assert.NotContains(t, planner.Load(in).Forecast("bsub").Assumptions, never)
	in.Workload = "job hosts time_left gpus\n1 2*a 1h 1"
	assert.NotContains(t, planner.Load(in).Forecast("bsub -gpu num=1").Assumptions, never)
}
