package engine

import (
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/resreq"
)

// gpuItems is the entries of -gpu that count. A request for GPUs in rusage outranks them all.
func (p preparer) gpuItems(usage []resreq.Item) []resreq.Item {
	own := resreq.Find(usage, "gpus")
	switch {
	case own < 0 || p.GPU == nil:
		return p.GPU
	case p.Listing != nil && p.Listing.Combined != nil:
		// The cluster wrote that rusage from -gpu, and left the model out of it.
		return slices.DeleteFunc(slices.Clone(p.GPU), func(item resreq.Item) bool {
			return resreq.Find(usage, item.Name) >= 0
		})
	case p.Written.GPU != nil:
		p.Find(job.Finding{Code: GPUTwice, At: p.Where("-gpu"), Name: usage[own].Name})
	}
	return nil
}

// setsSharing reports whether an entry of -gpu is one of those that say if others may use the job's GPUs.
func setsSharing(item resreq.Item) bool { return item.Name == "mode" || item.Name == "j_exclusive" }

// wantsOwnGPUs reports whether the job needs GPUs that no other job is on.
func (j *Prepared) wantsOwnGPUs() bool {
	if slices.ContainsFunc(j.GPU, resreq.Item.ForbidsSharing) {
		return true
	}
	return j.anyTerm(func(t *Term) bool {
		need := t.Need("gpus")
		return need != nil && strings.Contains(strings.ToLower(need.Item.Name), "excl")
	})
}

// SharesGPUs reports whether the job counts a busy GPU as free.
func (j *Prepared) SharesGPUs(c *cluster.Cluster) bool {
	return j.Settings.ShareGPUs && c.SharedGPUs != nil &&
		c.Resources["gpus"] != nil && j.Takes("gpus") && !j.wantsOwnGPUs()
}

// Sees is some state of the hosts as the job finds it.
func (j *Prepared) Sees(c *cluster.Cluster) *cluster.Cluster {
	if j.SharesGPUs(c) {
		return withSharedGPUs(c)
	}
	return c
}

// withSharedGPUs is the hosts as a job that shares finds them: a busy GPU counts as free.
func withSharedGPUs(c *cluster.Cluster) *cluster.Cluster {
	gpus := *c.Resources["gpus"]
	gpus.Free = make([]amount.Amount, c.Len())
	for host := range gpus.Free {
		// In a forecast, GPUs come free that a job had kept for itself.
		free := c.Resources["gpus"].FreeAt(host)
		gpus.Free[host] = max(c.SharedGPUs[host].Or(free), free.Or(c.SharedGPUs[host]))
	}
	shared := c.Copy()
	shared.Resources["gpus"] = &gpus
	return shared
}

var gpuBrands = []string{"nvidia", "tesla", "quadro", "geforce", "titan", "grid", "amd"}

// isModel reports whether a host's GPU is the one that a request names: whole, by its brand or by its model.
// NVIDIAH100PCIe is NVIDIA, H100 and NVIDIAH100, but NVIDIAL40S is not L4.
func isModel(installed, wanted string) bool {
	// bhosts -gpu cuts long names short, and a request may add a memory size.
	const cutAt = 15
	installed = strings.ToLower(installed)
	wanted = strings.ToLower(wanted)
	if installed == wanted || (len(installed) == cutAt && strings.HasPrefix(wanted, installed)) {
		return true
	}
	if end := strings.IndexAny(wanted, "-#"); end > 0 {
		wanted = wanted[:end]
	}
	for name := installed; ; {
		rest, starts := strings.CutPrefix(name, wanted)
		if starts && (endsModel(rest) || slices.Contains(gpuBrands, wanted)) {
			return true
		}
		brand := slices.IndexFunc(gpuBrands, func(brand string) bool { return strings.HasPrefix(name, brand) })
		if brand < 0 {
			return len(installed) == cutAt && strings.HasPrefix(wanted, installed)
		}
		name = strings.TrimLeft(name[len(gpuBrands[brand]):], "_- ")
	}
}

// endsModel reports whether what follows a model in a GPU's name only tells its form or its memory.
func endsModel(rest string) bool {
	afterNumber := strings.TrimLeft(rest, "0123456789")
	if afterNumber != rest {
		return rest[0] != '0' && strings.HasPrefix(afterNumber, "gb")
	}
	return rest == "" || slices.ContainsFunc([]string{"_", "-", " ", "pci", "sxm", "nvl"}, func(form string) bool {
		return strings.HasPrefix(rest, form)
	})
}
