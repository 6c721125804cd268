package sitetest

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func output(t *testing.T, s *Generated, line string) string {
	t.Helper()
	stdout, stderr, status := s.Run(splitWords(line)...)
	require.Empty(t, stderr, line)
	require.Zero(t, status, line)
	return stdout
}

// column adds up the numbers under a title, in the rows that start with the prefix.
func column(table, title, prefix string) int {
	lines := strings.Split(strings.TrimSpace(table), "\n")
	place := slices.Index(strings.Fields(lines[0]), title)
	total := 0
	for _, line := range lines[1:] {
		if strings.HasPrefix(line, prefix) {
			number, _ := strconv.Atoi(strings.Fields(line)[place])
			total += number
		}
	}
	return total
}

func firstPending(s *Generated) *Job { return s.Jobs[slices.IndexFunc(s.Jobs, (*Job).Pending)] }

func TestTheCommandsAgreeOnUse(t *testing.T) {
	s := Generate(3, 0.05)
	check := func() {
		running := column(output(t, s, "bjobs -u all -r -o nreq_slot"), "NREQ_SLOT", "")
		pending := column(output(t, s, "bjobs -u all -p -o nreq_slot"), "NREQ_SLOT", "")
		require.Positive(t, running)
		assert.Equal(t, running, column(output(t, s, "bhosts -w"), "RUN", ""))
		assert.Equal(t, running, column(output(t, s, "bqueues -w"), "RUN", ""))
		assert.Equal(t, pending, column(output(t, s, "bqueues -w"), "PEND", ""))
		users := output(t, s, "busers all")
		assert.Equal(t, running, column(users, "RUN", "lab_"))
		assert.Equal(t, 2*pending, column(users, "PEND", ""), "each job counts for a user and a group")
		assert.Contains(t, output(t, s, "blimits -w"), fmt.Sprintf(" %d/12000 ", column(users, "RUN", "lab_01")))
		gpus := column(output(t, s, "bjobs -u all -r -o gpu_num"), "GPU_NUM", "")
		assert.Equal(t, gpus, strings.Count(output(t, s, "bhosts -gpu"), "41.5G"))
	}
	check()
	s.Jobs = s.Jobs[100 : len(s.Jobs)-100]
	check()
}

func TestFlagsChooseJobs(t *testing.T) {
	s := Generate(1, 0.01)
	element := s.Jobs[2]
	for flags, matches := range map[string]func(*Job) bool{
		"":                       func(j *Job) bool { return j.User == s.User && !j.Finished() },
		"-u all -a":              func(*Job) bool { return true },
		"-u all -r -d":           func(j *Job) bool { return !j.Pending() },
		"-u all -s":              func(j *Job) bool { return j.Status == "PSUSP" },
		"-u all -p -q eda":       func(j *Job) bool { return j.Pending() && j.Queue == "eda" },
		element.FullID():         func(j *Job) bool { return j == element },
		strconv.Itoa(element.ID): func(j *Job) bool { return j.ID == element.ID },
	} {
		listing := output(t, s, "bjobs -noheader -o jobid "+flags)
		assert.Equal(t, count(s, matches), strings.Count(listing, "\n"), flags)
	}
}

func TestRefusalsGoToStandardError(t *testing.T) {
	s := Generate(1, 0.01)
	refuses := func(line, want string) {
		stdout, stderr, status := s.Run(splitWords(line)...)
		assert.Equal(t, []any{"", want + "\n", 255}, []any{stdout, stderr, status}, line)
	}
	refuses("bhosts -z", "-z: Illegal option")
	refuses("bjobs -u", "-u: Illegal option")
	refuses("bjobs 5", "Job <5> is not found")
	refuses("bjobs -u nobody -p", "No pending job found")
	refuses("bjobs -u nobody", "No unfinished job found")
	refuses("bjobs -o 'jobid hue'", "<hue> in the format string is not a valid field name.")
	refuses("bqueues -l nosuch", "nosuch: No such queue")
	refuses("brsvs -w", "No reservation found")
	s.NoJSON = true
	refuses("bjobs -o jobid", "-o: Illegal option")
	refuses("bhosts -X", "-X: Illegal option")
	assert.False(t, strings.Contains(s.Log(), "Illegal option"))
}

func TestAnyTextOfAJobIsPrintedAsItIs(t *testing.T) {
	s := Generate(1, 0.01)
	j := firstPending(s)
	j.Index = 0
	j.ID = 77
	j.Name = "a|b\n$ bhosts \"<x>\""
	j.Reasons = []Reason{{"Made up", 2}}
	var reply struct{ Records []map[string]string }
	require.NoError(t, json.Unmarshal([]byte(output(t, s, "bjobs -json -o 'job_name pend_reason slots' 77")), &reply))
	want := map[string]string{"JOB_NAME": j.Name, "PEND_REASON": "Made up: 2 hosts;", "SLOTS": ""}
	assert.Equal(t, []map[string]string{want}, reply.Records)

	const line = `bjobs -o "job_name slots delimiter='|'" 77`
	assert.Equal(t, "$ "+line+"\nJOB_NAME|SLOTS\n"+j.Name+"|-\n$\n", s.Log(line))

	s.HostNames = true
	assert.Contains(t, output(t, s, "bjobs -p -l 77"), "\n Made up: std-r01n01, std-r01n02;\n")
	assert.Contains(t, output(t, s, "bjobs -p 77"), "\n Made up: 2 hosts;\n")
}

func TestTheLongFormIsTheUnformattedOneWrapped(t *testing.T) {
	s := Generate(1, 0.01)
	long := output(t, s, "bjobs -u all -a -l")
	wrap := regexp.MustCompile(`(?m)^(.{79})\n {21}`)
	assert.Regexp(t, wrap, long[:200])
	joined := strings.ReplaceAll(long, "\n"+strings.Repeat(" ", 21), "")
	assert.True(t, joined == output(t, s, "bjobs -u all -a -UF"))
}

func TestEveryFieldPrintsForEveryJob(t *testing.T) {
	s := Generate(1, 0.01)
	s.Jobs = append(s.Jobs, &Job{ID: 1, Status: "RUN"})
	names := slices.Clone(unsetFields)
	for name := range fields {
		names = append(names, name)
	}
	assert.True(t, json.Valid([]byte(output(t, s, "bjobs -u all -a -json -o '"+strings.Join(names, " ")+"'"))))
}
