package browser

import (
	"io/fs"
	"syscall/js"
)

// The browser's storage is bytes by key, which all the games of a site share. Where it is denied, the page says
// so to the player, and keeps the values until it is closed.

func storage(method string, args ...any) (js.Value, error) {
	return Await(Page.Get("storage").Call(method, args...))
}

// Read returns what is stored under a key, or [fs.ErrNotExist].
func Read(key string) ([]byte, error) {
	value, err := storage("read", key)
	switch {
	case err != nil:
		return nil, err
	case value.IsUndefined():
		return nil, fs.ErrNotExist
	}
	return Bytes(value), nil
}

// Keys lists the stored keys that have a prefix, in order.
func Keys(prefix string) (keys []string, err error) {
	list, err := storage("keys", prefix)
	if err != nil {
		return nil, err
	}
	err = Decode(list, &keys)
	return keys, err
}

// Write stores all of some values, or none. A nil value deletes its key.
func Write(values map[string][]byte) error {
	changes := js.Global().Get("Map").New()
	for key, data := range values { //og:ok a transaction has no order
		if data == nil {
			changes.Call("set", key, nil)
		} else {
			changes.Call("set", key, Array(data))
		}
	}
	_, err := storage("write", changes)
	return err
}

// Lock waits until no other goroutine or tab holds a name.
func Lock(name string) (unlock func(), err error) {
	release, err := storage("lock", name)
	return func() { release.Invoke() }, err
}
