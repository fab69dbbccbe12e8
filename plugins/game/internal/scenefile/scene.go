// Package scenefile reads scenes, and writes changed values back into their text.
package scenefile

import (
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/internal/world"
)

// Limits of a scene, and the version of its format.
const (
	Version      = 1
	MaxEntities  = 100_000 // with its prefabs
	MaxDepth     = 8       // prefabs within prefabs
	MaxAncestors = 256
)

// Scene is a checked scene file, with its prefabs expanded.
type Scene struct {
	Path      string
	Text      []byte            // as on disk
	Sources   map[string][]byte // the texts of it and all its prefabs, by path
	File      *tomlfile.File
	Resources []*Setting
	Entities  []*Entity // in the order written

	byKey map[string]*Entity
	root  *Entity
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
func (s *Scene) Root() *Entity { return s.root }

// Entity returns the entity with a key, or nil.
func (s *Scene) Entity(key string) *Entity { return s.byKey[key] }

// Sets reports whether the setting has a line for the field at a dotted path, or for the struct that holds it.
// A nil setting has no lines.
func (s *Setting) Sets(path string) bool {
	if s == nil {
		return false
	}
	for _, f := range s.Fields {
		var value any = map[string]any{f.Name: f.Value}
		for step := range strings.SplitSeq(path, ".") {
			if table, ok := value.(map[string]any); ok {
				value = table[step]
			}
		}
		if value != nil {
			return true
		}
	}
	return false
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
