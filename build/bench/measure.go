//go:build unix

package main

import (
	"fmt"
	"log"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// measure is what one run took, or the medians of several.
type measure struct {
	// milliseconds is by the clock. processor is the user and system time, also in milliseconds.
	milliseconds, processor float64
	megabytes               float64
}

// command is a program with the exit status that shows it did the work meant.
type command struct {
	status int
	words  []string
}

func (c command) run() (measure, error) {
	process := exec.Command(c.words[0], c.words[1:]...)
	m, err := measureRun(process)
	if err != nil {
		return measure{}, err
	}
	if status := process.ProcessState.ExitCode(); status != c.status {
		return measure{}, fmt.Errorf("%.200s: exit status %d, not %d", strings.Join(c.words, " "), status, c.status)
	}
	return m, nil
}

// measureRun fails only if the process cannot be started. The measure includes the children that it waited for.
func measureRun(process *exec.Cmd) (measure, error) {
	start := time.Now()
	err := process.Run()
	elapsed := time.Since(start)
	if process.ProcessState == nil {
		return measure{}, err
	}
	usage := process.ProcessState.SysUsage().(*syscall.Rusage)
	peak := float64(usage.Maxrss) / 1000
	if runtime.GOOS == "darwin" {
		peak /= 1000 // it counts bytes, not kilobytes
	}
	processor := process.ProcessState.UserTime() + process.ProcessState.SystemTime()
	return measure{milliseconds: elapsed.Seconds() * 1000, processor: processor.Seconds() * 1000, megabytes: peak}, nil
}

// sideBySide gives each command's medians. The commands take turns, so that noise hits them alike.
func sideBySide(runs int, commands ...command) []measure {
	measures := make([][]measure, len(commands))
	for range runs {
		for i, c := range commands {
			m, err := c.run()
			if err != nil {
				log.Fatal(err)
			}
			measures[i] = append(measures[i], m)
		}
	}
	var medians []measure
	for _, each := range measures {
		medians = append(medians, median(each))
	}
	return medians
}

func median(runs []measure) measure {
	var times, processor, peaks []float64
	for _, m := range runs {
		times = append(times, m.milliseconds)
		processor = append(processor, m.processor)
		peaks = append(peaks, m.megabytes)
	}
	slices.Sort(times)
	slices.Sort(processor)
	slices.Sort(peaks)
	middle := len(runs) / 2
	return measure{milliseconds: times[middle], processor: processor[middle], megabytes: peaks[middle]}
}

func printRatio(what string, value, base float64, unit string) {
	fmt.Printf("%-52s %7.1f / %6.1f %s = %5.2f×\n", what, value, base, unit, value/base)
}
