package planner_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
)

func TestParseInput(t *testing.T) {
	in, err := planner.ParseInput([]byte("\uFEFF" + `{"job": "", "hosts": "4", "settings": {"unit": "GB"}}`))
	require.NoError(t, err)
	assert.Equal(t, planner.Input{Hosts: "4", Settings: map[string]string{"unit": "GB"}}, in)
}

func TestParseInputNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		`["bsub"]`:                 "it must be a JSON object",
		`{"job": "", "hosts": 4}`:  "hosts has a value of the wrong type",
		`{"job": "", "host": "4"}`: `unknown field "host"; the fields are`,
		`{"hosts": "4"}`:           `the field "job" is missing`,
		"{\n'job': ''}":            "line 2: ",
		`{"job": "`:                "empty or cut short",
		`{"job": ""} {}`:           "more follows",
	} {
		_, err := planner.ParseInput([]byte(text))
		assert.ErrorContains(t, err, want, text)
	}
}
