package game

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// The names that nearly every game uses, so that one import is enough to begin with.
type (
	// Entity is a handle to an entity; zero is none.
	Entity = world.Entity
	// Text is a string in the world.
	Text = world.Text
	// List is a growable sequence in the world.
	List[T any] = world.List[T]
	// Filter narrows a query.
	Filter = world.Filter
	// Parent is the component that makes an entity a child.
	Parent = world.Parent
	// Chunk1 is a run of a query's rows as slices.
	Chunk1[A any] = world.Chunk1[A]
	// Chunk2 is a run of a query's rows as slices.
	Chunk2[A, B any] = world.Chunk2[A, B]
	// Chunk3 is a run of a query's rows as slices.
	Chunk3[A, B, C any] = world.Chunk3[A, B, C]
	// Chunk4 is a run of a query's rows as slices.
	Chunk4[A, B, C, D any] = world.Chunk4[A, B, C, D]

	// Vec2 is a point or a direction in the plane. Y is up.
	Vec2 = geom.Vec2
	// Vec3 is a point or a direction in space.
	Vec3 = geom.Vec3
	// Rect is a rectangle in the plane.
	Rect = geom.Rect
	// Color is red, green, blue and alpha, from 0 to 1.
	Color = geom.Color

	// Transform places an entity.
	Transform = scene.Transform
	// Sprite draws a picture.
	Sprite = scene.Sprite
	// Shape draws a rectangle or an ellipse.
	Shape = scene.Shape
	// Caption draws text in the world or on the screen.
	Caption = scene.Caption
	// Tilemap draws a Tiled map.
	Tilemap = scene.Tilemap
	// Model draws a glTF file.
	Model = scene.Model
	// Mesh draws a simple solid.
	Mesh = scene.Mesh
	// Material is the surface of a mesh.
	Material = scene.Material
	// Light lights a 3D scene.
	Light = scene.Light
	// Camera shows the world.
	Camera = scene.Camera
)

// The two partitions of the world.
const (
	Shared = world.Shared // what all peers agree on
	Local  = world.Local  // this player's
)

// V2 returns a Vec2.
func V2(x, y float32) Vec2 { return Vec2{X: x, Y: y} }

// V3 returns a Vec3.
func V3(x, y, z float32) Vec3 { return Vec3{X: x, Y: y, Z: z} }

// Hex returns the opaque colour 0xRRGGBB.
func Hex(rgb uint32) Color { return geom.Hex(rgb) }

// At returns the Transform at a point of the plane.
func At(x, y float32) Transform { return scene.At(x, y) }

// At3 returns the Transform at a point in space.
func At3(x, y, z float32) Transform { return scene.At3(x, y, z) }

// Box returns a filled rectangle.
func Box(width, height float32, color Color) Shape { return scene.Box(width, height, color) }

// Circle returns a filled circle.
func Circle(radius float32, color Color) Shape { return scene.Circle(radius, color) }
