package ldtk

import "encoding/json"

// The raw types mirror the files. Keys that begin with two underscores are the editor's help to readers.

type rawProject struct {
	JSONVersion     string
	DefaultGridSize int
	BgColor         string
	Defs            struct {
		Layers   []rawLayerDef
		Tilesets []rawTileset
		Entities []rawEntityDef
	}
	rawWorld            // the only one, unless
	Worlds   []rawWorld // the project has several
}

type rawWorld struct {
	Identifier  string
	WorldLayout string
	Levels      []*rawLevel
}

type rawLayerDef struct {
	UID                              int
	Identifier                       string
	Type                             string `json:"__type"`
	GridSize                         int
	ParallaxFactorX, ParallaxFactorY float32
	TilePivotX, TilePivotY           float32
	AutoSourceLayerDefUID            *int
	IntGridValues                    []rawValue
	IntGridValuesGroups              []struct {
		UID        int
		Identifier string
	}
}

// rawValue is one of the values that an int grid's cells may have.
type rawValue struct {
	Value      int
	Identifier string
	Color      string
	GroupUID   int
}

type rawTileset struct {
	UID          int
	Identifier   string
	RelPath      string // empty for the editor's own icons
	PxWid, PxHei int
	TileGridSize uint16
	EnumTags     []struct {
		EnumValueID string
		TileIDs     []int
	}
	CustomData []struct {
		TileID int
		Data   string
	}
}

type rawEntityDef struct {
	UID            int
	RenderMode     string
	TileRenderMode string
}

type rawLevel struct {
	Identifier      string
	IID             string
	WorldX, WorldY  int32
	WorldDepth      int
	PxWid, PxHei    int32
	BgColor         string `json:"__bgColor"`
	BgRelPath       string
	BgPosMode       string         `json:"bgPos"`
	BgPos           *rawBackground `json:"__bgPos"`
	ExternalRelPath string
	FieldInstances  []rawField
	LayerInstances  []rawLayer // from the front to the back
}

type rawBackground struct {
	TopLeftPx, Scale [2]float32
	CropRect         [4]float32
}

type rawLayer struct {
	Identifier      string  `json:"__identifier"`
	Columns         int     `json:"__cWid"`
	Rows            int     `json:"__cHei"`
	Opacity         float32 `json:"__opacity"`
	OffsetX         int32   `json:"__pxTotalOffsetX"`
	OffsetY         int32   `json:"__pxTotalOffsetY"`
	TilesetUID      *int    `json:"__tilesetDefUid"`
	LayerDefUID     int
	Visible         *bool
	IntGridCSV      []int
	GridTiles       []rawTile
	AutoLayerTiles  []rawTile // from the back to the front
	EntityInstances []rawEntity
}

type rawTile struct {
	Px  [2]int32
	Src [2]uint16
	F   uint8 // 1 flips X, 2 flips Y
	T   int
	A   *float32
}

type rawEntity struct {
	Identifier     string     `json:"__identifier"`
	Pivot          [2]float32 `json:"__pivot"`
	Tags           []string   `json:"__tags"`
	Tile           *rawRegion `json:"__tile"`
	IID            string
	DefUID         int
	Px             [2]float32
	Width, Height  float32
	FieldInstances []rawField
}

// rawRegion is a rectangle of a tileset.
type rawRegion struct {
	TilesetUID int
	X, Y, W, H uint16
}

type rawField struct {
	Identifier string          `json:"__identifier"`
	Type       string          `json:"__type"`
	Value      json.RawMessage `json:"__value"`
}
