//go:build js && wasm

// Command browser is the planner for the playground. It sets one function on the
// global object, spanplanCall(method, json, bulk), which gives {json} or {error}.
package main

import "syscall/js"

func main() {
	s := &session{progress: func(started, jobs int) {
		if listener := js.Global().Get("spanplanProgress"); listener.Type() == js.TypeFunction {
			listener.Invoke(started, jobs)
		}
	}}
	js.Global().Set("spanplanCall", js.FuncOf(func(_ js.Value, args []js.Value) any {
		encoded, err := s.call(args[0].String(), args[1].String(), args[2].String())
		if err != nil {
			return map[string]any{"error": err.Error()}
		}
		return map[string]any{"json": encoded}
	}))
	select {}
}
