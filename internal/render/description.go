package render

// Description is a frame as data. Its JSON is what the probe's describe answers.
type Description struct {
	Tick     uint64            `json:"tick"`
	Surface  DescribedSurface  `json:"surface"`
	Pass     ScreenSize        `json:"pass"` // the grid of samples that it was made from
	Camera   DescribedCamera   `json:"camera"`
	Entities []DescribedEntity `json:"entities"` // that the main camera shows, nearest first
	Views    []DescribedView   `json:"views"`
	UI       []DescribedUI     `json:"ui"` // in drawing order

	Lights     []DescribedLight     `json:"lights,omitempty"`
	Transition *DescribedTransition `json:"transition,omitempty"`
}

// DescribedLight is a 2D light that reaches into view.
type DescribedLight struct {
	ID      string      `json:"id"`
	Point   ScreenPoint `json:"point"`
	Radius  float64     `json:"radius"` // in pixels
	Shadows bool        `json:"shadows"`
}

// DescribedTransition is a transition that is running.
type DescribedTransition struct {
	Kind  string  `json:"kind"`  // "fade", "wipe", "iris" or "shader"
	Cover float64 `json:"cover"` // from 0 to 1
}

// DescribedSurface is the size of the play surface.
type DescribedSurface struct {
	Width  int     `json:"width"`
	Height int     `json:"height"`
	DPR    float64 `json:"dpr"` // always 1: a description does not depend on the display
}

// ScreenSize is a size in pixels or samples.
type ScreenSize struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// ScreenBox is a rectangle, in pixels from the top left.
type ScreenBox struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// ScreenPoint is a point, in pixels from the top left.
type ScreenPoint struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// DescribedCamera is a camera as it is drawn from, shake included.
type DescribedCamera struct {
	Position   [3]float64 `json:"position"`
	Target     [3]float64 `json:"target"` // one unit ahead
	Up         [3]float64 `json:"up"`
	Projection string     `json:"projection"` // "perspective" or "orthographic"
	Fov        *float64   `json:"fov"`        // degrees; nil unless perspective
	Height     *float64   `json:"height"`     // world units; nil unless orthographic
	Near       float64    `json:"near"`
	Far        float64    `json:"far"`
}

// DescribedEntity is an entity of which something shows.
type DescribedEntity struct {
	ID        string      `json:"id"`
	Name      *string     `json:"name"`
	Order     int         `json:"order"`     // 0 is in front
	Archetype []string    `json:"archetype"` // the names of its components
	Labels    []string    `json:"labels"`    // what draws it: "sprite", "shape", "text", "tilemap"...
	Box       ScreenBox   `json:"box"`       // round what shows
	Drawn     ScreenBox   `json:"drawn"`     // round what would show with nothing in front
	Point     ScreenPoint `json:"point"`     // where Pick finds it, near the middle of Box
	Depth     float64     `json:"depth"`     // of its nearest visible point, along the view
	Coverage  float64     `json:"coverage"`  // the share of the surface that shows it
	Occlusion float64     `json:"occlusion"` // the share of it that other entities or the UI hide
	Views     []string    `json:"views"`     // the ids of the secondary views that show it too
}

// DescribedView is what a secondary camera or a mirror shows.
type DescribedView struct {
	ID       string            `json:"id"`
	Name     *string           `json:"name"`
	Kind     string            `json:"kind"`               // "camera" or "mirror"
	Size     ScreenSize        `json:"size"`               // of its picture, in whose pixels its boxes are
	Viewport *ScreenBox        `json:"viewport,omitempty"` // where that is on the surface, in a split screen
	Entities []DescribedEntity `json:"entities"`
}

// DescribedUI is one element of the UI.
type DescribedUI struct {
	ID     string    `json:"id"`
	Parent string    `json:"parent"`
	Kind   string    `json:"kind"`
	Role   string    `json:"role"`
	Text   string    `json:"text"`
	Value  string    `json:"value"`
	States []string  `json:"states"`
	Opaque bool      `json:"opaque"` // it hides the entities under its whole box
	Box    ScreenBox `json:"box"`
}

// PickResult is what shows at a pixel.
type PickResult struct {
	Entity string    `json:"entity"`
	World  []float64 `json:"world"`  // x and y, and z unless the picture is 2D
	Source *string   `json:"source"` // the path of the asset drawn, if there is one
}
