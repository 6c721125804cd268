package schema

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheGeneratedFilesAreFresh(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs Node and the packages of site/")
	}
	const root = "../../.."
	files, err := Generate(root)
	require.NoError(t, err)
	require.Len(t, files, 2)
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join(root, name))
		require.NoError(t, err)
		assert.Equal(t, string(want), string(got), "%s is stale: run make generate", name)
	}
}

// describe gives the shape of the type T in a source, in which ' stands for a backquote.
func describe(t *testing.T, source string) (*shape, *catalog) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", "package p\n"+strings.ReplaceAll(source, "'", "`"), 0)
	require.NoError(t, err)
	checked, err := (&types.Config{}).Check("p", files, []*ast.File{file}, nil)
	require.NoError(t, err)
	c := newCatalog()
	return c.shapeOf(checked.Scope().Lookup("T").Type()), c
}

func TestFieldsAndConstantsAreFollowed(t *testing.T) {
	s, c := describe(t, `
		type color string
		const ( red color = "red"; blue color = "blue"; other = "other" )
		type Place struct { Line int 'json:"line"' }
		type T struct {
			Place
			Color    color              'json:"color"'
			Children []T                'json:"children,omitempty"'
			Free     map[string]float64 'json:"free,omitzero"'
			Skipped  bool               'json:"-"'
			private  bool
		}`)
	require.NoError(t, c.err)
	assert.Equal(t, []string{"red", "blue"}, c.named["Color"].values)

	definition, err := json.Marshal(s.definition())
	require.NoError(t, err)
	assert.JSONEq(t, `{"type": "object", "required": ["line", "color"], "properties": {
		"line": {"type": "integer"},
		"color": {"$ref": "#/components/schemas/Color"},
		"children": {"type": "array", "items": {"$ref": "#/components/schemas/T"}},
		"free": {"type": "object", "additionalProperties": {"type": "number"}}}}`, string(definition))
}

func TestATypeWhoseFormIsUnclearIsRefused(t *testing.T) {
	for source, says := range map[string]string{
		"type T struct { A any }": "is not known",
		"type T struct{}; func (T) MarshalJSON() ([]byte, error) { return nil, nil }": "describe its form",
		"type T struct { A t }; type t struct{}":                                      "both be named T",
	} {
		_, c := describe(t, source)
		assert.ErrorContains(t, c.err, says)
	}
}
