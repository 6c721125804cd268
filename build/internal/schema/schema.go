// Package schema reads the JSON form of Go types from their source, and writes it
// as TypeScript and as OpenAPI. The source is needed because reflection sees no constants.
package schema

import (
	"cmp"
	"errors"
	"fmt"
	"go/constant"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// shape is the JSON form of one type.
type shape struct {
	// kind is as in JSON Schema: "string", "integer", "number", "boolean", "array" or "object".
	kind string
	// name is set for a struct, and for a string type that has constants.
	name   string
	values []string
	fields []field
	// element is the shape of an array's items, or of an object's properties other than its fields.
	element *shape
	about   string
}

type field struct {
	name     string
	shape    *shape
	optional bool
}

// ownJSON describes the types that have a MarshalJSON, whose fields do not tell their form.
var ownJSON = map[string]shape{
	"Release": {
		kind:    "object",
		fields:  []field{{"host", &shape{kind: "string"}, true}, {"slots", &shape{kind: "integer"}, true}},
		element: &shape{kind: "number", about: "Other resources by name. Sizes are in MB."},
	},
}

// catalog collects the named shapes that some types lead to.
type catalog struct {
	named   map[string]*shape
	origins map[string]*types.Named
	err     error
}

func newCatalog() *catalog {
	return &catalog{named: map[string]*shape{}, origins: map[string]*types.Named{}}
}

func (c *catalog) fail(format string, args ...any) *shape {
	c.err = errors.Join(c.err, fmt.Errorf(format, args...))
	return &shape{}
}

func (c *catalog) shapeOf(t types.Type) *shape {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return c.shapeOfNamed(t)
	case *types.Pointer:
		return c.shapeOf(t.Elem())
	case *types.Slice:
		return &shape{kind: "array", element: c.shapeOf(t.Elem())}
	case *types.Map:
		return &shape{kind: "object", element: c.shapeOf(t.Elem())}
	case *types.Basic:
		switch {
		case t.Info()&types.IsString != 0:
			return &shape{kind: "string"}
		case t.Info()&types.IsBoolean != 0:
			return &shape{kind: "boolean"}
		case t.Info()&types.IsInteger != 0:
			return &shape{kind: "integer"}
		case t.Info()&types.IsFloat != 0:
			return &shape{kind: "number"}
		}
	}
	return c.fail("the JSON form of %s is not known", t)
}

func (c *catalog) shapeOfNamed(t *types.Named) *shape {
	name := strings.ToUpper(t.Obj().Name()[:1]) + t.Obj().Name()[1:]
	if origin, seen := c.origins[name]; seen {
		if !types.Identical(origin, t) {
			return c.fail("%s and %s would both be named %s", origin, t, name)
		}
		return c.named[name]
	}
	structure, isStruct := t.Underlying().(*types.Struct)
	values := constantsOf(t)
	marshals := types.NewMethodSet(types.NewPointer(t)).Lookup(nil, "MarshalJSON") != nil
	if !isStruct && !marshals && values == nil {
		return c.shapeOf(t.Underlying())
	}
	// It is listed before it is filled in, as a type may lead back to itself.
	s := &shape{}
	c.named[name] = s
	c.origins[name] = t
	own, described := ownJSON[name]
	switch {
	case marshals && !described:
		c.fail("%s has a MarshalJSON: describe its form in ownJSON", t)
	case marshals:
		*s = own
	case isStruct:
		*s = shape{kind: "object", fields: c.fieldsOf(structure)}
	default:
		*s = shape{kind: "string", values: values}
	}
	s.name = name
	return s
}

// fieldsOf follows encoding/json: an embedded struct's fields stand beside the others.
func (c *catalog) fieldsOf(structure *types.Struct) (fields []field) {
	for i := range structure.NumFields() {
		member := structure.Field(i)
		tag := reflect.StructTag(structure.Tag(i)).Get("json")
		name, options, _ := strings.Cut(tag, ",")
		embedded, isStruct := member.Type().Underlying().(*types.Struct)
		switch {
		case member.Embedded() && isStruct && tag == "":
			fields = append(fields, c.fieldsOf(embedded)...)
		case member.Exported() && tag != "-":
			optional := strings.Contains(options, "omit")
			fields = append(fields, field{cmp.Or(name, member.Name()), c.shapeOf(member.Type()), optional})
		}
	}
	return fields
}

// constantsOf lists the string constants of a type, in the order of the source.
func constantsOf(t *types.Named) (values []string) {
	if t.Obj().Pkg() == nil {
		return nil
	}
	scope := t.Obj().Pkg().Scope()
	var found []*types.Const
	for _, name := range scope.Names() {
		each, isConstant := scope.Lookup(name).(*types.Const)
		if isConstant && types.Identical(each.Type(), t) && each.Val().Kind() == constant.String {
			found = append(found, each)
		}
	}
	slices.SortFunc(found, func(a, b *types.Const) int { return cmp.Compare(a.Pos(), b.Pos()) })
	for _, each := range found {
		values = append(values, constant.StringVal(each.Val()))
	}
	return values
}
