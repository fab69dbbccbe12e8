package scenedoc

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/tomledit"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// The limits of a scene that reading one must not pass, even though the game will refuse it.
const (
	maxPrefabDepth = 8
	maxAncestors   = 256
	maxEntities    = 100_000
)

const transform = "og.Transform"

// Scene is one file of a workspace, read and edited as entities and resources. It is good until the workspace is
// next changed by anything else.
type Scene struct {
	workspace *Workspace
	types     Types
	path      string
	doc       *tomledit.Document
	depth     int                  // of prefabs round it
	prefabs   map[string][]*Entity // by path
}

// Entity is one entity of a scene, with what it has from a prefab.
type Entity struct {
	ID       string `json:"id"`
	Parent   string `json:"parent,omitempty"`
	Prefab   string `json:"prefab,omitempty" doc:"The file of which it is an instance."`
	MemberOf string `json:"memberOf,omitempty" doc:"The instance whose prefab makes it. It cannot be edited here."`
	Local    bool   `json:"local,omitempty"`

	inherited map[string]any // whole, by type
	written   map[string]any
}

// Scene returns a file of the workspace as a scene of a game with some types.
func (w *Workspace) Scene(path string, types Types) (*Scene, error) {
	doc, err := w.document(path)
	return &Scene{workspace: w, types: types, path: path, doc: doc, prefabs: map[string][]*Entity{}}, err
}

// Entities lists them in the order written, each instance followed by its members.
func (s *Scene) Entities() (all []*Entity) {
	tables, _ := s.doc.Value("entities").(map[string]any)
	for _, name := range s.doc.Keys("entities") {
		if len(all) <= maxEntities {
			all = append(all, s.declare(name, tables[name])...)
		}
	}
	return all
}

// Entity returns the entity with an id, which may be "instance/member".
func (s *Scene) Entity(id string) (*Entity, error) {
	for end := len(id); end > 0; end = strings.LastIndexByte(id[:end], '/') {
		table := s.doc.Value("entities", id[:end])
		if table == nil {
			continue
		}
		for _, e := range s.declare(id[:end], table) {
			if e.ID == id {
				return e, nil
			}
		}
	}
	return nil, fault.New("unknown-entity", "%s has no entity %q", s.path, id).
		Fix("%s", fault.Suggest(id, s.doc.Keys("entities")))
}

// declare reads an entity's table, and returns the entity and then its prefab's members.
func (s *Scene) declare(name string, value any) []*Entity {
	table, _ := value.(map[string]any)
	e := &Entity{ID: name, written: byType(table)}
	e.Parent, _ = table["parent"].(string)
	e.Local, _ = table["local"].(bool)
	prefab, isInstance := table["prefab"].(string)
	if !isInstance {
		return []*Entity{e}
	}
	e.Prefab = asset.Clean(prefab)
	originals := s.entitiesOf(e.Prefab)
	root := rootOf(originals)
	rename := func(original string) string {
		if original == "" || root != nil && original == root.ID {
			return name
		}
		return name + "/" + original
	}
	all := []*Entity{e}
	for _, original := range originals {
		inherited := s.wholeOf(original)
		for typ, whole := range inherited {
			inherited[typ] = s.types.components[typ].mapEntities(whole, rename)
		}
		if original == root {
			e.inherited, e.Local = inherited, e.Local || root.Local
			continue
		}
		all = append(all, &Entity{
			ID: rename(original.ID), Parent: rename(original.Parent), Prefab: original.Prefab, MemberOf: name,
			Local: original.Local || table["local"] == true, inherited: inherited,
		})
	}
	return all
}

// byType returns the components or resources of a table, whether or not their names are in quotes.
func byType(table map[string]any) map[string]any {
	types := map[string]any{}
	for name, value := range table {
		if _, isTable := value.(map[string]any); isTable && name != "og" {
			types[name] = value
		}
	}
	ours, _ := table["og"].(map[string]any)
	for name, value := range ours {
		types["og."+name] = value
	}
	return types
}

// prefab returns another file as a scene.
func (s *Scene) prefab(path string) (*Scene, error) {
	prefab, err := s.workspace.Scene(path, s.types)
	prefab.depth, prefab.prefabs = s.depth+1, s.prefabs
	return prefab, err
}

// entitiesOf returns those of a prefab, or none if it cannot be read; the game says why.
func (s *Scene) entitiesOf(path string) []*Entity {
	entities, known := s.prefabs[path]
	if known || s.depth > maxPrefabDepth {
		return entities
	}
	s.prefabs[path] = nil // in case it contains itself
	if prefab, err := s.prefab(path); err == nil {
		s.prefabs[path] = prefab.Entities()
	}
	return s.prefabs[path]
}

// rootOf returns the only entity without a parent, or nil.
func rootOf(entities []*Entity) (root *Entity) {
	for _, e := range entities {
		if e.Parent != "" {
			continue
		}
		if root != nil {
			return nil
		}
		root = e
	}
	return root
}

// Components lists the names of the entity's components.
func (e *Entity) Components() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(e.inherited)), maps.Keys(e.written))
	slices.Sort(names)
	return append([]string{}, slices.Compact(names)...)
}

func (e *Entity) has(component string) bool {
	return e.inherited[component] != nil || e.written[component] != nil
}

// base returns what a component would be if the entity's own table gave it no fields.
func (s *Scene) base(e *Entity, component string) any {
	if inherited := e.inherited[component]; inherited != nil {
		return inherited
	}
	if f := s.types.components[component]; f != nil {
		return f.defaults()
	}
	return map[string]any{}
}

func (s *Scene) whole(e *Entity, component string) any {
	if e.written[component] == nil {
		return s.base(e, component)
	}
	return s.types.components[component].overlay(s.base(e, component), e.written[component])
}

func (s *Scene) wholeOf(e *Entity) map[string]any {
	components := map[string]any{}
	for _, name := range e.Components() {
		components[name] = s.whole(e, name)
	}
	return components
}

// Detail is every value of an entity.
type Detail struct {
	Entity
	Components map[string]any `json:"components"`
	Written    map[string]any `json:"written" doc:"What the file itself says. In an instance, these are overrides."`
	Inherited  []string       `json:"inherited" doc:"The components that its prefab gives it."`
	Space      geom.Mat4      `json:"space" doc:"From its parent's space to the world, by columns."`
}

// Detail returns every value of an entity.
func (s *Scene) Detail(id string) (Detail, error) {
	e, err := s.Entity(id)
	if err != nil {
		return Detail{}, err
	}
	return Detail{
		Entity: *e, Components: s.wholeOf(e), Written: e.written, Space: s.placement(e.Parent),
		Inherited: slices.Sorted(maps.Keys(e.inherited)),
	}, nil
}

// Resources returns those that the file sets, as an entity's components.
func (s *Scene) Resources() Detail {
	table, _ := s.doc.Value("resources").(map[string]any)
	detail := Detail{Components: map[string]any{}, Written: byType(table), Space: geom.Mat4Identity()}
	for name, written := range detail.Written {
		if f := s.types.resources[name]; f != nil {
			detail.Components[name] = f.overlay(f.defaults(), written)
		}
	}
	return detail
}

// placement returns the matrix from an entity's space to the world.
func (s *Scene) placement(id string) geom.Mat4 {
	place := geom.Mat4Identity()
	for depth := 0; id != "" && depth < maxAncestors; depth++ {
		e, err := s.Entity(id)
		if err != nil {
			break
		}
		place = s.matrix(e).Mul(place)
		id = e.Parent
	}
	return place
}

// matrix takes an entity's space to its parent's.
func (s *Scene) matrix(e *Entity) geom.Mat4 {
	whole := s.whole(e, transform)
	part := func(name string, i int) float32 { return float32(asFloat(tomledit.At(whole, name, strconv.Itoa(i)))) }
	vector := func(name string) geom.Vec3 { return geom.V3(part(name, 0), part(name, 1), part(name, 2)) }
	scale := vector("scale")
	if scale == (geom.Vec3{}) {
		scale = geom.V3(1, 1, 1)
	}
	return geom.Mat4TRS(vector("position"), geom.Quat(vector("rotation").Vec4(part("rotation", 3))), scale)
}

func asFloat(value any) float64 {
	if x, ok := value.(float64); ok {
		return x
	}
	x, _ := strconv.ParseFloat(fmt.Sprint(value), 64) // what is no number counts as 0
	return x
}

// Node is an entity in outline.
type Node struct {
	Entity
	Components []string    `json:"components"`
	Position   *[3]float32 `json:"position,omitempty" doc:"In the world, if it has a transform."`
}

// Outline lists the entities, with where they are.
func (s *Scene) Outline() []Node {
	entities := s.Entities()
	byID := make(map[string]*Entity, len(entities))
	for _, e := range entities {
		byID[e.ID] = e
	}
	nodes := make([]Node, len(entities))
	for i, e := range entities {
		nodes[i] = Node{Entity: *e, Components: e.Components()}
		if !e.has(transform) {
			continue
		}
		at := s.matrix(e).Translation()
		for up, depth := byID[e.Parent], 0; up != nil && depth < maxAncestors; up, depth = byID[up.Parent], depth+1 {
			at = s.matrix(up).Point(at)
		}
		nodes[i].Position = &[3]float32{at.X, at.Y, at.Z}
	}
	return nodes
}
