// Package asset names, reads and caches a game's files.
//
// A component refers to a file by a typed id, such as [Image], which is made
// from the file's path and so is the same in every process and every run. Each
// process keeps a [Store] that maps ids back to paths and holds what its
// [Loader] values have decoded. Paths use forward slashes, start at the assets
// folder, and never leave it.
package asset

import "github.com/zeebo/xxh3"

// ID stands for a path. Zero means no asset.
type ID uint64

// IDOf is the id of a path, however that is spelt: see [Clean].
func IDOf(path string) ID {
	if path == "" {
		return 0
	}
	return ID(max(xxh3.HashString(Clean(path)), 1))
}

// Ref is any id, typed or not. Schemas know a field for an asset by this
// method, and scenes and dumps then spell it as a path.
type Ref interface {
	~uint64
	AssetKind() string
}

// The typed ids: a sound cannot be put where a picture belongs.
type (
	// Image is a PNG or JPEG file, or a picture that a plugin published.
	Image ID
	// Font is a TTF or OTF file.
	Font ID
	// Map is a Tiled map.
	Map ID
	// Model is a glTF file.
	Model ID
	// Sound is an audio file.
	Sound ID
	// Flipbook is an Aseprite JSON export, or a TOML description of a grid.
	Flipbook ID
	// Emitter is a TOML description of particles.
	Emitter ID
	// Timeline is a TOML file of tracks.
	Timeline ID
)

// AssetKind implements [Ref].
func (ID) AssetKind() string { return "file" }

// AssetKind implements [Ref].
func (Image) AssetKind() string { return "image" }

// AssetKind implements [Ref].
func (Font) AssetKind() string { return "font" }

// AssetKind implements [Ref].
func (Map) AssetKind() string { return "map" }

// AssetKind implements [Ref].
func (Model) AssetKind() string { return "model" }

// AssetKind implements [Ref].
func (Sound) AssetKind() string { return "sound" }

// AssetKind implements [Ref].
func (Flipbook) AssetKind() string { return "flipbook" }

// AssetKind implements [Ref].
func (Emitter) AssetKind() string { return "emitter" }

// AssetKind implements [Ref].
func (Timeline) AssetKind() string { return "timeline" }
