package scenes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// Writer puts tunings into the texts of scene files as they are now. It changes no file itself.
type Writer struct {
	scenes   *Scenes
	tunings  *Tunings
	sections map[string]bool // the spawned sections that it has made
}

// NewWriter returns the writer of a world's scenes.
func NewWriter(s *Scenes, tunings *Tunings) *Writer { return &Writer{s, tunings, map[string]bool{}} }

// Save returns the text of each scene that is in use or was tuned, the current one first. Their sources are
// paths in the assets folder.
func (wr *Writer) Save(request inspect.SaveScene) (inspect.SavedScene, error) {
	w := wr.scenes.world
	saved := inspect.SavedScene{Tick: w.Tick(), Skipped: []string{}}
	left := slices.Clone(wr.tunings.all())
	skip := func(id asset.ID, reason string) {
		for _, t := range left {
			if t.Scene == id && (id != 0 || t.Entity == 0 || w.Alive(t.Entity)) {
				saved.Skipped = append(saved.Skipped, t.label(w)+": "+cmp.Or(reason, whyNoScene(t)))
			}
		}
	}
	var failure error
	for _, id := range wr.files() {
		file, err := wr.open(id, request.Write)
		if err != nil && id == wr.scenes.Current() {
			return saved, err
		} else if err != nil {
			failure = err
			skip(id, err.Error())
			continue
		}
		if request.Spawned && id == wr.scenes.Current() {
			written := file.writeSpawned()
			saved.Spawned = len(written)
			left = slices.DeleteFunc(left, func(t tuning) bool { return written[t.Entity] })
		}
		file.writeTunings(left)
		if section := file.SpawnedSection(); section != file.scene.Edit().SpawnedSection() {
			wr.sections[section] = true
		}
		text := inspect.SavedFile{Source: file.scene.Path, Lines: file.Lines(), Text: string(file.Text)}
		saved.Scenes = append(saved.Scenes, text)
		saved.Skipped = append(saved.Skipped, file.skipped...)
	}
	if len(saved.Scenes) == 0 {
		none := fault.New("scene-none", "the world was not made from a scene").Fix("set game.scene in the manifest")
		return saved, cmp.Or[error](failure, none)
	}
	if request.Spawned && wr.scenes.Current() == 0 {
		saved.Skipped = append(saved.Skipped, "the spawned entities: no scene is current")
	}
	skip(0, "")
	return saved, nil
}

func whyNoScene(t tuning) string {
	if t.Entity == 0 {
		return "no scene was current"
	}
	return "no scene made its entity"
}

// files lists the scenes that are in use, then those that only were when they were tuned.
func (wr *Writer) files() (ids []asset.ID) {
	seen := map[asset.ID]bool{0: true}
	add := func(id asset.ID) {
		if !seen[id] {
			seen[id] = true
			ids = append(ids, id)
		}
	}
	add(wr.scenes.Current())
	for _, in := range wr.scenes.instances() {
		add(asset.IDOf(in.scene.Path))
	}
	for _, t := range wr.tunings.all() {
		add(t.Scene)
	}
	return ids
}

func (wr *Writer) open(id asset.ID, toWrite bool) (*fileWriter, error) {
	s := wr.scenes
	path := s.world.AssetPath(uint64(id))
	if toWrite && strings.HasPrefix(path, "@") {
		return nil, fault.New("scene-unsaved", "the game generated %s, so it has no file", path).Fix("save a copy")
	}
	scene, err := scenefile.Load(s.world.World, s.assets.FS(), path)
	if err != nil {
		return nil, err
	}
	return &fileWriter{Writer: wr, Editor: scene.Edit(), scene: scene, versions: map[string]*scenefile.Scene{}}, nil
}

// fileWriter writes into the text of one scene.
type fileWriter struct {
	*Writer
	*scenefile.Editor
	scene    *scenefile.Scene
	versions map[string]*scenefile.Scene // earlier ones, by their texts
	skipped  []string
}

func (f *fileWriter) skip(what string, why any) {
	f.skipped = append(f.skipped, fmt.Sprintf("%s: %v", what, why))
}

// refer has the editor call the instance's entities by their keys in the file, and returns those keys.
func (f *fileWriter) refer(in *instance) map[world.Entity]string {
	keys := map[world.Entity]string{}
	for key, handle := range in.handles {
		if f.scene.Entity(key) != nil {
			keys[handle] = key
		}
	}
	f.Refer = func(id string) string { return keys[f.scenes.world.Find(id)] }
	return keys
}

// A change is a component or resource as the file gives it, and as its tunings would have it.
type change struct {
	scenefile.Change
	key   string
	label string
	in    *instance
	by    map[world.Text]tuning // the latest of each path
}

// writeTunings writes those that belong to the file.
func (f *fileWriter) writeTunings(tunings []tuning) {
	w := f.scenes.world
	instances := map[world.Entity]*instance{}
	changes := map[[2]world.Text]*change{}
	var order []*change
	for _, t := range tunings {
		if t.Scene != asset.IDOf(f.scene.Path) || t.Type == 0 && f.scene.Entity(t.Key.In(w)) == nil {
			continue
		}
		typ, why := f.typeOf(t)
		if typ == nil {
			f.skip(t.label(w), why)
			continue
		}
		if instances[t.Root] == nil {
			instances[t.Root] = f.scenes.instanceOf(f.scene, t.Root)
		}
		c := changes[[2]world.Text{t.Key, t.Type}]
		if c == nil {
			c = newChange(instances[t.Root], t, typ)
			changes[[2]world.Text{t.Key, t.Type}] = c
			order = append(order, c)
		}
		if err := f.tune(c, t, typ); err != nil {
			f.skip(t.label(w), err)
		}
	}
	for _, c := range order {
		f.refer(c.in)
		for _, failure := range f.Set(c.key, c.Change) {
			f.skip(world.JoinPath(c.label, failure.Path), failure.Err)
		}
	}
}

// typeOf returns the type that a tuning is for, or why the file has no place for it.
func (f *fileWriter) typeOf(t tuning) (typ *world.Type, why string) {
	key := t.Key.In(f.scenes.world)
	switch {
	case t.Type == 0:
		return nil, "it was despawned, and only you can remove it from the file"
	case t.Value == 0:
		return nil, "its value is too long"
	case key != "" && f.scene.Entity(key) == nil:
		return nil, f.scene.Path + " no longer has the entity"
	}
	return f.scenes.values.Schema().Type(t.Type.In(f.scenes.world)), "the game no longer has the type"
}

func newChange(in *instance, t tuning, typ *world.Type) *change {
	w := in.scenes.world
	key := t.Key.In(w)
	setting := settingOf(in.scene, key, typ)
	return &change{
		Change: scenefile.Change{Value: in.draft(typ, setting), Base: in.draft(typ, setting)},
		key:    key, label: world.JoinPath(t.ID.In(w), typ.Name), in: in, by: map[world.Text]tuning{},
	}
}

// settingOf returns what a scene says of an entity's component or, when key is "", of a resource. It may be nil.
func settingOf(scene *scenefile.Scene, key string, t *world.Type) *scenefile.Setting {
	if key == "" {
		return scenefile.Find(scene.Resources, t)
	}
	if e := scene.Entity(key); e != nil {
		return e.Setting(t)
	}
	return nil
}

// tune adds a tuning to a change, unless the file has been given another value there since.
func (f *fileWriter) tune(c *change, t tuning, typ *world.Type) error {
	w := f.scenes.world
	path := t.Path.In(w)
	setting := settingOf(f.scene, c.key, typ)
	wanted, err := c.in.draft(typ, setting).At(path)
	if err != nil {
		return err
	}
	if err := wanted.SetJSON([]byte(t.Value.In(w))); err != nil {
		return err
	}
	now, _ := c.in.value(typ, setting).At(path)
	then, err := c.in.value(typ, settingOf(f.versionAt(t), c.key, typ)).At(path)
	edited := err == nil && !then.Equal(now)
	switch {
	case wanted.Equal(now):
		f.tunings.bases[t.target] = base{t, f.scene.Text}
	case edited && wanted.Equal(then):
		return nil // it was written, and then edited
	case edited:
		return fmt.Errorf("the file has changed it to %.60s since it was set to %.60s", now, wanted)
	case c.key != "" && !f.InFile(c.key):
		return fmt.Errorf("it belongs to a prefab of %s, which cannot override a member", f.scene.Path)
	}
	if earlier, ok := c.by[t.Path]; ok && earlier.Value != t.Value {
		f.skip(earlier.label(w), fmt.Sprintf("%s, from the same prefab, was set later", t.ID.In(w)))
	}
	c.by[t.Path] = t
	part, err := c.Value.At(path)
	if err != nil {
		return err
	}
	part.Assign(wanted)
	if c.key == "" && !setting.Sets(path) {
		f.inherit(c, typ, path)
	}
	return nil
}

// inherit gives a change's base the value that earlier scenes leave in a part of a resource. A tuning back to the
// default needs a line, too.
func (f *fileWriter) inherit(c *change, typ *world.Type, path string) {
	inherited := f.scenes.Authored().Value(0, typ)
	if !inherited.Valid() {
		return
	}
	from, err := inherited.At(path)
	to, baseErr := c.Base.At(path)
	wanted, _ := c.Value.At(path)
	if err == nil && baseErr == nil && wanted.Equal(to) {
		to.Assign(from)
	}
}

// versionAt returns the file as it was when a tuning was made. If that is not known, as after a reload of the
// code, it is the version that the world reflects.
func (f *fileWriter) versionAt(t tuning) *scenefile.Scene {
	s := f.scenes
	known := f.tunings.bases[t.target]
	if known.tuning != t {
		return cmp.Or(s.loaded(t.Scene), f.scene)
	}
	if string(known.text) == string(f.scene.Text) {
		return f.scene
	}
	if f.versions[string(known.text)] == nil {
		texts := map[string][]byte{f.scene.Path: known.text}
		version, _ := scenefile.LoadFrom(s.world.World, s.assets.FS(), f.scene.Path, texts)
		f.versions[string(known.text)] = cmp.Or(version, s.loaded(t.Scene), f.scene)
	}
	return f.versions[string(known.text)]
}
