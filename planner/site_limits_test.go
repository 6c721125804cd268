package planner_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/result"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// siteLimit is a limit on slots or memory: on the whole job, on each of some hosts, or on some hosts together.
type siteLimit struct {
	scope    string // "job", "each" or "together"
	hosts    []bool
	resource string
	most     int
}

// limitedSite is hosts whose slots in use are all held by running jobs: own of them by the user, and the rest by another.
type limitedSite struct {
	hosts  []host
	own    []int
	limits []siteLimit
}

func drawLimitedSite(t *rapid.T) limitedSite {
	s := limitedSite{hosts: drawHosts(t)}
	for _, h := range s.hosts {
		s.own = append(s.own, between(t, "own", 0, h.maxSlots-h.slots))
	}
	for range between(t, "limits", 1, 2) {
		limit := siteLimit{scope: pick(t, "scope", "job", "each", "each", "together"), most: between(t, "most", 0, 12)}
		limit.resource = pick(t, "resource", "SLOTS", "SLOTS", "MEM")
		for i := range s.hosts {
			limit.hosts = append(limit.hosts, i == 0 || limit.scope == "job" || rapid.Bool().Draw(t, "covers"))
		}
		s.limits = append(s.limits, limit)
	}
	return s
}

func (s limitedSite) input(r request) planner.Input {
	in := r.input(s.hosts)
	in.User = "ana"
	in.Workload = "job user hosts mem\n"
	for i, h := range s.hosts {
		for user, slots := range []int{s.own[i], h.maxSlots - h.slots - s.own[i]} {
			if slots > 0 {
				in.Workload += fmt.Sprintf("%d%d %s %d*h%d 0\n", user+1, i, []string{"ana", "bo"}[user], slots, i)
			}
		}
	}
	for number, limit := range s.limits {
		var names []string
		for i, covered := range limit.hosts {
			if covered {
				names = append(names, fmt.Sprint("h", i))
			}
		}
		key := map[string]string{"each": "PER_HOST", "together": "HOSTS"}[limit.scope]
		hosts := phrase.If(key == "", "", key+" = "+strings.Join(names, " ")+"\n")
		in.Policy += fmt.Sprintf("Begin Limit\nNAME = cap%d\nPER_USER = all\n%s%s = %d\nEnd Limit\n", number, hosts, limit.resource,
			limit.most)
	}
	return in
}

// allows reports whether a placement keeps within every limit.
func (s limitedSite) allows(r request, tasks []int) bool {
	for _, limit := range s.limits {
		taken, held := 0, 0
		for i, n := range tasks {
			if !limit.hosts[i] {
				continue
			}
			// A limit lowers a host's room, and under ptile-last=full even the last host needs room for a whole ptile.
			if limit.scope == "each" && n > 0 && r.fullLast {
				n = max(n, r.ptile)
			}
			takes, holds := n*r.slotsEach, s.own[i]
			if limit.resource == "MEM" {
				takes, holds = r.mem*phrase.If(r.per == "task", n, min(n, 1)), 0
			}
			if limit.scope == "each" && takes > 0 && takes+holds > limit.most {
				return false
			}
			taken += takes
			held += holds
		}
		if limit.scope != "each" && taken > 0 && taken+held > limit.most {
			return false
		}
	}
	return true
}

// best is the largest allowed count that some placement gives within the limits.
func (s limitedSite) best(r request) (most int) {
	for _, n := range r.allowed() {
		r.placements(s.hosts, n, func(tasks []int) {
			if s.allows(r, tasks) {
				most = n
			}
		})
	}
	return most
}

func (s limitedSite) idle(reopen bool) limitedSite {
	return limitedSite{hosts: idle(s.hosts, reopen), own: make([]int, len(s.hosts)), limits: s.limits}
}

func TestLimitsMatchExhaustiveSearch(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		s := drawLimitedSite(t)
		r := drawRequest(t)
		if r.per == "job" {
			r.per = "host"
		}
		r.fullLast = r.fullLast && !slices.ContainsFunc(s.limits, func(limit siteLimit) bool { return limit.scope == "together" })
		in := s.input(r)
		answer := planner.Plan(in)
		if r.allowed() == nil {
			return
		}
		require.Contains(t, []result.Verdict{result.Fits, result.Pends}, answer.Verdict, answer.Summary)
		require.Empty(t, answer.Unchecked, "the running jobs account for every slot")
		if answer.Verdict == result.Fits {
			placement := byHost(answer.Placement, len(s.hosts))
			require.True(t, r.legal(s.hosts, placement) && s.allows(r, placement), "no placement exceeds a limit: %v", placement)
		}
		// The planner says when it has had to deal out a limit that several hosts share.
		exhaustive := !slices.ContainsFunc(answer.Diagnostics, func(d result.Diagnostic) bool { return d.Code == "not-exhaustive" })
		if exhaustive {
			require.Equal(t, s.best(r), answer.Tasks, "a range gets the most that the limits allow: %s", answer.Summary)
		}
		switch answer.Outlook {
		case result.Never:
			require.Zero(t, s.idle(true).best(r), "never needs proof: %s", answer.Summary)
		case result.Waits:
			require.NotZero(t, s.idle(false).best(r), "a job that waits fits on idle hosts: %s", answer.Summary)
		}
		checkFixes(t, planner.Load(in), answer)
	})
}

var recordHeading = regexp.MustCompile(`(?m)^Job <([^>]+)>`)

func TestEveryRecordedJobGetsTheClustersVerdict(t *testing.T) {
	logs, err := filepath.Glob("testdata/recorded/rules/*-backlog.txt")
	require.NoError(t, err)
	pastes := map[string]planner.Input{}
	for _, log := range logs {
		pastes[log] = planner.Input{Job: readFile(t, log)}
	}
	for _, state := range []string{"testdata/recorded/fragmented/", "testdata/recorded/reserved/"} {
		var hosts string
		for _, command := range []string{"bhosts-w", "lshosts-w", "lsload-l", "bhosts-l", "bhosts-s"} {
			hosts += readFile(t, state+command+".txt") + "\n"
		}
		for _, form := range []string{"bjobs-l.txt", "bjobs-UF.txt"} {
			pastes[state+form] = planner.Input{Job: readFile(t, state+form), Hosts: hosts}
		}
	}
	require.Len(t, pastes, 9)
	for name, in := range pastes {
		headings := recordHeading.FindAllStringSubmatch(in.Job, -1)
		require.NotEmpty(t, headings, name)
		for _, heading := range headings {
			in.JobID = heading[1]
			r := planner.Plan(in)
			assert.Equal(t, result.Pends, r.Verdict, "%s, job %s: %s", name, in.JobID, r.Summary)
			assert.NotEqual(t, result.Differs, r.Agreement, "%s, job %s: %s", name, in.JobID, r.Summary)
			assert.NotEmpty(t, r.Agreement, "%s, job %s", name, in.JobID)
		}
	}
}
