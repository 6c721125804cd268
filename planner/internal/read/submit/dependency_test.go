package submit

import (
	"testing"

	"github.com/spanplan/spanplan/planner/internal/job"
	"github.com/spanplan/spanplan/planner/internal/read/renamer"
	"github.com/stretchr/testify/assert"
)

func TestTheTestsOfADependency(t *testing.T) {
	for text, want := range map[string]job.Dependency{
		"prep":                {Test: "done", Name: "prep"},
		`ended("2nd*")`:       {Test: "ended", Name: "2nd*"},
		`done("a[*]")`:        {Test: "done", Name: "a", Paired: true},
		"post_err(7[*])":      {Test: "post_err", ID: "7", Paired: true},
		"exit(7, 3)":          {Test: "exit", ID: "7", Comparison: "==", Number: 3},
		"numdone(7, >= 5)":    {Test: "numdone", ID: "7", Comparison: ">=", Number: 5},
		"numrun(7,*)":         {Test: "numrun", ID: "7"},
		`external(7, "a, b")`: {Test: "external", ID: "7"},
		"done($ID)":           {},
		"done(7, 3)":          {},
		"numdone(7)":          {},
	} {
		assert.Equal(t, &want, parseDependency(text), text)
		assert.Equal(t, &want, parseDependency(writtenDependency(&want, nil)), text)
	}
}

func TestRenamedJobsMatchTheSameDependencies(t *testing.T) {
	const expression = `done("wing*") && !(exit(wing_a[3], >1) || 7)`
	rename := renamer.New(nil)
	TellAwaited(expression, rename)
	assert.Equal(t, "done(job1_*) && !(exit(job1_job2[3], >1) || done(7))", ReducedDependency(expression, rename))
	for name, want := range map[string]string{"wing_a[3]": "job1_job2[3]", "wing_b": "job1_", "tail": ""} {
		assert.Equal(t, want, RenamedJob(name, rename))
	}
}
