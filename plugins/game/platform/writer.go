package platform

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/storage"
)

// backupSuffix names the copy of a store that held something which this version of the game could not read.
const backupSuffix = ".bak"

// writer takes confirmed saves to the store's file, a batch at a time. It is safe for concurrent use.
type writer struct {
	writes *storage.Writes

	mu      sync.Mutex
	folder  storage.Folder // nil if the run has no store
	name    string
	waiting map[string]*waiting // by key; one that failed waits to be tried again with the next
	backUp  bool
}

type waiting struct {
	typ      *world.Type
	value    json.RawMessage
	reported bool // that it failed
}

// failure is the data of the edit that tells the game of one.
type failure struct {
	Key   string `json:"key"`
	Error string `json:"error"`
}

// open returns what the store holds.
func (w *writer) open(folder storage.Folder, name string) (values, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.folder, w.name = folder, name
	if folder == nil {
		return values{}, nil
	}
	_, stored, err := read(folder, name)
	return stored, err
}

// keepBackup has the next write leave a copy of the file as it was.
func (w *writer) keepBackup() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.backUp = true
}

func (w *writer) add(key string, typ *world.Type, value []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.folder != nil {
		w.waiting[key] = &waiting{typ: typ, value: slices.Clone(value)}
	}
}

// flush writes what is waiting, if any of it is new or the run is ending.
func (w *writer) flush(last bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	due := false
	for _, save := range w.waiting { //og:ok the answer does not depend on the order
		due = due || last || !save.reported
	}
	if !due {
		return
	}
	refused := map[string]error{}
	err := w.folder.Update(func() ([]storage.Change, error) { return w.plan(refused) })
	w.backUp = w.backUp && err != nil
	for _, key := range slices.Sorted(maps.Keys(w.waiting)) {
		save := w.waiting[key]
		if problem := cmp.Or(refused[key], err); problem != nil && !save.reported {
			save.reported = true
			w.report(key, problem, last)
		}
		if err == nil {
			delete(w.waiting, key)
		}
	}
}

// plan merges what is waiting into the file as it is now, which another copy of the game may have changed. A key that
// does not fit is refused, and holds up no other.
func (w *writer) plan(refused map[string]error) (changes []storage.Change, err error) {
	old, stored, err := read(w.folder, w.name)
	if err != nil {
		return nil, err
	}
	var text []byte
	for _, key := range slices.Sorted(maps.Keys(w.waiting)) {
		save, next := w.waiting[key], maps.Clone(stored)
		next[key] = save.typ.MergeStored(stored[key], save.value)
		if encoded, err := encode(next); err != nil {
			refused[key] = err
		} else {
			stored, text = next, encoded
		}
	}
	if w.backUp && old != nil {
		changes = append(changes, storage.Change{Name: w.name + backupSuffix, Data: old})
	}
	if text != nil {
		changes = append(changes, storage.Change{Name: w.name, Data: text})
	}
	return changes, nil
}

func (w *writer) report(key string, cause error, last bool) {
	problem := fault.New("store-unwritten", "%s is not saved: %w", key, cause).
		Fix("make room, or check the folder's permissions")
	if fault.Code(cause) != "" {
		known := *fault.List(cause)[0]
		known.Message = key + " is not saved: " + known.Message
		problem = &known
	}
	err := problem.At(w.folder.Locate(w.name), problem.Line)
	w.writes.Fail(err)
	if !last {
		data, _ := json.Marshal(failure{key, err.Error()})
		w.writes.Post(editFailed, data)
	}
}
