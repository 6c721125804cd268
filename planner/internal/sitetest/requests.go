package sitetest

import "fmt"

// typed is the request as it was given to bsub -R.
func (r Request) typed() string {
	text := ""
	if r.Feature != "" {
		text = "select[" + r.Feature + "] "
	}
	text += fmt.Sprintf("rusage[mem=%d", r.MemoryMB)
	if r.Licence != "" {
		text += ":" + r.Licence + "=1"
	}
	return text + "]" + r.span(false)
}

// span starts with a blank, unless it is empty.
func (r Request) span(queueWantsOneHost bool) string {
	switch {
	case r.Ptile > 0:
		return fmt.Sprintf(" span[ptile=%d]", r.Ptile)
	case r.Tasks > 1 || queueWantsOneHost:
		return " span[hosts=1]"
	}
	return ""
}

// combined is the job's request merged with its queue's and with LSF's defaults.
func (s *Generated) combined(j *Job) string {
	r := j.Request
	q := s.queueNamed[j.Queue]
	if q == nil {
		q = &queue{}
	}
	selection := ""
	for _, feature := range []string{r.Feature, q.feature} {
		if feature != "" {
			selection += "(" + feature + ") && "
		}
	}
	usage := fmt.Sprintf("mem=%d.00", r.MemoryMB)
	if r.Licence != "" {
		usage += ":" + r.Licence + "=1.00"
	}
	if r.GPUs > 0 {
		selection += "(ngpus>0) && "
		usage += fmt.Sprintf(":ngpus_physical=%d.00", r.GPUs)
	}
	return "select[" + selection + "(type == any)] order[r15s:pg] rusage[" + usage + "]" + r.span(q.oneHost)
}
