package platform

import (
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/savefile"
	"github.com/ogkernel/ogkernel/plugins/game/internal/storage"
)

// memory is a folder that stands in for the disk, as a browser's would.
type memory map[string][]byte

func (m memory) Locate(name string) string { return name }
func (m memory) List() ([]string, error)   { return slices.Sorted(maps.Keys(m)), nil }

func (m memory) Read(name string) ([]byte, error) {
	if m[name] == nil {
		return nil, fs.ErrNotExist
	}
	return m[name], nil
}

func (m memory) Update(plan func() ([]storage.Change, error)) error {
	changes, err := plan()
	for _, change := range changes {
		m[change.Name] = change.Data
	}
	return err
}

// version is one version of a game, whose only type has a shape.
type version struct {
	t     *rapid.T
	world world.Driver
	typ   *world.Type
}

func (v version) must(err error) {
	if err != nil {
		v.t.Helper()
		v.t.Fatal(err)
	}
}

func newVersion(t *rapid.T, s *shape) version {
	name := reflect.StructField{Name: "_", PkgPath: "main", Type: reflect.TypeFor[struct{}](), Tag: `og:"name=Data"`}
	v := version{t: t, world: world.New()}
	v.typ = world.Reflect(v.world).Register(s.goType(name), world.Local)
	v.must(v.world.Format(make([]byte, 256<<10)))
	return v
}

func (v version) value() world.Value { return world.Reflect(v.world).Resource(v.typ) }

func (v version) open(folder memory) (*writer, values) {
	w := &writer{writes: &storage.Writes{Warn: v.must}, waiting: map[string]*waiting{}}
	stored, err := w.open(folder, "store.json")
	v.must(err)
	return w, stored
}

func (v version) store(folder memory) {
	w, _ := v.open(folder)
	w.add("data", v.typ, v.value().AppendStored(nil))
	w.flush(true)
}

func (v version) fromStore(folder memory) (losses []string) {
	_, stored := v.open(folder)
	losses, err := v.value().SetStored("data", stored["data"])
	v.must(err)
	return losses
}

func (v version) expect(what string, want sample, exact bool) {
	if where := mismatch(v.value(), want, exact); where != "" {
		v.t.Fatalf("%s: %s", what, where)
	}
}

func TestRandomValuesOfRandomTypesSurviveAChangeOfType(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := &inventor{T: t}
		old := r.structure(4)
		value := r.sample(old)
		next, migrate := r.changeMembers(old)

		first, folder := newVersion(t, old), memory{}
		first.must(fill(first.value(), value))
		first.store(folder)
		again := newVersion(t, old)
		if losses := again.fromStore(folder); losses != nil {
			t.Fatalf("the same type lost %q", losses)
		}
		again.expect("from the store", value, true)

		sequel := newVersion(t, next)
		sequel.fromStore(folder)
		sequel.expect("from the store, after the change", migrate(value), false)
		sequel.store(folder)
		sequel = newVersion(t, next)
		sequel.fromStore(folder)
		sequel.expect("from the store that the new version wrote", migrate(value), false)

		snapshot, err := first.world.SnapshotSaved()
		first.must(err)
		file, err := savefile.Encode(&savefile.Save{Snapshot: snapshot})
		first.must(err)
		save, err := savefile.Decode(file, 1<<20)
		first.must(err)
		sequel = newVersion(t, next)
		_, err = sequel.world.LoadSaved(save.Snapshot)
		first.must(err)
		sequel.expect("from a saved world, after the change", migrate(value), true)
	})
}
