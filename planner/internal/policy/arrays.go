package policy

import (
	"cmp"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/amount"
	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/settings"
)

// Array sizes.
const (
	DefaultArraySize = 1000
	LargestArraySize = 32767
)

// The codes of findings on arrays.
const (
	ArrayTooLarge job.Code = "array-size"
	ArraySyntax   job.Code = "array-syntax"
)

func (p *Policy) admitArray(e *Effective, s *settings.Settings) {
	if e.Array == nil {
		return
	}
	limit := cmp.Or(p.MaxArraySize, DefaultArraySize)
	if size := e.Array.Size(); size > limit {
		e.Refuse(job.Finding{Code: ArrayTooLarge, At: e.Where("-J"), Value: min(size, amount.MaxTasks), Limit: limit})
	}
	if feature := beyondSimple(&e.Job); feature != "" && !s.FullArrays {
		e.Refuse(job.Finding{Code: ArraySyntax, At: e.Where("-J"), Name: feature})
	}
}

// beyondSimple names the first feature of an array that arrays=simple refuses.
func beyondSimple(j *job.Job) string {
	const nameCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._-"
	switch feature := j.Array.BeyondSimple(); {
	case feature != "":
		return feature
	case j.Interactive:
		return "interactive"
	case j.Name == "" || len(j.Name) > 4094 || strings.Trim(j.Name, nameCharacters) != "":
		return "name"
	}
	return ""
}
