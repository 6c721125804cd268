package schema

import (
	"encoding/json"
	"go/types"
)

type object = map[string]any

// routes are the API's POST routes. Each takes an Input, and answers with a type of package result.
var routes = []struct {
	name, summary, answer string
	switches              []object
}{
	{"plan", "Place one job, or say why it pends.", "Result", []object{
		querySwitch("when", "With false, leave out the start time, which takes seconds on a large site."),
	}},
	{"forecast", "Estimate when each of several jobs would start.", "Forecast", nil},
	{"triage", "Judge every pending job, each alone.", "Triage", []object{
		querySwitch("when", "Add when each job would start, counting the others."),
	}},
	{"available", "Tell the largest jobs that a user can get in each queue, and the waits.", "Available", []object{
		querySwitch("when", "With false, leave out the waits."),
	}},
}

func querySwitch(name, description string) object {
	return object{"name": name, "in": "query", "description": description, "schema": object{"type": "boolean"}}
}

func openAPI(planner, result *types.Scope) ([]byte, error) {
	c := newCatalog()
	input := c.shapeOf(planner.Lookup("Input").Type())
	failure := &shape{kind: "object", name: "Error", fields: []field{{"error", &shape{kind: "string"}, true}}}
	c.named[failure.name] = failure

	paths := object{}
	for _, route := range routes {
		answer := c.shapeOf(result.Lookup(route.answer).Type())
		operation := object{
			"operationId": route.name,
			"summary":     route.summary,
			"requestBody": body("The texts, as pasted.", input),
			"responses": object{
				"200": body("The answer, whatever the verdict.", answer),
				"400": body("The body is not an Input.", failure),
				"403": map[string]any{"description": "serve does not answer to this Host, or to this origin."},
				"405": body("The method is not POST.", failure),
				"413": body("The body is larger than 8 MiB.", failure),
				"503": body("The server is busy, or the request was cancelled.", failure),
			},
		}
		if route.switches != nil {
			operation["parameters"] = route.switches
		}
		paths["/api/v1/"+route.name] = object{"post": operation}
	}
	if c.err != nil {
		return nil, c.err
	}
	// The API spells out a string's values at each field.
	for _, s := range c.named {
		if s.values != nil {
			s.name = ""
		}
	}
	schemas := object{}
	for name, s := range c.named {
		if s.kind == "object" {
			schemas[name] = s.definition()
		}
	}
	document, err := json.MarshalIndent(object{
		"openapi": "3.1.0",
		"info": object{
			"title":   "spanplan",
			"version": "1",
			"description": "Plans a parallel job on a snapshot of an LSF-style cluster. " +
				"Later releases may add fields and codes.",
		},
		"paths":      paths,
		"components": object{"schemas": schemas},
	}, "", "  ")
	return append(document, '\n'), err
}

func body(description string, s *shape) object {
	return object{"description": description, "content": object{"application/json": object{"schema": s.reference()}}}
}

// reference points to a named shape, and spells out anything else.
func (s *shape) reference() object {
	if s.name != "" {
		return object{"$ref": "#/components/schemas/" + s.name}
	}
	return s.definition()
}

func (s *shape) definition() object {
	schema := object{"type": s.kind}
	if s.about != "" {
		schema["description"] = s.about
	}
	if s.values != nil {
		schema["enum"] = s.values
	}
	if s.kind == "array" {
		schema["items"] = s.element.reference()
	} else if s.element != nil {
		schema["additionalProperties"] = s.element.reference()
	}
	if s.fields == nil {
		return schema
	}
	properties := object{}
	var required []string
	for _, f := range s.fields {
		properties[f.name] = f.shape.reference()
		if !f.optional {
			required = append(required, f.name)
		}
	}
	schema["properties"] = properties
	if required != nil {
		schema["required"] = required
	}
	return schema
}
