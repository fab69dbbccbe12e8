// Package scenefile reads scenes, and writes changed values back into their text.
package scenefile

import (
	"errors"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Limits of a scene, and the version of its format.
const (
	Version     = 1
	MaxEntities = 100_000 // with its prefabs
	MaxDepth    = 8       // prefabs within prefabs
)

// Scene is a checked scene file, with its prefabs expanded.
type Scene struct {
	Path      string
	Text      []byte            // as on disk
	Sources   map[string][]byte // the texts of it and all its prefabs, by path
	File      *tomlfile.File
	Resources []*Setting
	Entities  []*Entity // in the order written
}

// Entity is one entity of a scene.
type Entity struct {
	Key        string // its table's name; for a prefab's member, "instance/member"
	Prefab     string // the path of the one that it is an instance of
	Local      bool
	Parent     *Entity
	Components []*Setting
}

// Setting is the fields that a scene gives one component or resource.
type Setting struct {
	Type   *world.Type
	Fields []Field // later ones override earlier ones
	// Constant is the value that the fields make. It is not Valid if it depends on the instance, through an
	// entity, or on text or lists that the world may since have reclaimed.
	Constant world.Value
}

// Field is one line of a scene.
type Field struct {
	Name  string
	Value any                // as decoded from TOML
	Names map[string]*Entity // what the file that holds the line calls its entities
}

// Root returns the scene's only entity without a parent, or nil if there are several.
func (s *Scene) Root() (root *Entity) {
	for _, e := range s.Entities {
		if e.Parent == nil && root != nil {
			return nil
		} else if e.Parent == nil {
			root = e
		}
	}
	return root
}

// Setting returns the entity's setting of a type, or nil.
func (e *Entity) Setting(t *world.Type) *Setting { return Find(e.Components, t) }

// Find returns the setting of a type, or nil.
func Find(settings []*Setting, t *world.Type) *Setting {
	if i := slices.IndexFunc(settings, func(s *Setting) bool { return s.Type == t }); i >= 0 {
		return settings[i]
	}
	return nil
}

// Apply writes the field into a component or resource. Handle gives each entity of the scene its handle.
func (f Field) Apply(to world.Value, handle func(*Entity) world.Entity) error {
	part, err := to.At(f.Name)
	if err != nil {
		return err
	}
	return part.SetWith(f.Value, func(name string) world.Entity {
		if e := f.Names[name]; e != nil {
			return handle(e)
		}
		return 0
	})
}

// Load reads a scene and checks it against a world's types, reporting all its errors at once.
func Load(w *world.World, fsys fs.FS, path string) (*Scene, error) {
	r := reading{world: w, budget: MaxEntities, sources: map[string][]byte{}}
	r.open = func(path string) ([]byte, error) { return asset.Read(fsys, path) }
	return r.load([]string{path})
}

// Reread is [Load] from a scene's Sources.
func Reread(w *world.World, path string, sources map[string][]byte) (*Scene, error) {
	r := reading{world: w, budget: MaxEntities, sources: map[string][]byte{}}
	r.open = func(path string) ([]byte, error) {
		if text, ok := sources[path]; ok {
			return text, nil
		}
		return nil, fs.ErrNotExist
	}
	return r.load([]string{path})
}

// A reading is what a scene's loader shares with those of its prefabs.
type reading struct {
	world   *world.World
	open    func(path string) ([]byte, error)
	sources map[string][]byte
	budget  int // entities
}

type loader struct {
	*Scene
	*reading
	chain []string // the files being read, outermost first
	names map[string]*Entity
	errs  []error
}

func (r *reading) load(chain []string) (*Scene, error) {
	path := chain[len(chain)-1]
	text, err := r.open(path)
	if err != nil {
		return nil, err
	}
	file, err := tomlfile.Parse(path, text)
	if err != nil {
		return nil, err
	}
	r.sources[path] = text
	l := loader{Scene: &Scene{Path: path, Text: text, Sources: r.sources, File: file}, reading: r, chain: chain}
	l.names = map[string]*Entity{}
	l.read()
	if len(l.errs) > 0 {
		slices.SortStableFunc(l.errs, func(a, b error) int { return l.order(a) - l.order(b) })
		return nil, errors.Join(l.errs...)
	}
	return l.Scene, nil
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
		l.fail(fault.New("bad-value", "%s is not a table", path[len(path)-1]).Fix("write [%s]", Header(path)), path...)
	}
	return table
}

func (l *loader) read() {
	top, known := l.File.Values, []string{"version", "resources", "entities"}
	if _, err := l.File.TakeVersion("scene", Version); err != nil {
		l.fail(err)
		return
	}
	for _, key := range l.File.Keys(top) {
		if !slices.Contains(known, key) {
			l.fail(fault.New("unknown-key", "unknown key %s", key).Fix("%s", fault.Suggest(key, known)), key)
		}
	}
	entities := l.table(top["entities"], "entities")
	keys := l.File.Keys(entities, "entities")
	for _, key := range keys {
		if l.budget--; l.budget < 0 {
			l.fail(fault.New("too-large", "the scene has more than %d entities", MaxEntities).Fix("split it"), "entities", key)
			return
		}
		l.declare(key, l.table(entities[key], "entities", key))
	}
	for _, key := range keys {
		table, _ := entities[key].(map[string]any)
		l.entity(l.names[key], table, "entities", key)
	}
	for _, key := range keys {
		l.checkAncestry(l.names[key])
	}
	l.Resources = l.settings(nil, l.table(top["resources"], "resources"), world.RoleResource, "", "resources")
}

// declare makes an entity, with its prefab's members, so that any line of the file can name them.
func (l *loader) declare(key string, table map[string]any) {
	if key == "" || strings.HasPrefix(key, "#") || l.names[key] != nil {
		l.fail(fault.New("bad-name", "%q cannot name an entity", key).Fix("use a word that no other has"), "entities", key)
	}
	e, members := &Entity{}, []*Entity(nil)
	if prefab := l.prefab(table["prefab"], "entities", key, "prefab"); prefab != nil {
		members = prefab.Entities
		if root := prefab.Root(); root != nil {
			e = root
		}
		e.Prefab = prefab.Path
	}
	e.Key, l.names[key] = key, e
	l.Entities = append(l.Entities, e)
	for _, member := range members {
		if member == e {
			continue
		}
		if member.Key = key + "/" + member.Key; member.Parent == nil {
			member.Parent = e
		}
		l.names[member.Key] = member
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
	switch name = asset.Clean(name); {
	case value == nil || l.budget < 0 || len(l.errs) > 100:
	case !ok:
		l.fail(fault.New("bad-value", "prefab is not a path").Fix(`write prefab = "prefabs/name.toml"`), path...)
	case slices.Contains(l.chain, name) || len(l.chain) > MaxDepth:
		l.fail(fault.New("prefab-loop", "%s contains itself, or prefabs are nested more than %d deep", name, MaxDepth).
			Fix("remove this line"), path...)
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
		if e.Parent = l.names[name]; e.Parent == nil {
			l.fail(fault.New("unknown-entity", "parent %v is not in this scene", table["parent"]).
				Fix("%s", fault.Suggest(name, slices.Sorted(maps.Keys(l.names)))), append(path, "parent")...)
		}
	}
	e.Components = l.settings(e.Components, components, world.RoleComponent, "", path...)
}

func (l *loader) checkAncestry(e *Entity) {
	if e.Parent != nil && e.Parent.Local && !e.Local {
		l.fail(fault.New("parent", "shared entity %s has a local parent", e.Key).Fix("add local = true"), "entities", e.Key, "parent")
	}
	for up, depth := e.Parent, 0; up != nil; up, depth = up.Parent, depth+1 {
		if up == e || depth == 256 {
			l.fail(fault.New("parent", "%s is its own ancestor, or has more than 256", e.Key).Fix("change its parent"), "entities", e.Key, "parent")
			return
		}
	}
}

// settings reads a table of components or resources on top of those given.
func (l *loader) settings(settings []*Setting, table map[string]any, role world.Role, prefix string, path ...string) []*Setting {
	schema := world.Reflect(l.world).Schema()
	for _, key := range l.File.Keys(table, path...) {
		path := append(slices.Clip(path), key)
		t := schema.Type(prefix + key)
		if key == "og" && prefix == "" { // og.Transform without quotes is a table in a table
			settings = l.settings(settings, l.table(table[key], path...), role, "og.", path...)
			continue
		}
		if t == nil || t.Role != role {
			fix := fault.Suggest(prefix+key, schema.Names(role))
			if strings.HasPrefix(prefix+key, "og.") {
				fix = "if it is a module's, call that module's Use(g) in the game's set-up; or " + fix
			}
			l.fail(fault.New("unknown-"+string(role), "the game has no %s %s", role, prefix+key).Fix("%s", fix), path...)
			continue
		}
		s := Find(settings, t)
		if s == nil {
			s = &Setting{Type: t, Constant: world.Reflect(l.world).Draft(t)}
			settings = append(settings, s)
		}
		fields, draft := l.table(table[key], path...), s.Constant
		if !draft.Valid() {
			draft = world.Reflect(l.world).Draft(t)
		}
		for _, name := range l.File.Keys(fields, path...) {
			f := Field{name, fields[name], l.names}
			if err := f.Apply(draft, func(*Entity) world.Entity { return 1 }); err != nil {
				l.fail(err, append(path, name)...)
			}
			if field, err := t.At(name); err != nil || field.Holds(world.KindEntity, world.KindText, world.KindList) {
				s.Constant = world.Value{}
			}
			s.Fields = append(s.Fields, f)
		}
	}
	return settings
}

// Header joins keys as a TOML table's header does, quoting those that need it.
func Header(path []string) string { return toml.Key(path).String() }
