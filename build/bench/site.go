//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/result"
)

// site is the folder of a generated LSF site.
type site string

func (s site) path(name string) string { return filepath.Join(string(s), name) }

// The two files that hold a whole site.
const (
	captureFile = "capture.txt"
	logFile     = "log.txt"
)

// compareOnSite goes by processor time, which a busy machine disturbs less than the clock.
func compareOnSite() {
	generator := filepath.Join(folder, "largesite")
	mustRun("go", "build", "-o", generator, "./planner/internal/sitetest/largesite")
	large := makeSite(generator, "1")
	small := makeSite(generator, "0.1")

	// This comes first, as the hook is silent once the capture is stale.
	compareHook(large)
	waiting := compareTriage(large, small, captureFile)
	compareTriage(large, small, logFile)
	compareTimes(large, small, waiting)
	if runtime.GOOS != "linux" {
		fmt.Println("a warm request to serve is measured only on Linux")
		return
	}
	compareWarm(large, waiting)
}

// compareWarm measures requests to a server that has read the capture, without and with a start time.
func compareWarm(large site, waiting []string) {
	const target = 0.1
	untimed, err := warmPlan(large.path(captureFile), "/api/v1/plan?when=false", waiting, 20)
	if err != nil {
		log.Fatal(err)
	}
	timed, err := warmPlan(large.path(captureFile), "/api/v1/plan", waiting, 5)
	if err != nil {
		log.Fatal(err)
	}
	cold := []string{cli, "plan", "--json", "--cluster", large.path(captureFile), "--job-id", waiting[len(waiting)/2]}
	m := sideBySide(3, command{pends, slices.Concat(cold, []string{"--no-time"})}, command{pends, cold})
	printBounded("a warm request to serve / a cold plan, without a time", untimed, m[0].processor, target)
	printBounded("the same, both with the start time", timed, m[1].processor, target)
}

func mustRun(words ...string) measure {
	process := exec.Command(words[0], words[1:]...)
	process.Stderr = os.Stderr
	m, err := measureRun(process)
	if err != nil {
		log.Fatal(err)
	}
	if !process.ProcessState.Success() {
		log.Fatalf("%v: %s", process.ProcessState, process)
	}
	return m
}

// makeSite generates a site, and captures it through its stand-ins for LSF's commands.
func makeSite(generator, scale string) site {
	// A program is not looked for in a relative folder of PATH.
	root, err := filepath.Abs(filepath.Join(folder, "site-"+scale))
	if err != nil {
		log.Fatal(err)
	}
	s := site(root)
	mustRun(generator, root, scale)
	path := "PATH=" + s.path("bin") + string(os.PathListSeparator) + os.Getenv("PATH")
	m := mustRun("env", path, "LSF_ENVDIR="+s.path("conf"), cli, "capture", "-o", s.path(captureFile))
	fmt.Printf("scale %s: a capture of %.1f MB (the log has %.1f) in %.0f ms, ",
		scale, megabytesOf(s.path(captureFile)), megabytesOf(s.path(logFile)), m.milliseconds)
	fmt.Printf("or %.0f ms of processor time with the stand-ins'\n", m.processor)
	return s
}

func megabytesOf(path string) float64 {
	file, err := os.Stat(path)
	if err != nil {
		log.Fatal(err)
	}
	return float64(file.Size()) / 1e6
}

// compareTriage gives the large site's waiting jobs.
func compareTriage(large, small site, file string) (waiting []string) {
	small.checkTriage(file)
	waiting = large.checkTriage(file)
	one := command{pends, []string{cli, "plan", "--json", "--cluster", large.path(file), "--job-id", waiting[0]}}
	one.words = append(one.words, "--no-time")
	m := sideBySide(5, one, large.triage(file), small.triage(file))
	cold, all, tenth := m[0], m[1], m[2]
	printRatio(file+", triage of 60,000 jobs / one plan", all.processor, cold.processor, "ms")
	printRatio(file+", triage at scale 1 / at scale 0.1", all.processor, tenth.processor, "ms")
	fmt.Printf("%s, peak memory: %.0f MB for that triage, %.0f MB for the plan\n", file, all.megabytes, cold.megabytes)
	return waiting
}

func (s site) triage(file string) command {
	return command{0, []string{cli, "triage", "--json", "--cluster", s.path(file)}}
}

// checkTriage keeps a wrong triage from passing as a fast one. It gives the jobs that wait.
func (s site) checkTriage(file string) []string {
	ids, err := s.triage(file).standings()
	if err != nil {
		log.Fatalf("triage of %s: %v", s.path(file), err)
	}
	listed, err := os.ReadFile(s.path("never.txt"))
	if err != nil {
		log.Fatal(err)
	}
	want := slices.Sorted(strings.FieldsSeq(string(listed)))
	found := slices.Sorted(slices.Values(ids[result.NeverStarts]))
	if !slices.Equal(found, want) {
		log.Fatalf("triage of %s: %d jobs will never start, which are not the %d of never.txt",
			s.path(file), len(found), len(want))
	}
	if len(ids[result.Waiting]) == 0 {
		log.Fatalf("triage of %s: no job waits", s.path(file))
	}
	return ids[result.Waiting]
}

// standings has the ids of a triage's jobs.
type standings map[result.Standing][]string

func (c command) standings() (standings, error) {
	output, err := os.Create(filepath.Join(folder, "triage.json"))
	if err != nil {
		return nil, err
	}
	defer func() { _ = output.Close() }() // the child has done the writing
	process := exec.Command(c.words[0], c.words[1:]...)
	process.Stdout, process.Stderr = output, os.Stderr
	if err := process.Run(); err != nil {
		return nil, fmt.Errorf("%w; see %s", err, output.Name())
	}
	if _, err := output.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	return readStandings(output)
}

// readStandings takes one job at a time. Holding them all would count toward the peak of every later command.
func readStandings(triage io.Reader) (standings, error) {
	decoder := json.NewDecoder(triage)
	if err := enterList(decoder, "jobs"); err != nil {
		return nil, err
	}
	ids := standings{}
	for decoder.More() {
		var job result.TriageJob
		if err := decoder.Decode(&job); err != nil {
			return nil, err
		}
		ids[job.Standing] = append(ids[job.Standing], job.ID)
	}
	return ids, nil
}

// enterList moves past the [ of one field of the outermost object.
func enterList(decoder *json.Decoder, field string) error {
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		if key == field {
			_, err := decoder.Token()
			return err
		}
		if err := decoder.Decode(new(json.RawMessage)); err != nil {
			return err
		}
	}
	return fmt.Errorf("there is no field %q", field)
}
