//go:build js && wasm

// Command browser is the planner for the playground. It sets one function on the
// global object, spanplanCall(method, json, bulk), which gives {json} or {error}.
// Package bridge has the methods.
package main

import (
	"syscall/js"

	"github.com/spanplan/spanplan/planner/bridge"
)

func main() {
	call := bridge.NewSession(reportProgress)
	js.Global().Set("spanplanCall", js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer, err := call(args[0].String(), args[1].String(), bulkOf(args[2]))
		if err != nil {
			return map[string]any{"error": err.Error()}
		}
		return map[string]any{"json": answer}
	}))
	select {}
}

func reportProgress(started, jobs int) {
	js.Global().Call("spanplanProgress", started, jobs)
}

// bulkOf takes a string or a Uint8Array.
func bulkOf(value js.Value) string {
	if value.Type() == js.TypeString {
		return value.String()
	}
	data := make([]byte, value.Length())
	js.CopyBytesToGo(data, value)
	return string(data)
}
