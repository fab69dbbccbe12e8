// Package inspect is what a game and the plugins that look into it agree on:
// the names of the game's calls and edits, and the JSON that they carry.
//
// An entity's id is its name, or "#index.generation" when it has none.
package inspect

import "encoding/json"

// EventPrefix starts the kind of the effect that carries a game's event, as JSON.
// The event's name follows.
const EventPrefix = "event:"

// Target names an entity.
type Target struct {
	ID string `json:"id"`
}

// Path names a value: "Resource[.field]" or "entity[.Component[.field]]". A
// field may go on into its own fields, and into a list by index.
type Path struct {
	Path string `json:"path"`
}

// Watch names the value whose changes are to be recorded: the one at a path, or else an entity's place in the world.
type Watch struct {
	Path    string `json:"path,omitempty"`
	PlaceOf string `json:"placeOf,omitempty"`
}

// Tunable is a field that may be patched, with its range.
type Tunable struct {
	Path  string          `json:"path"` // "Component.field"
	Label string          `json:"label,omitempty"`
	Min   *float64        `json:"min,omitempty"`
	Max   *float64        `json:"max,omitempty"`
	Step  *float64        `json:"step,omitempty"`
	Value json.RawMessage `json:"value,omitempty"`
}

// Query asks for a page of entities: the named ones, then the rest, each in
// storage order.
type Query struct {
	With    []string `json:"with,omitempty"`    // components that each must have
	Without []string `json:"without,omitempty"` // and must not have
	Search  string   `json:"search,omitempty"`  // part of the id or of a component's name, in any case
	Values  bool     `json:"values,omitempty"`  // whether to give the components' fields
	Offset  int      `json:"offset,omitempty" range:"0,1e9"`
	Limit   int      `json:"limit,omitempty" range:"0,1000"` // 0 means 100
}

// Page answers a Query.
type Page struct {
	Tick     uint64 `json:"tick"`
	Total    int    `json:"total"`
	Next     *int   `json:"next"` // the next page's offset; nil on the last
	Entities []Row  `json:"entities"`
}

// Row is one entity of a Page.
type Row struct {
	ID         string                     `json:"id"`
	Archetype  []string                   `json:"archetype"`
	Components map[string]json.RawMessage `json:"components,omitempty"`
}

// Schema holds a JSON Schema for everything that a game declares, by name.
type Schema struct {
	Components map[string]json.RawMessage `json:"components"`
	Resources  map[string]json.RawMessage `json:"resources"`
	Events     map[string]json.RawMessage `json:"events"`
	Actions    map[string]json.RawMessage `json:"actions"`  // of the value that sets it
	Commands   map[string]json.RawMessage `json:"commands"` // of its arguments
}

// Names is what scripts can refer to, which is cheaper to ask for than a Schema.
type Names struct {
	Events   []string `json:"events"`
	Commands []Usage  `json:"commands"`
}

// Controls is how one player works an input action.
type Controls struct {
	Name       string     `json:"name"`
	Player     int        `json:"player"`
	Dimensions int        `json:"dimensions"` // 0 for a button, 1 for an axis, 2 for a vector
	Free       bool       `json:"free"`       // its value is in pixels or world units
	Aims       bool       `json:"aims"`       // it is the point of the world under the pointer
	Keys       []BoundKey `json:"keys"`
}

// BoundKey is a key, and what it adds to an action.
type BoundKey struct {
	Code   string     `json:"code"`
	Weight [2]float32 `json:"weight"`
}

// Usage says how to write an action or a command in a script.
type Usage struct {
	Name  string `json:"name"`
	Usage string `json:"usage"`
	Doc   string `json:"doc"`
}

// Outline is a world's seed and named entities.
type Outline struct {
	Seed     uint64      `json:"seed"`
	Entities []EntityRef `json:"entities"`
}

// EntityRef is a named entity.
type EntityRef struct {
	ID    string `json:"id"`
	Label string `json:"label,omitempty"`
}

// History is how a value changed over a stretch of ticks.
type History struct {
	Path      string          `json:"path"`
	From      uint64          `json:"from"`
	To        uint64          `json:"to"`
	Initial   json.RawMessage `json:"initial"` // before the first change; null where there was no such value
	Changes   []Change        `json:"changes"`
	Truncated bool            `json:"truncated"` // From is later than asked for
}

// Change is one write that changed a value.
type Change struct {
	Tick   uint64          `json:"tick"`   // the first that shows it
	System string          `json:"system"` // or the edit, such as "og.Patch"
	Value  json.RawMessage `json:"value"`
}

// Timing is how long a system or a render pass took.
type Timing struct {
	Name string  `json:"name"`
	Ms   float64 `json:"ms"`
}

// Tier says how fair it is for a test to rely on a provider's state.
type Tier string

// The tiers.
const (
	Observable Tier = "observable" // a player could see it
	Assisted   Tier = "assisted"   // only the program knows it
)

// Provider is one piece of state that a game publishes, with its present value.
type Provider struct {
	Name  string          `json:"name"`
	Tier  Tier            `json:"tier"`
	Value json.RawMessage `json:"value"`
}

// Heap is the Go heap of the game's process.
type Heap struct {
	Live        uint64 `json:"live"`        // bytes
	Peak        uint64 `json:"peak"`        // the most bytes that the heap has spanned
	Allocations uint64 `json:"allocations"` // objects, since the start
}
