package sitetest

import (
	"fmt"
	"strings"
)

func (s *Generated) bhosts(args arguments) (string, error) {
	hosts, err := choose(s.hosts, s.hostNamed, args.names, "Bad host name, host group name or cluster name")
	if err != nil {
		return "", err
	}
	use := s.ledger()
	var p page
	switch {
	case args.has("-s"):
		p.sharedResources(use)
	case args.has("-gpu"):
		p.gpuTable(hosts, use)
	case args.has("-l"):
		for _, h := range hosts {
			p.hostRecord(h, use.onHost[h.index])
		}
	default:
		p.hostTable(hosts, use, args.has("-w"))
	}
	return p.String(), nil
}

func (h *host) status(use hostUse) string {
	switch {
	case h.down:
		return "unavail"
	case h.closed:
		return "closed_Adm"
	case use.started() >= h.kind.cores:
		return "closed_Full"
	}
	return "ok"
}

// slotColumns are JL/U to RSV.
func (h *host) slotColumns(use hostUse) string {
	return fmt.Sprintf("     - %6d %6d %6d %6d %6d      0", h.kind.cores, use.started(), use.run, use.ssusp, use.ususp)
}

func (h *host) percentBusy(use hostUse) int { return 100 * use.run / h.kind.cores }

// touched is the memory that the jobs really use. The rest of what they asked for shows as reserved.
func (use hostUse) touched() int { return use.memory / 2 }

func (p *page) hostTable(hosts []*host, l *ledger, wide bool) {
	p.print("HOST_NAME          STATUS          JL/U    MAX  NJOBS    RUN  SSUSP  USUSP    RSV \n")
	for _, h := range hosts {
		use := l.onHost[h.index]
		status := h.status(use)
		if !wide {
			status, _, _ = strings.Cut(status, "_")
		}
		p.printf("%-18s %-13s %s\n", h.name, status, h.slotColumns(use))
	}
}

func (p *page) hostRecord(h *host, use hostUse) {
	p.printf("HOST  %s\n", h.name)
	p.print("STATUS           CPUF  JL/U    MAX  NJOBS    RUN  SSUSP  USUSP    RSV DISPATCH_WINDOW\n")
	p.printf("%-15s 15.00%s      -\n\n", h.status(use), h.slotColumns(use))
	if h.down {
		return
	}
	p.print(" CURRENT LOAD USED FOR SCHEDULING:\n")
	p.print("                r15s   r1m  r15m    ut    pg    io   ls    it   tmp   swp   mem  slots\n")
	p.printf(" Total           0.0   0.0   0.0  %3d%%   0.0    12    0  9120  800G 15.9G %5s %6d\n",
		h.percentBusy(use), size(h.kind.memory-use.memory), h.kind.cores-use.started())
	p.printf(" Reserved        0.0   0.0   0.0    0%%   0.0     0    0     0    0M    0M %5s      -\n\n",
		size(use.memory-use.touched()))
	p.print("               ngpus ngpus_physical\n")
	p.printf(" Total          %4.1f %14.1f\n", float64(h.kind.gpus), float64(h.kind.gpus-use.gpus))
	p.printf(" Reserved        0.0 %14.1f\n\n", float64(use.gpus))
	p.print(" LOAD THRESHOLD USED FOR SCHEDULING:\n", thresholds, "\n\n")
}

// sharedResources has what is left under TOTAL.
func (p *page) sharedResources(l *ledger) {
	p.print("RESOURCE                 TOTAL       RESERVED       LOCATION\n")
	for _, licence := range l.site.licences {
		used := l.licencesUsed[licence.name]
		p.printf("%-24s %-11.1f %-14.1f ALL\n", licence.name, float64(licence.total-used), float64(used))
	}
}

func (p *page) gpuTable(hosts []*host, l *ledger) {
	p.print("HOST_NAME            GPU_ID           MODEL     MUSED      MRSV  NJOBS    RUN   SUSP    RSV \n")
	for _, h := range hosts {
		if h.down {
			continue
		}
		name := h.name
		for id := range h.kind.gpus {
			jobs, memory := 0, "480M"
			if id < l.onHost[h.index].gpus {
				jobs, memory = 1, "41.5G"
			}
			p.printf("%-20s %6d NVIDIAH10080GBH %9s        0M %6d %6d      0      0\n", name, id, memory, jobs, jobs)
			name = ""
		}
	}
}

func (s *Generated) lshosts(arguments) (string, error) {
	const row = "%-25s %10s %11s %5s %5v %6s %6s %6s (%s)\n"
	var p page
	p.print("HOST_NAME                       type       model  cpuf ncpus maxmem maxswp server RESOURCES\n")
	p.printf(row, loginHost, "X86_64", standardHosts.model, "1.0", "-", "-", "-", "No", "")
	for _, h := range s.hosts {
		k := h.kind
		p.printf(row, h.name, "X86_64", k.model, "15.0", k.cores, size(k.memory), "15.9G", "Yes",
			strings.Join(k.features, " "))
	}
	return p.String(), nil
}

func (s *Generated) lsload(arguments) (string, error) {
	l := s.ledger()
	var p page
	p.print("HOST_NAME               status  r15s   r1m  r15m   ut    pg    io  ls    it   tmp   swp   mem\n")
	for _, h := range s.hosts {
		if h.down {
			p.printf("%-22s unavail\n", h.name)
			continue
		}
		use := l.onHost[h.index]
		load := float64(use.run)
		p.printf("%-22s      ok %5.1f %5.1f %5.1f %3d%%   0.0    12   0  9120  800G 15.9G %5s\n",
			h.name, load, load, load, h.percentBusy(use), size(h.kind.memory-use.touched()))
	}
	return p.String(), nil
}

// bmgroup relies on the hosts of a kind, and those of a rack, being next to each other.
func (s *Generated) bmgroup(args arguments) (string, error) {
	header := "GROUP_NAME    HOSTS"
	label := func(h *host) string { return fmt.Sprintf("%-12s ", h.kind.name) }
	if args.has("-cu") {
		header = "NAME          TYPE          HOSTS"
		label = func(h *host) string { return fmt.Sprintf("%-13s rack          ", h.rack) }
	}
	var p page
	p.print(header)
	for i, h := range s.hosts {
		if i == 0 || label(h) != label(s.hosts[i-1]) {
			p.print("\n", label(h))
		}
		p.print(h.name, " ")
	}
	p.print("\n")
	return p.String(), nil
}
