package inspect

import "encoding/json"

// WorldDump is a world's tables, systems and resources.
type WorldDump struct {
	Kind       string                     `json:"kind"` // "world"
	Tick       uint64                     `json:"tick"`
	Hash       string                     `json:"hash"`
	Entities   int                        `json:"entities"`
	Archetypes []Archetype                `json:"archetypes"`
	Systems    []System                   `json:"systems"`
	Resources  map[string]json.RawMessage `json:"resources"`
}

// Archetype counts the entities that have exactly some components.
type Archetype struct {
	Components []string `json:"components"`
	Count      int      `json:"count"`
}

// System is what a system did in the last tick.
type System struct {
	Name    string   `json:"name"`
	Matched int      `json:"matched"` // entities that its queries visited
	Reads   []string `json:"reads"`
	Writes  []string `json:"writes"`
	Ms      float64  `json:"ms"`
}

// EntityDump is every field of an entity.
type EntityDump struct {
	Kind       string                     `json:"kind"` // "entity"
	ID         string                     `json:"id"`
	Name       *string                    `json:"name"`
	Components map[string]json.RawMessage `json:"components"`
}

// UIDump is the UI tree, flattened in draw order.
type UIDump struct {
	Kind     string      `json:"kind"` // "ui"
	Tick     uint64      `json:"tick"`
	Elements []UIElement `json:"elements"`
}

// UIElement is one element of the UI, with its box in surface pixels.
type UIElement struct {
	ID       string   `json:"id"`
	Parent   string   `json:"parent"` // empty at the top
	Kind     string   `json:"kind"`
	Disabled bool     `json:"disabled"`
	Clipped  bool     `json:"clipped"` // scrolled or cut out of sight
	Text     string   `json:"text"`
	Role     string   `json:"role"`
	Name     string   `json:"name"`
	Value    string   `json:"value"`
	States   []string `json:"states"`
	Opaque   bool     `json:"opaque"`
	X        float32  `json:"x"`
	Y        float32  `json:"y"`
	Width    float32  `json:"width"`
	Height   float32  `json:"height"`
}

// UIStateNames are the states that an element can have, in the order of their bits.
var UIStateNames = [...]string{
	"disabled", "focused", "focusable", "checked", "selected", "expanded", "pressed", "busy",
	"hovered", "draggable", "dragged", "droppable",
}
