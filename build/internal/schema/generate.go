package schema

import (
	"errors"
	"go/ast"
	"go/constant"
	"go/types"

	"golang.org/x/tools/go/packages"
)

// Generate gives the files that are made from the Go types, by their paths from the project's root.
func Generate(root string) (map[string][]byte, error) {
	config := &packages.Config{Dir: root, Mode: packages.LoadSyntax}
	loaded, err := packages.Load(config, "./planner", "./planner/result", "./planner/bridge")
	if err != nil {
		return nil, err
	}
	if packages.PrintErrors(loaded) > 0 {
		return nil, errors.New("the planner does not compile")
	}
	byName := map[string]*packages.Package{}
	for _, each := range loaded {
		byName[each.Name] = each
	}
	script, err := typeScript(root, methodsOf(byName["bridge"]))
	if err != nil {
		return nil, err
	}
	api, err := openAPI(byName["planner"].Types.Scope(), byName["result"].Types.Scope())
	if err != nil {
		return nil, err
	}
	return map[string][]byte{"site/src/generated.ts": script, "planner/httpapi/openapi.json": api}, nil
}

// method is one call that the page can make.
type method struct {
	name              string
	arguments, answer types.Type
}

// methodsOf reads the bridge's table, whose entries read "plan": withJSON((*session).plan).
func methodsOf(bridge *packages.Package) (methods []method) {
	info := bridge.TypesInfo
	for _, variable := range info.InitOrder {
		if variable.Lhs[0].Name() != "methods" {
			continue
		}
		for _, element := range variable.Rhs.(*ast.CompositeLit).Elts {
			entry := element.(*ast.KeyValueExpr)
			function := entry.Value.(*ast.CallExpr).Args[0]
			signature := info.TypeOf(function).(*types.Signature)
			methods = append(methods, method{
				name:      constant.StringVal(info.Types[entry.Key].Value),
				arguments: signature.Params().At(1).Type(),
				answer:    signature.Results().At(0).Type(),
			})
		}
	}
	return methods
}
