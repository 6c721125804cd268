package hosttable

import (
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/internal/remarks"
)

// Statuses of our own, for hosts that no batch status describes.
const (
	NotAServer  = "not a server"
	notInBhosts = "not in bhosts"
)

// limitByCPUs takes ncpus for the size of a host whose MAX is -.
// Without that, all that is known is whether it runs a job.
func (t *hostTable) limitByCPUs() {
	slots := t.Slots()
	for host, used := range t.noLimit {
		cpus := t.Resources["ncpus"].FreeAt(host)
		switch {
		case cpus.Known() && !slots.TotalAt(host).Known():
			slots.Free = paddedWithUnknown(slots.Free, t.Len())
			slots.Total = paddedWithUnknown(slots.Total, t.Len())
			slots.Free[host] = max(0, cpus-used)
			slots.Total[host] = cpus
		case used > 0:
			t.Running = paddedWithZero(t.Running, t.Len())
			t.Running[host] = true
		}
	}
}

// fillStatus gives every host a status, which is ok where no table has one.
func (t *hostTable) fillStatus() {
	if t.Status == nil {
		t.Status = cluster.NewAttribute(t.Len())
	}
	for host, code := range t.Status.Codes {
		if t.noServer != nil && t.noServer[host] {
			t.Status.Codes[host] = t.Status.Code(NotAServer)
		} else if code == 0 {
			t.Status.Codes[host] = t.Status.Code("ok")
		}
	}
}

// setStates works out what each status means.
// Plain bhosts prints closed for any cause: with no free slot, the host is full.
func (t *hostTable) setStates() {
	// Each distinct status is looked up, and warned of, once.
	states := make([]cluster.State, len(t.Status.Values))
	seen := make([]bool, len(t.Status.Values))
	slots := t.Slots()
	t.States = make([]cluster.State, t.Len())
	warned := false
	for host, code := range t.Status.Codes {
		status := t.Status.Values[code]
		if !seen[code] {
			seen[code] = true
			states[code] = t.stateOf(status, host)
		}
		state := states[code]
		if state == cluster.Closed && slots.FreeAt(host) == 0 && strings.EqualFold(status, "closed") {
			state = cluster.Full
		}
		if state == cluster.Full {
			if free, total := slots.FreeAt(host), slots.TotalAt(host); !warned && free > 0 && 2*free >= total {
				warned = true
				t.lines.Report.Warn(t.place(host), remarks.FullWithRoom,
					"%s is closed_Full with %s of its %s slots free, and counts as full. "+
						"Its jobs may hold two slots a task; bhosts -alloc shows that.",
					phrase.Clip(t.Names[host]), free, total)
			}
			slots.Free = paddedWithUnknown(slots.Free, t.Len())
			slots.Free[host] = 0
		}
		t.States[host] = state
	}
}

func (t *hostTable) stateOf(status string, host int) cluster.State {
	if status == NotAServer || status == notInBhosts {
		return cluster.Unavailable
	}
	state, known := cluster.StateOf(status)
	if !known {
		t.lines.Report.Warn(t.place(host), remarks.UnknownStatus,
			"The status %s is not one of LSF's. Only ok is usable, so such hosts count as closed.",
			phrase.Quote(status))
	}
	return state
}

// zeroUnknownGPUs gives no GPUs to the hosts of which nothing says that they have any.
func (t *hostTable) zeroUnknownGPUs() {
	gpus := t.resource("gpus", false)
	gpus.Free = paddedWithUnknown(gpus.Free, t.Len())
	gpus.Total = paddedWithUnknown(gpus.Total, t.Len())
	for host := range t.Names {
		if !gpus.Free[host].Known() && !gpus.Total[host].Known() {
			gpus.Free[host] = amount.Of(0)
			gpus.Total[host] = amount.Of(0)
		}
	}
}
