package identity

import (
	"fmt"
	"syscall/js"

	"github.com/ogkernel/ogkernel/plugins"
)

// load keeps the secret with the browser's tab. So two tabs are two players, and one that is reloaded is who it was.
func load(s plugins.Settings, name, fresh string) (secret string, release func(), err error) {
	defer func() {
		if thrown := recover(); thrown != nil { // as a page that may not store does
			err = fmt.Errorf("the page has no storage: %v", thrown)
		}
	}()
	storage := js.Global().Get("Reflect").Call("get", js.Global(), "sessionStorage") // a Get could not be recovered
	key := "ogkernel/" + s.Game + "/identity/" + name
	if stored := storage.Call("getItem", key); stored.Truthy() {
		return stored.String(), nil, nil
	}
	storage.Call("setItem", key, fresh)
	return fresh, nil, nil
}
