package sitetest

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func count(s *Generated, matches func(*Job) bool) int {
	total := 0
	for _, j := range s.Jobs {
		if matches(j) {
			total++
		}
	}
	return total
}

func TestTheSeedDecidesTheSite(t *testing.T) {
	assert.Equal(t, Generate(7, 0.01).Log(), Generate(7, 0.01).Log())
	assert.NotEqual(t, Generate(7, 0.01).Log(), Generate(8, 0.01).Log())
}

func TestScaleOneIsALargeSite(t *testing.T) {
	s := Generate(1, 1)
	assert.Len(t, s.hosts, 3000)
	assert.Len(t, s.queues, 30)
	assert.Len(t, s.users, 800)
	assert.Equal(t, 60_000, count(s, (*Job).Pending))
	assert.Equal(t, 600, count(s, (*Job).Finished))
	assert.InEpsilon(t, 43_000, count(s, isUnderWay), 0.1)
	assert.Greater(t, count(s, func(j *Job) bool { return j.Pending() && j.Index > 0 }), 30_000)
	assert.InEpsilon(t, 6000, count(s, func(j *Job) bool { return j.Dependency != "" }), 0.1)
	assert.InEpsilon(t, 1200, count(s, func(j *Job) bool { return j.Status == "PSUSP" }), 0.35)
	assert.InEpsilon(t, 600, len(s.Never()), 0.1)
	requests := map[[3]any]bool{}
	for _, j := range s.Jobs {
		if j.Pending() {
			requests[[3]any{j.User, j.Queue, j.Request}] = true
		}
	}
	assert.InEpsilon(t, 7000, len(requests), 0.1)
}

func TestASmallSiteHasEveryKindOfTrouble(t *testing.T) {
	for seed := range uint64(30) {
		s := Generate(seed, 0.01)
		assert.NotEmpty(t, s.Never(), "seed %d", seed)
		assert.Positive(t, count(s, func(j *Job) bool { return isUnderWay(j) && usesGPUs(j) }), "seed %d", seed)
		listing, _, _ := s.Run("bjobs", "-u", "all", "-p")
		for _, reason := range []string{"per-user job slot limit", gpuLimit, "(simlic)", "dependency", "suspended"} {
			assert.True(t, strings.Contains(listing, reason), "seed %d lacks %s", seed, reason)
		}
	}
}

func TestNothingIsOverbookedAndNoJobPendsThatCouldStart(t *testing.T) {
	for seed, scale := range []float64{0.001, 0.01, 0.01, 0.01, 0.03, 0.1} {
		s := Generate(uint64(seed), scale)
		l := s.ledger()
		for _, h := range s.hosts {
			use := l.onHost[h.index]
			require.LessOrEqual(t, use.started(), h.kind.cores, h.name)
			require.LessOrEqual(t, use.memory, h.kind.memory, h.name)
			require.LessOrEqual(t, use.gpus, h.kind.gpus, h.name)
		}
		for _, j := range s.Jobs {
			q := s.queueNamed[j.Queue]
			if j.Status == "PEND" && j.Dependency == "" && l.gate(q, j.User, j.Request) == "" {
				require.Nil(t, l.place(q, j.Request, 0), "job %s could start", j.FullID())
			}
			require.Equal(t, j.Pending(), len(j.Reasons) > 0, j.FullID())
			require.Equal(t, j.Pending(), len(j.Hosts) == 0, j.FullID())
		}
	}
}

func TestEveryJobOutsideNeverCouldStartOnAnIdleSite(t *testing.T) {
	for seed := range uint64(20) {
		s := Generate(seed, 0.01)
		jobs, never := s.Jobs, s.Never()
		s.Jobs = nil
		idle := s.ledger()
		for _, j := range jobs {
			q := *s.queueNamed[j.Queue]
			q.inactive = ""
			starts := idle.gate(&q, j.User, j.Request) == "" && idle.place(&q, j.Request, 0) != nil
			require.Equal(t, slices.Contains(never, j.FullID()), !starts, "seed %d, job %s", seed, j.FullID())
		}
	}
}
