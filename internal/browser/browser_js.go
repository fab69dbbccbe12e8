// Package browser is how Go reaches the page that it runs in. The page's side is the scripts that ogtool puts in
// a bundle, in plugins/cmd/ogtool/internal/web/page.
//
// What happens seldom goes through syscall/js. What happens in every frame goes through go:wasmimport functions,
// which cost a twentieth as much and allocate nothing: each package declares its own.
package browser

import (
	"encoding/json"
	"errors"
	"syscall/js"
	"unsafe"
)

// Page is the object that main.js publishes.
var Page = js.Global().Get("ogkernel")

var (
	promise    = js.Global().Get("Promise")
	uint8Array = js.Global().Get("Uint8Array")
)

// HasPage reports whether there is a page, as there is not under Node.
func HasPage() bool { return Page.Truthy() }

// Await blocks the calling goroutine until a promise settles. Any other value is its own result.
func Await(value js.Value) (js.Value, error) {
	if !value.InstanceOf(promise) {
		return value, nil
	}
	return awaitPromise(value)
}

func awaitPromise(pending js.Value) (result js.Value, err error) {
	settled := make(chan struct{})
	fulfil := js.FuncOf(func(_ js.Value, args []js.Value) any {
		result = args[0]
		close(settled)
		return nil
	})
	defer fulfil.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(js.Global().Call("String", args[0]).String())
		close(settled)
		return nil
	})
	defer reject.Release()
	pending.Call("then", fulfil, reject)
	<-settled
	return result, err
}

// Signal returns a function for a script to call, and a channel that then has a value.
func Signal() (js.Func, <-chan struct{}) {
	signalled := make(chan struct{}, 1)
	return js.FuncOf(func(js.Value, []js.Value) any {
		select {
		case signalled <- struct{}{}:
		default:
		}
		return nil
	}), signalled
}

// Decode reads a script's value as its JSON would be read.
func Decode(value js.Value, into any) error {
	return json.Unmarshal([]byte(js.Global().Get("JSON").Call("stringify", value).String()), into)
}

// Bytes copies a Uint8Array.
func Bytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// Array copies bytes into a new Uint8Array.
func Array(data []byte) js.Value {
	array := uint8Array.New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// Samples copies a Uint8Array that holds 32-bit floats.
func Samples(array js.Value) []float32 {
	samples := make([]float32, array.Length()/4)
	js.CopyBytesToGo(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(samples))), 4*len(samples)), array)
	return samples
}

// Lend returns the memory of pointer-free values as a string, which an imported function gets as an address and a
// length. It is good only for that call.
func Lend[T any](values []T) string {
	var one T
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}
