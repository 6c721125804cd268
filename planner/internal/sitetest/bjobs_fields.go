package sitetest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// field gives a value of bjobs -o, or "" where it is unset.
type field func(*Generated, *Job) string

var fields = map[string]field{
	"jobid":        number(func(j *Job) int { return j.ID }),
	"jobindex":     number(func(j *Job) int { return j.Index }),
	"stat":         func(_ *Generated, j *Job) string { return j.Status },
	"user":         func(_ *Generated, j *Job) string { return j.User },
	"queue":        func(_ *Generated, j *Job) string { return j.Queue },
	"job_name":     func(_ *Generated, j *Job) string { return j.shownName() },
	"proj_name":    func(_ *Generated, j *Job) string { return j.Project },
	"command":      func(_ *Generated, j *Job) string { return j.Command },
	"sub_cwd":      func(_ *Generated, j *Job) string { return j.Directory },
	"dependency":   func(_ *Generated, j *Job) string { return j.Dependency },
	"charged_saap": func(_ *Generated, j *Job) string { return "/" + j.User },
	"memlimit":     func(_ *Generated, j *Job) string { return memoryLimit(j) },
	"runtimelimit": func(_ *Generated, j *Job) string {
		return fmt.Sprintf("%d.0/%s", j.Request.Minutes, loginHost)
	},
	"submit_time":     func(s *Generated, j *Job) string { return s.submitted(j).Format(shortStamp) },
	"run_time":        func(_ *Generated, j *Job) string { return fmt.Sprintf("%.0f second(s)", j.Ran.Seconds()) },
	"pend_time":       number(func(j *Job) int { return int(j.Waited.Seconds()) }),
	"pend_reason":     pendReason,
	"from_host":       constant(loginHost),
	"exclusive":       constant("N"),
	"interactive":     constant("N"),
	"min_req_proc":    tasks,
	"max_req_proc":    tasks,
	"nreq_slot":       tasks,
	"combined_resreq": (*Generated).combined,

	"gpu_num":     only(usesGPUs, number(func(j *Job) int { return j.Request.GPUs })),
	"gpu_mode":    only(usesGPUs, constant("shared")),
	"j_exclusive": only(usesGPUs, constant("Y")),

	"exec_host":        executionHosts,
	"alloc_slot":       executionHosts,
	"first_host":       only(hasStarted, func(_ *Generated, j *Job) string { return j.Hosts[0] }),
	"nexec_host":       only(hasStarted, number(func(j *Job) int { return len(j.Hosts) })),
	"slots":            only(hasStarted, tasks),
	"nalloc_slot":      only(hasStarted, tasks),
	"effective_resreq": only(hasStarted, (*Generated).combined),
	"start_time":       only(hasStarted, func(s *Generated, j *Job) string { return s.started(j).Format(shortStamp) }),
	"finish_time":      only(hasStarted, finishTime),
	"max_mem":          only(hasStarted, memoryUsed),
	"cpu_used":         only(hasStarted, cpuUsed),

	"mem":       only(isUnderWay, memoryUsed),
	"time_left": only(isUnderWay, timeLeft),
	"%complete": only(isUnderWay, percentComplete),
	"exit_code": only(func(j *Job) bool { return j.Status == "EXIT" }, constant("1")),
}

// unsetFields are valid, but no job of this site has a value for them.
var unsetFields = strings.Fields(`user_group job_description application service_class job_group job_priority rsvid
	ask_hosts estimated_start_time specified_start_time specified_terminate_time estimated_run_time pendstate avg_mem
	gpu_alloc exit_reason kill_reason estimated_sim_start_time estart_time sstart_time esstart_time ependtime
	ipendtime cpu_peak mem_efficiency`)

func fieldNamed(name string) (field, bool) {
	if slices.Contains(unsetFields, name) {
		return constant(""), true
	}
	f, known := fields[name]
	return f, known
}

func constant(value string) field { return func(*Generated, *Job) string { return value } }

func number(value func(*Job) int) field {
	return func(_ *Generated, j *Job) string { return strconv.Itoa(value(j)) }
}

// only leaves a field unset for other jobs.
func only(applies func(*Job) bool, f field) field {
	return func(s *Generated, j *Job) string {
		if !applies(j) {
			return ""
		}
		return f(s, j)
	}
}

func usesGPUs(j *Job) bool { return j.Request.GPUs > 0 }

func hasStarted(j *Job) bool { return !j.Pending() && len(j.Hosts) > 0 }

func isUnderWay(j *Job) bool { return hasStarted(j) && !j.Finished() }

func (j *Job) runLimit() time.Duration { return time.Duration(j.Request.Minutes) * time.Minute }

func tasks(_ *Generated, j *Job) string { return strconv.Itoa(j.Request.Tasks) }

func executionHosts(_ *Generated, j *Job) string { return strings.Join(j.allocation(), ":") }

func cpuUsed(_ *Generated, j *Job) string { return fmt.Sprintf("%.1f second(s)", cpuSeconds(j)) }

// pendReason is the one key reason.
func pendReason(_ *Generated, j *Job) string {
	if !j.Pending() || len(j.Reasons) == 0 {
		return ""
	}
	return j.Reasons[0].counted()
}

// finishTime keeps the L, which stands for the run limit, after the job has finished.
func finishTime(s *Generated, j *Job) string {
	end := s.started(j).Add(j.runLimit())
	if j.Finished() {
		end = s.ended(j)
	}
	return end.Format(shortStamp) + " L"
}

func timeLeft(_ *Generated, j *Job) string {
	minutes := int((j.runLimit() - j.Ran).Minutes())
	return fmt.Sprintf("%d:%d L", minutes/60, minutes%60)
}

func percentComplete(_ *Generated, j *Job) string {
	return fmt.Sprintf("%.2f%% L", 100*j.Ran.Seconds()/j.runLimit().Seconds())
}

// memoryUsed has a unit that varies by row.
func memoryUsed(_ *Generated, j *Job) string {
	used := j.Request.MemoryMB / 2
	if used < gigabyte {
		return fmt.Sprintf("%d Mbytes", used)
	}
	return fmt.Sprintf("%.1f Gbytes", float64(used)/gigabyte)
}
