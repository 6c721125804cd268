package submit

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spanplan/spanplan/planner/internal/job"
)

func TestHoldsAreReadWithTheirPlaces(t *testing.T) {
	text := "bsub -H -b 23:30 -wt 5 -w 'done($A)' -U rsv1 -nnodes 3 -Is -gpu num=2 run"
	s := readOne(t, text)
	assert.Empty(t, s.Report.Errors())
	assert.Empty(t, s.NotEvaluated)
	assert.True(t, s.Held && s.Interactive)
	assert.Equal(t, []any{"23:30", "rsv1", 3, ""}, []any{s.StartTime, s.AdvanceReservation, s.Nodes, s.GPU[0].Per})
	for option, want := range map[string]string{"-H": "-H", "-b": "23:30", "-w": "done($A)", "-U": "rsv1", "-nnodes": "3", "-I": "-Is"} {
		assert.Equal(t, want, text[s.At[option].Start:s.At[option].End])
	}
	assert.True(t, readOne(t, "qsub -h run").Held)
	assert.True(t, readOne(t, "#BSUB -n 2\nbsub -H < job").Held)
}

func TestHoldsCanBeSetAndDropped(t *testing.T) {
	var set, drop []job.Change
	for _, pair := range [][2]string{{"-H", "y"}, {"-b", "1:00"}, {"-w", "done(7)"}, {"-U", "r"}, {"-nnodes", "2"}, {"-M", "9"},
		{"-I", "y"}} {
		set = append(set, job.Change{Option: pair[0], Value: pair[1]})
		drop = append(drop, job.Change{Option: pair[0]})
	}
	with, _ := readOne(t, "bsub run").Rewrite(set)
	assert.Equal(t, "bsub -H -b 1:00 -w 'done(7)' -U r -nnodes 2 -M 9 -I run", with.Text)
	for text, want := range map[string]string{with.Text: "bsub run", "#BSUB -Is\n#BSUB -H -n 2\nrun": "#BSUB -n 2\nrun"} {
		without, _ := readOne(t, text).Rewrite(drop)
		assert.Equal(t, want, without.Text)
	}
	for text, want := range map[string]string{"qsub -cwd -h run": "qsub -cwd run", "#$ -h\n#$ -cwd": "#$ -cwd"} {
		without, _ := readOne(t, text).Rewrite(drop[:1])
		assert.Equal(t, want, without.Text)
	}
}

func prefixForm(d *job.Dependency) string {
	if d.Operator == "" {
		return d.Test + ":" + d.ID
	}
	var operands []string
	for _, operand := range d.Operands {
		operands = append(operands, prefixForm(operand))
	}
	return d.Operator + "(" + strings.Join(operands, " ") + ")"
}

func TestDependencies(t *testing.T) {
	for text, want := range map[string]string{
		"70":                                "done:70",
		" started( 993[3] ) ":               "started:993[3]",
		"1 || ended(2) && !exit(3)":         "||(done:1 &&(ended:2 !(exit:3)))",
		"(1||2)&&3":                         "&&(||(done:1 done:2) done:3)",
		`exit(4, >1) && done("a)*") && 5`:   "&&(exit:4 done: done:5)",
		"post_done(4) || prep":              "||(post_done:4 done:)",
		"done(1":                            ":",
		"1 &&":                              ":",
		strings.Repeat("(", 100_000) + "70": ":",
	} {
		assert.Equal(t, want, prefixForm(parseDependency(text)))
	}
}

func TestARefusalBelongsToTheSubmissionAboveIt(t *testing.T) {
	const refusal = "Queue has been closed. Job not submitted."
	submissions := everyJob(Read(Pasted{Text: "$ bsub -q a x\n" + refusal + "\n$ bsub -q b x"}, nil))
	assert.Equal(t, []string{refusal, ""}, []string{submissions[0].Refusal, submissions[1].Refusal})

	script := readOne(t, "#BSUB -q a\n$ bsub < job\n"+refusal+"\n")
	assert.Equal(t, refusal, script.Refusal)
	rewritten, _ := script.Rewrite([]job.Change{{Option: "-q", Value: "b"}})
	assert.Equal(t, "#BSUB -q b\n$ bsub < job\n", rewritten.Text)
}
