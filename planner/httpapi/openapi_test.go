package httpapi_test

import (
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/result"
)

var update = flag.Bool("update", false, "rewrite openapi.json from the Go types")

type object = map[string]any

// schemas describes Go types as JSON Schema, each struct once.
type schemas object

func (all schemas) of(t reflect.Type) object {
	switch t.Kind() {
	case reflect.Pointer:
		return all.of(t.Elem())
	case reflect.Slice:
		return object{"type": "array", "items": all.of(t.Elem())}
	case reflect.Map:
		return object{"type": "object", "additionalProperties": all.of(t.Elem())}
	case reflect.Struct:
		all[t.Name()] = all.ofStruct(t)
		return object{"$ref": "#/components/schemas/" + t.Name()}
	}
	schema := object{"type": map[reflect.Kind]string{reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer", reflect.Int64: "integer", reflect.Float64: "number"}[t.Kind()]}
	if values, ok := map[string]any{
		"Verdict":  []result.Verdict{result.Fits, result.Pends, result.Rejected, result.Accepted, result.Invalid},
		"Outlook":  []result.Outlook{result.Waits, result.ClosedHosts, result.Never, result.Unknown},
		"Severity": []result.Severity{result.Error, result.Warning, result.Note},
	}[t.Name()]; ok {
		schema["enum"] = values
	}
	return schema
}

func (all schemas) ofStruct(t reflect.Type) object {
	properties, required := object{}, []string{}
	schema := object{"type": "object", "properties": properties}
	if t == reflect.TypeFor[result.Release]() {
		properties["host"], properties["slots"] = object{"type": "string"}, object{"type": "integer"}
		schema["additionalProperties"] = object{"type": "number", "description": "Other resources by name. Sizes are in MB."}
		return schema
	}
	for _, field := range reflect.VisibleFields(t) {
		if name, options, _ := strings.Cut(field.Tag.Get("json"), ","); !field.Anonymous {
			if properties[name] = all.of(field.Type); options == "" {
				required = append(required, name)
			}
		}
	}
	schema["required"] = required
	return schema
}

func TestOpenAPIFollowsTheTypes(t *testing.T) {
	all := schemas{"Error": object{"type": "object", "properties": object{"error": object{"type": "string"}}}}
	body := func(description string, schema object) object {
		return object{"description": description, "content": object{"application/json": object{"schema": schema}}}
	}
	route := func(id, summary string, answer reflect.Type) object {
		failure := object{"$ref": "#/components/schemas/Error"}
		return object{"post": object{"operationId": id, "summary": summary, "requestBody": body("The texts, as pasted.", all.of(reflect.TypeFor[planner.Input]())), "responses": object{
			"200": body("The answer, whatever the verdict.", all.of(answer)),
			"400": body("The body is not an Input.", failure),
			"405": body("The method is not POST.", failure),
			"413": body("The body is larger than 8 MiB.", failure),
		}}}
	}
	want, err := json.MarshalIndent(object{
		"openapi": "3.1.0",
		"info":    object{"title": "spanplan", "version": "1", "description": "Plans a parallel job on a snapshot of an LSF-style cluster. Later releases may add fields and codes."},
		"paths": object{
			"/api/v1/plan":     route("plan", "Place one job, or say why it pends.", reflect.TypeFor[result.Result]()),
			"/api/v1/forecast": route("forecast", "Estimate when each of several jobs would start.", reflect.TypeFor[result.Forecast]()),
		},
		"components": object{"schemas": all},
	}, "", "  ")
	require.NoError(t, err)
	if *update {
		require.NoError(t, os.WriteFile("openapi.json", append(want, '\n'), 0o644))
	}
	got, err := os.ReadFile("openapi.json")
	require.NoError(t, err)
	require.JSONEq(t, string(want), string(got), "run go test ./planner/httpapi -update")
}
