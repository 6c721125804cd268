//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/spanplan/spanplan/planner/result"
)

var serverAddress = regexp.MustCompile(`http://[\d.:]+`)

// warmPlan is the processor time, in milliseconds, that a server spends on each plan after its first.
// The requests ask about different jobs, so that a kept answer does not pass for a fast one.
func warmPlan(cluster, route string, pendingJobs []string, requests int) (float64, error) {
	server := exec.Command(cli, "serve", "--cluster", cluster, "--addr", "127.0.0.1:0")
	stdout, err := server.StdoutPipe()
	if err != nil {
		return 0, err
	}
	if err := server.Start(); err != nil {
		return 0, err
	}
	defer func() {
		_ = server.Process.Kill()
		_ = server.Wait() // it only reports the kill
	}()
	greeting, _ := bufio.NewReader(stdout).ReadString('\n')
	address := serverAddress.FindString(greeting)
	if address == "" {
		return 0, fmt.Errorf("%s gave no address: %q", server, greeting)
	}

	if err := requestPlan(address+route, pendingJobs[0]); err != nil {
		return 0, err
	}
	before, err := processorTime(server.Process.Pid)
	if err != nil {
		return 0, err
	}
	for i := range requests {
		place := (i + 1) * (len(pendingJobs) - 1) / requests
		if err := requestPlan(address+route, pendingJobs[place]); err != nil {
			return 0, err
		}
	}
	after, err := processorTime(server.Process.Pid)
	return (after - before) / float64(requests), err
}

func requestPlan(address, id string) error {
	client := http.Client{Timeout: 2 * time.Minute}
	body := fmt.Sprintf(`{"job": "", "job_id": %q}`, id)
	response, err := client.Post(address, "application/json", strings.NewReader(body))
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	var answer result.Result
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return fmt.Errorf("job %s: %s: %w", id, response.Status, err)
	}
	if answer.Verdict != result.Pends {
		return fmt.Errorf("job %s does not pend: %s: %s", id, response.Status, answer.Summary)
	}
	return nil
}

// processorTime is what a running process has used so far, in milliseconds. Only Linux tells it this way.
func processorTime(pid int) (float64, error) {
	const millisecondsPerTick = 10
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0, err
	}
	// The program's name, in brackets, may hold blanks. The times are the 12th and 13th fields after it.
	text := string(stat)
	fields := strings.Fields(text[strings.LastIndex(text, ")")+1:])
	var user, system float64
	_, err = fmt.Sscan(fields[11]+" "+fields[12], &user, &system)
	return (user + system) * millisecondsPerTick, err
}
