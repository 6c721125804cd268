package job

import "fmt"

// Dependency is the expression of -w: an operator with its operands, or else a test on some jobs.
type Dependency struct {
	// Operator is "&&", "||", "!" or "".
	Operator string
	Operands []*Dependency

	// Test is the function, as in "done" (also for a bare id or name), "exit" or "numdone". It is "" for text that
	// could not be read.
	Test string
	// ID is the job tested, as in 70 or 993[3]. Without one, Name is that of the user's own jobs, as in prep or
	// prep[3]; a * at its end matches any ending.
	ID, Name string
	// Paired is set by [*], which ID or Name then lacks: each element waits for the one of its own index.
	Paired bool
	// Comparison and Number test an exit code or a count of elements, as in ">=" and 5. Comparison is "" for any exit
	// code, or for all elements.
	Comparison string
	Number     int
}

// String is equal for equal dependencies. d may be nil.
func (d *Dependency) String() string {
	if d == nil {
		return ""
	}
	return fmt.Sprint("(", d.Operator, d.Operands, d.Test, " ", d.ID, " ", d.Name,
		d.Paired, d.Comparison, d.Number, ")")
}

// Tests lists the tests of a dependency. d may be nil.
func (d *Dependency) Tests() (tests []*Dependency) {
	if d == nil {
		return nil
	}
	if d.Operator == "" {
		return []*Dependency{d}
	}
	for _, operand := range d.Operands {
		tests = append(tests, operand.Tests()...)
	}
	return tests
}

// IDs lists the jobs that a dependency tests by their ids. d may be nil.
func (d *Dependency) IDs() (ids []string) {
	for _, test := range d.Tests() {
		if test.ID != "" {
			ids = append(ids, test.ID)
		}
	}
	return ids
}
