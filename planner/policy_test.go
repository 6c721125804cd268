package planner_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

const schemaFile = "../content/policy.schema.json"

func TestPolicyOfVersion1StillOpens(t *testing.T) {
	r := planner.Plan(planner.Input{
		Job:    "bsub -app mpi -n 16,128",
		Hosts:  "host maxslots slots\nn0[1-9] 32 32",
		User:   "u1",
		Policy: readFile(t, "testdata/formats/policy-v1.yaml"),
	})
	assert.Equal(t, 80, r.Tasks, r.Summary)
	assert.Equal(t, "day", r.Request.Queue)
	assert.Equal(t, "physics/lattice", r.Request.Project)
	assert.Equal(t, "GB", r.Request.Settings["unit"])
}

func TestSchemaAcceptsWhatThePlannerDoes(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	require.NoError(t, err)
	_, inManual, _ := strings.Cut(readFile(t, "../content/policy.md"), "```yaml\n")
	inManual, _, _ = strings.Cut(inManual, "```")
	require.NotEqual(t, result.Invalid, planner.Plan(planner.Input{Job: "bsub", Policy: inManual}).Verdict)
	policies := []string{inManual, readFile(t, "testdata/formats/policy-v1.yaml")}
	for _, c := range readCases(t) {
		// What LSF prints, and its own configuration, start with a capital or a directive.
		isYAML := c.Policy != "" && c.Policy[0] >= 'a' && !strings.Contains(c.Policy, "QUEUE:")
		if isYAML && c.PolicyFile == "" && planner.Plan(c.Input).Verdict != result.Invalid {
			policies = append(policies, c.Policy)
		}
	}
	validate := func(policy string) error {
		var document any
		require.NoError(t, yaml.Unmarshal([]byte(policy), &document))
		return schema.Validate(document)
	}
	for _, policy := range policies {
		assert.NoError(t, validate(policy), policy)
	}
	for _, policy := range []string{"queus: []", "queues: [{name: q, run_limit: 48}]", "projects: [{share: {slots: 1}}]"} {
		assert.Error(t, validate(policy), policy)
		assert.Equal(t, result.Invalid, planner.Plan(planner.Input{Job: "bsub", Policy: policy}).Verdict, policy)
	}
}

// The planner lists the keys that it takes when it meets one that it does not.
func TestSchemaHasEveryKey(t *testing.T) {
	type node struct {
		Properties map[string]node
		Items      *node
	}
	var schema node
	text := readFile(t, schemaFile)
	require.NoError(t, json.Unmarshal([]byte(text), &schema))
	top := schema.Properties
	for frame, described := range map[string]node{
		"%s":                 schema,
		"queues: [%s]":       *top["queues"].Items,
		"applications: [%s]": *top["applications"].Items,
		"projects: [%s]":     *top["projects"].Items,
		"grants: [%s]":       *top["grants"].Items,
		"limits: [%s]":       *top["limits"].Items,
		"fairshare: %s":      top["fairshare"],
	} {
		r := planner.Plan(planner.Input{Job: "bsub", Policy: fmt.Sprintf(frame, "{zzzzzzzzzzzz: 1}")})
		_, listed, _ := strings.Cut(r.Diagnostics[0].Message, "It takes ")
		listed = strings.TrimSuffix(listed, ".")
		listed = strings.Replace(listed, " and ", ", ", 1)
		inSchema := slices.Sorted(maps.Keys(described.Properties))
		assert.Equal(t, inSchema, strings.Split(listed, ", "), frame)
	}
	for _, setting := range planner.Settings() {
		assert.Contains(t, top["settings"].Properties, setting.Name)
	}
}
