package storage

import (
	"net/url"
	"path"
	"strings"

	"github.com/ogkernel/ogkernel/internal/browser"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// userFolder returns one of the folders in which a live run keeps a game's saves and settings.
func userFolder(game, folder, _ string) (Folder, error) {
	if !browser.HasPage() {
		return nil, fault.New("store-unplaced", "there is nowhere to keep saves").Fix("name a file with run.store")
	}
	return database(path.Join(url.QueryEscape(game), folder) + "/"), nil
}

// database is the keys of the browser's storage that have a prefix. An update is one transaction.
type database string

func (d database) Locate(name string) string { return "the browser's storage: " + string(d) + name }

func (d database) Read(name string) ([]byte, error) { return browser.Read(string(d) + name) }

func (d database) List() (names []string, err error) {
	keys, err := browser.Keys(string(d))
	for _, key := range keys {
		if name := strings.TrimPrefix(key, string(d)); !strings.Contains(name, "/") {
			names = append(names, name)
		}
	}
	return names, err
}

func (d database) Update(plan func() ([]Change, error)) error {
	unlock, err := browser.Lock(string(d))
	if err != nil {
		return err
	}
	defer unlock()
	changes, err := plan()
	if err != nil {
		return err
	}
	values := map[string][]byte{}
	for _, change := range changes {
		key := string(d) + change.Name
		values[key] = nil
		if !change.Delete {
			values[key] = append([]byte{}, change.Data...)
		}
	}
	return browser.Write(values)
}
