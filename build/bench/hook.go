//go:build unix

package main

import (
	"log"
	"os"
	"slices"
)

// hookTarget is the most that the submission hook may take of one plan's processor time.
const hookTarget = 0.25

// compareHook measures the hook on a job that can never start, which is the most work for it.
func compareHook(large site) {
	const parameters = "LSB_SUB_RES_REQ=\"span[hosts=1]\"\nLSB_SUB_NUM_PROCESSORS=300\nLSB_SUB_MAX_NUM_PROCESSORS=300\n"
	if err := os.WriteFile(large.path("parm.txt"), []byte(parameters), 0o644); err != nil {
		log.Fatal(err)
	}
	// A hook that is silent for any reason exits with 0, and so fails the run.
	const refuses = 97
	env := []string{"env", "USER=nobody", "LSB_SUB_ABORT_VALUE=97", "LSB_SUB_PARM_FILE=" + large.path("parm.txt"), cli}
	cluster := []string{"--cluster", large.path(captureFile)}
	hook := command{refuses, slices.Concat(env, []string{"esub", "--refuse"}, cluster)}
	sameJob := []string{"plan", "--json", "--no-time", "--user", "nobody", "-n", "300", "-R", "span[hosts=1]"}
	plan := command{pends, slices.Concat(env, sameJob, cluster)}
	m := sideBySide(5, hook, plan)
	printBounded("the submission hook / a plan without a time", m[0].processor, m[1].processor, hookTarget)
}
