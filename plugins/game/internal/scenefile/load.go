package scenefile

import (
	"errors"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// maxErrors is the most errors after which a file is read on. Each may search all its names for a suggestion.
const maxErrors = 100

// Load reads a scene and checks it against a world's types, reporting all its errors at once.
func Load(w *world.World, fsys fs.FS, path string) (*Scene, error) {
	return LoadFrom(w, fsys, path, nil)
}

// LoadFrom is [Load] with the given texts, by path, in place of those files.
func LoadFrom(w *world.World, fsys fs.FS, path string, texts map[string][]byte) (*Scene, error) {
	return LoadWith(w, path, func(path string) ([]byte, error) {
		if text, given := texts[path]; given {
			return text, nil
		}
		return asset.Read(fsys, path)
	})
}

// LoadWith is [Load] with a function that gives the text of each file.
func LoadWith(w *world.World, path string, textOf func(path string) ([]byte, error)) (*Scene, error) {
	r := reading{
		world: world.Reflect(w), textOf: textOf, budget: MaxEntities,
		sources: map[string][]byte{}, parsed: map[string]*tomlfile.File{},
	}
	return r.load([]string{path})
}

// A reading is what a scene's loader shares with those of its prefabs.
type reading struct {
	world   world.Reflection
	textOf  func(path string) ([]byte, error)
	sources map[string][]byte
	parsed  map[string]*tomlfile.File
	budget  int // entities
}

// parse reads a file once, however many instances of it there are.
func (r *reading) parse(path string) (file *tomlfile.File, err error) {
	if file := r.parsed[path]; file != nil {
		return file, nil
	}
	text, err := r.textOf(path)
	if err == nil {
		file, err = tomlfile.Parse(path, text)
	}
	if err == nil {
		_, err = file.TakeVersion("scene", Version)
	}
	if err != nil {
		return nil, err
	}
	r.sources[path], r.parsed[path] = text, file
	return file, nil
}

func (r *reading) load(chain []string) (*Scene, error) {
	path := chain[len(chain)-1]
	file, err := r.parse(path)
	if err != nil {
		return nil, err
	}
	scene := &Scene{Path: path, Text: r.sources[path], Sources: r.sources, File: file, byKey: map[string]*Entity{}}
	l := loader{Scene: scene, reading: r, chain: chain}
	l.read()
	if len(l.errs) > 0 {
		slices.SortStableFunc(l.errs, func(a, b error) int { return l.order(a) - l.order(b) })
		return nil, errors.Join(l.errs...)
	}
	scene.root = onlyRoot(scene.Entities)
	return scene, nil
}

func onlyRoot(entities []*Entity) (root *Entity) {
	for _, e := range entities {
		if e.Parent != nil {
			continue
		}
		if root != nil {
			return nil
		}
		root = e
	}
	return root
}

// A loader checks one file, and fills its scene.
type loader struct {
	*Scene
	*reading
	chain []string // the files being read, outermost first
	errs  []error
}

// order sorts the file's own errors by line, and those of its prefabs after them.
func (l *loader) order(err error) int {
	if e := fault.List(err)[0]; e.File == l.Path {
		return e.Line
	}
	return math.MaxInt32
}

// fail notes faults, placing those that have no place yet at a key.
func (l *loader) fail(err error, path ...string) {
	for _, e := range fault.List(err) {
		if e.File == "" {
			if !strings.HasPrefix(e.Code, "scene-") {
				e.Code = "scene-" + e.Code
			}
			e = l.File.Locate(e, path...)
		}
		l.errs = append(l.errs, e)
	}
}

func (l *loader) table(value any, path ...string) map[string]any {
	table, ok := value.(map[string]any)
	if !ok && value != nil {
		l.fail(fault.New("bad-value", "%s is not a table", path[len(path)-1]).Fix("write [%s]", header(path)), path...)
	}
	return table
}

func (l *loader) read() {
	top, known := l.File.Values, []string{"version", "resources", "entities"}
	for _, key := range l.File.Keys(top) {
		if !slices.Contains(known, key) {
			l.fail(fault.New("unknown-key", "unknown key %s", key).Fix("%s", fault.Suggest(key, known)), key)
		}
	}
	entities := l.table(top["entities"], "entities")
	keys := l.File.Keys(entities, "entities")
	for _, key := range keys {
		l.budget--
		if l.budget < 0 {
			tooLarge := fault.New("too-large", "the scene has more than %d entities", MaxEntities)
			l.fail(tooLarge.Fix("split it"), "entities", key)
			return
		}
		l.declare(key, l.table(entities[key], "entities", key))
	}
	for _, key := range keys {
		if len(l.errs) > maxErrors {
			return
		}
		table, _ := entities[key].(map[string]any)
		l.entity(l.byKey[key], table, "entities", key)
	}
	for _, key := range keys {
		l.checkAncestry(l.byKey[key])
	}
	l.Resources = l.settings(nil, l.table(top["resources"], "resources"), world.RoleResource, "", "resources")
}

// declare makes an entity, with its prefab's members, so that any line of the file can name them.
func (l *loader) declare(key string, table map[string]any) {
	if key == "" || strings.HasPrefix(key, "#") || l.byKey[key] != nil {
		badName := fault.New("bad-name", "%q cannot name an entity", key)
		l.fail(badName.Fix("use a word that no other has"), "entities", key)
	}
	e, members := &Entity{}, []*Entity(nil)
	if prefab := l.prefab(table["prefab"], "entities", key, "prefab"); prefab != nil {
		members = prefab.Entities
		if root := prefab.Root(); root != nil {
			e = root
		}
		e.Prefab = prefab.Path
	}
	e.Key, l.byKey[key] = key, e
	l.Entities = append(l.Entities, e)
	for _, member := range members {
		if member == e {
			continue
		}
		member.Key = key + "/" + member.Key
		if member.Parent == nil {
			member.Parent = e
		}
		l.byKey[member.Key] = member
		l.Entities = append(l.Entities, member)
	}
	if table["local"] == true {
		e.Local = true
		for _, member := range members {
			member.Local = true
		}
	}
}

func (l *loader) prefab(value any, path ...string) *Scene {
	name, ok := value.(string)
	name = asset.Clean(name)
	switch {
	case value == nil || l.budget < 0 || len(l.errs) > maxErrors:
	case !ok:
		l.fail(fault.New("bad-value", "prefab is not a path").Fix(`write prefab = "prefabs/name.toml"`), path...)
	case slices.Contains(l.chain, name) || len(l.chain) > MaxDepth:
		loop := fault.New("prefab-loop", "%s contains itself, or prefabs are nested more than %d deep", name, MaxDepth)
		l.fail(loop.Fix("remove this line"), path...)
	default:
		prefab, err := l.load(append(slices.Clip(l.chain), name))
		if err != nil {
			l.fail(errors.Join(fault.New("prefab", "prefab %s cannot be loaded", name), err), path...)
		}
		return prefab
	}
	return nil
}

func (l *loader) entity(e *Entity, table map[string]any, path ...string) {
	components := maps.Clone(table)
	for _, key := range []string{"local", "parent", "prefab"} {
		delete(components, key)
	}
	if _, ok := table["local"].(bool); !ok && table["local"] != nil {
		l.fail(fault.New("bad-value", "local is not a bool").Fix("write true or false"), append(path, "local")...)
	}
	if table["parent"] != nil {
		name, _ := table["parent"].(string)
		e.Parent = l.byKey[name]
		if e.Parent == nil {
			l.fail(fault.New("unknown-entity", "parent %v is not in this scene", table["parent"]).
				Fix("%s", fault.Suggest(name, slices.Sorted(maps.Keys(l.byKey)))), append(path, "parent")...)
		}
	}
	e.Components = l.settings(e.Components, components, world.RoleComponent, "", path...)
}

func (l *loader) checkAncestry(e *Entity) {
	if e.Parent != nil && e.Parent.Local && !e.Local {
		mixed := fault.New("parent", "shared entity %s has a local parent", e.Key)
		l.fail(mixed.Fix("add local = true"), "entities", e.Key, "parent")
	}
	for up, depth := e.Parent, 0; up != nil; up, depth = up.Parent, depth+1 {
		if up == e || depth == MaxAncestors {
			loop := fault.New("parent", "%s is its own ancestor, or has more than %d", e.Key, MaxAncestors)
			l.fail(loop.Fix("change its parent"), "entities", e.Key, "parent")
			return
		}
	}
}

// settings reads a table of components or resources on top of those given.
func (l *loader) settings(
	settings []*Setting, table map[string]any, role world.Role, prefix string, path ...string,
) []*Setting {
	schema := l.world.Schema()
	for _, key := range l.File.Keys(table, path...) {
		path := append(slices.Clip(path), key)
		t := schema.Type(prefix + key)
		if key == "og" && prefix == "" { // og.Transform without quotes is a table in a table
			settings = l.settings(settings, l.table(table[key], path...), role, "og.", path...)
			continue
		}
		if t == nil || t.Role != role || t.Hidden {
			fix := fault.Suggest(prefix+key, schema.Names(role))
			if strings.HasPrefix(prefix+key, "og.") {
				fix = "if it is a module's, call that module's Use(g) in the game's set-up; or " + fix
			}
			unknown := fault.New("unknown-"+string(role), "the game has no %s %s", role, prefix+key)
			l.fail(unknown.Fix("%s", fix), path...)
			continue
		}
		s := Find(settings, t)
		if s == nil {
			s = &Setting{Type: t, Constant: l.world.Draft(t)}
			settings = append(settings, s)
		}
		l.fields(s, l.table(table[key], path...), path...)
	}
	return settings
}

// fields checks the lines of a table, and adds them to a setting.
func (l *loader) fields(s *Setting, table map[string]any, path ...string) {
	draft := s.Constant
	if !draft.Valid() {
		draft = l.world.Draft(s.Type)
	}
	for _, name := range l.File.Keys(table, path...) {
		f := Field{name, table[name], l.byKey}
		if err := f.Apply(draft, func(*Entity) world.Entity { return 1 }); err != nil {
			l.fail(err, append(path, name)...)
		}
		if field, err := s.Type.At(name); err != nil || field.Holds(world.KindEntity, world.KindText, world.KindList) {
			s.Constant = world.Value{}
		}
		s.Fields = append(s.Fields, f)
	}
}
