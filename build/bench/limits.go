//go:build unix

package main

import "fmt"

// limits runs inputs as large as the limits allow. Each should take a few seconds
// at most, and under 1 GiB.
func limits() {
	same := func(line string) func(int) string { return func(int) string { return line } }
	few := write("few.txt", "host maxslots slots\nn[1-100] 8 8\n", 0, same(""))
	million := write("million.txt", "host maxslots slots maxmem mem\nn[1-1000000] 8 3 64G 9G\n", 0, same(""))
	full, _ := bhosts(840_000, 49)
	csv := write("full.csv", "host,maxslots,slots,maxmem,mem,type,rack\n", 1_000_000, func(i int) string {
		return fmt.Sprintf("compute-node-%07d.example,64,%d,256G,%dG,X86_64,rack%d\n", i, i%9, i%200, i/40)
	})
	policy := write("policy.yaml", "projects:\n", 24_000, func(i int) string { return fmt.Sprintf("- {path: p%d, share: {slots: 1}}\n", i) })
	for _, c := range []struct {
		what string
		command
	}{
		{"1 MiB of select", plan(0, few, "--job", write("select.txt", "slots>0", 116_000, same("&&slots>0")))},
		{"1 MiB of script", plan(0, few, "--job", write("script.txt", "", 40_000, same("#BSUB -R select[slots>0]\n")))},
		{"64 alternatives that pend", plan(1, few, "--job", write("alternatives.txt", "bsub -n 9 -R '", 64, func(i int) string {
			return "{span[hosts=1]}" + map[bool]string{true: "||", false: "'"}[i < 63]
		}))},
		{"1,000,000 hosts, a pend", plan(1, million, "-n", "4096", "-R", "span[ptile=4] rusage[mem=4G]")},
		{"1,000,000 hosts, all taken", plan(0, million, "-n", "1,1000000000")},
		{"64 MiB of bhosts, a pend", plan(1, full, "-n", "4096", "-R", "span[ptile=16]")},
		{"1,000,000 rows of CSV, one rack", plan(1, csv, "-n", "400", "-R", "cu[type=rack:maxcus=1] rusage[mem=8G]")},
		{"1,000,000 hosts, listed", command{0, []string{cli, "hosts", "--json", million}}},
		{"1 MiB of policy", plan(1, few, "--policy", policy, "--", "bsub -P p7 -n 2")},
		{"a forecast of 50,000 jobs", command{1, []string{cli, "forecast", "--json", "--hosts", few, "--job", write("arrays.txt", "", 50, func(i int) string {
			return fmt.Sprintf("bsub -n %d -W %d -J 'w[1-1000]'\n", 1+i, 10+i)
		})}}},
	} {
		m := c.run()
		fmt.Printf("at the limit: %-36s %6.0f ms %5.0f MB\n", c.what, m.milliseconds, m.megabytes)
	}
}
