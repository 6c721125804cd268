package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUserAndQueueNarrowEveryFormOfATriage(t *testing.T) {
	const log = "../../testdata/recorded/rules/s2-backlog.txt"
	t.Setenv("USER", "ana")
	for _, form := range []string{"--when", "--json", "--csv", "--replies"} {
		_, output := spanplan("", "triage", log, form)
		assert.Regexp(t, `(?s)\b597\b.*\b595\b|\b595\b.*\b597\b`, output, "the login name narrows nothing: %s", form)

		_, output = spanplan("", "triage", log, form, "--user", "bo", "--queue", "capped")
		assert.Regexp(t, `\b595\b`, output, form)
		assert.NotRegexp(t, `\b(594|597)\b`, output, form)

		status, output := spanplan("", "triage", log, form, "--user", "anna")
		assert.Zero(t, status, form)
		assert.Contains(t, output, "No job of anna is pending. 11 jobs are not shown. Did you mean ana?", form)
	}
}
