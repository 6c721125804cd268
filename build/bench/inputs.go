//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

const folder = "dist/bench"

// write makes a file line by line. Holding it in memory would count toward the
// peak of every command that this process starts.
func write(name, header string, lines int, line func(i int) string) string {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		log.Fatal(err)
	}
	path := filepath.Join(folder, name)
	file, err := os.Create(path)
	if err != nil {
		log.Fatal(err)
	}
	out := bufio.NewWriter(file)
	_, _ = out.WriteString(header) // Flush reports any error
	for i := range lines {
		_, _ = out.WriteString(line(i))
	}
	if err := errors.Join(out.Flush(), file.Close()); err != nil {
		log.Fatal(err)
	}
	return path
}

func writeText(name, text string) string { return write(name, text, 0, nil) }

// bhosts writes hosts of 64 slots, of which each has from least to 64 in use,
// and gives the slots left.
func bhosts(hosts, least int) (path string, free int) {
	const header = "HOST_NAME          STATUS       JL/U    MAX  NJOBS    RUN  SSUSP  USUSP    RSV\n"
	name := fmt.Sprintf("bhosts-%d-%d.txt", hosts, least)
	path = write(name, header, hosts, func(i int) string {
		used := least + i*7919%(65-least)
		free += 64 - used
		status := "ok"
		if used == 64 {
			status = "closed"
		}
		return fmt.Sprintf("node%06d         %-15s -     64 %6d %6d      0      0      0\n", i, status, used, used)
	})
	return path, free
}

// mixedOptions gives one of 36 kinds of job, with a run limit of 10 minutes to 8 hours.
func mixedOptions(i int) string {
	span := []string{"span[hosts=1]", "span[ptile=8]", "span[block=2]"}[i%3]
	tasks := []int{2, 4, 6, 8, 12, 16}[i/3%6] * []int{1, 8, 4}[i%3]
	minutes := 10 + i*7919%470
	gigabytes := []int{1, 4}[i/18%2]
	return fmt.Sprintf("-n %d -W %d -R '%s rusage[mem=%dG]'", tasks, minutes, span, gigabytes)
}

// mixedJobs writes arrays of those.
func mixedJobs(lines, elements int) string {
	return write(fmt.Sprintf("jobs-%d-%d.txt", lines, elements), "", lines, func(i int) string {
		return fmt.Sprintf("bsub %s -J w[1-%d]\n", mixedOptions(i), elements)
	})
}
