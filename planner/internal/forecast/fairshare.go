package forecast

import "math"

// usage is a project's past use in slot-hours, and the slots that add to it now.
type usage struct{ slotHours, slots float64 }

func (sim *simulation) usageOf(project string) *usage {
	if sim.projectByName[project] == nil {
		sim.projectByName[project] = &usage{}
		sim.projects = append(sim.projects, sim.projectByName[project])
	}
	return sim.projectByName[project]
}

// fade is what is left of past use after that many seconds.
func (sim *simulation) fade(seconds int64) float64 {
	if sim.Policy.HalfLife == 0 {
		return 1
	}
	return math.Exp2(-float64(seconds) / float64(sim.Policy.HalfLife))
}

// accrue moves every project's use on by that many seconds.
func (sim *simulation) accrue(seconds int64) {
	if !sim.Policy.Fairshare {
		return
	}
	left := sim.fade(seconds)
	hours := float64(seconds) / 3600
	if sim.Policy.HalfLife > 0 {
		hours = (1 - left) * float64(sim.Policy.HalfLife) / math.Ln2 / 3600
	}
	for _, u := range sim.projects {
		// The conversions keep a processor from fusing the operations, which would change the last bit.
		u.slotHours = float64(u.slotHours*left) + float64(u.slots*hours)
	}
}
