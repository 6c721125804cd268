//go:build unix

package main

import (
	"fmt"
	"strings"
)

// runAtLimits runs inputs as large as the limits allow.
func runAtLimits() {
	few := writeText("few.txt", "host maxslots slots\nn[1-100] 8 8\n")
	million := writeText("million.txt", "host maxslots slots maxmem mem\nn[1-1000000] 8 3 64G 9G\n")
	full, _ := bhosts(840_000, 49)
	csv := write("full.csv", "host,maxslots,slots,maxmem,mem,type,rack\n", 1_000_000, func(i int) string {
		return fmt.Sprintf("compute-node-%07d.example,64,%d,256G,%dG,X86_64,rack%d\n", i, i%9, i%200, i/40)
	})
	policy := write("policy.yaml", "projects:\n", 24_000, func(i int) string {
		return fmt.Sprintf("- {path: p%d, share: {slots: 1}}\n", i)
	})
	arrays := write("arrays.txt", "", 50, func(i int) string {
		return fmt.Sprintf("bsub -n %d -W %d -J 'w[1-1000]'\n", 1+i, 10+i)
	})
	narrow := writeText("narrow.txt", "host maxslots slots\nn[1-2000] 1 1\n")
	wide := writeText("wide.txt", strings.Repeat("bsub -n 2000 -W 1 -J 'a[1-1000]'\n", 10))
	selection := writeText("select.txt", "slots>0"+strings.Repeat("&&slots>0", 116_000))
	script := writeText("script.txt", strings.Repeat("#BSUB -R select[slots>0]\n", 40_000))
	alternatives := "{span[hosts=1]}" + strings.Repeat("||{span[hosts=1]}", 63)

	for _, c := range []struct {
		what string
		command
	}{
		{"1 MiB of select", plan(fits, few, "--job", selection)},
		{"1 MiB of script", plan(fits, few, "--job", script)},
		{"64 alternatives that pend", plan(pends, few, "-n", "9", "-R", alternatives)},
		{"1,000,000 hosts, a pend", plan(pends, million, "-n", "4096", "-R", "span[ptile=4] rusage[mem=4G]")},
		{"1,000,000 hosts, all taken", plan(fits, million, "-n", "1,1000000000")},
		{"64 MiB of bhosts, a pend", plan(pends, full, "-n", "4096", "-R", "span[ptile=16]")},
		{"1,000,000 rows of CSV, one rack", plan(pends, csv, "-n", "400", "-R", "cu[type=rack:maxcus=1] rusage[mem=8G]")},
		{"1,000,000 hosts, listed", command{0, []string{cli, "hosts", "--json", million}}},
		{"1 MiB of policy", plan(pends, few, "--policy", policy, "--", "bsub -P p7 -n 2")},
		{"a forecast of 50,000 jobs", forecast(few, arrays)},
		{"10,000 jobs of 2,000 hosts each", forecast(narrow, wide)},
	} {
		m := sideBySide(1, c.command)[0]
		fmt.Printf("at the limit: %-36s %6.0f ms %5.0f MB\n", c.what, m.milliseconds, m.megabytes)
	}
}
