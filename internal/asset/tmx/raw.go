package tmx

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// The raw types mirror the files. TMX and JSON mostly use the same names, so
// one type serves both; encoding/json matches untagged fields in any case. A
// pointer tells an absent value from a zero one.

// rawRoot says which kind of document a file is.
type rawRoot struct {
	Type string `xml:"-"` // in TMX, the name of the root element
}

type rawMap struct {
	rawRoot
	Class           string              `xml:"class,attr"`
	Orientation     mapdata.Orientation `xml:"orientation,attr"`
	RenderOrder     string              `xml:"renderorder,attr"`
	Width           int                 `xml:"width,attr"`
	Height          int                 `xml:"height,attr"`
	TileWidth       int                 `xml:"tilewidth,attr"`
	TileHeight      int                 `xml:"tileheight,attr"`
	Infinite        bool                `xml:"infinite,attr"`
	HexSideLength   int                 `xml:"hexsidelength,attr"`
	StaggerAxis     string              `xml:"staggeraxis,attr"`
	StaggerIndex    string              `xml:"staggerindex,attr"`
	SkewX           float32             `xml:"skewx,attr"`
	SkewY           float32             `xml:"skewy,attr"`
	BackgroundColor string              `xml:"backgroundcolor,attr"`
	ParallaxOriginX float32             `xml:"parallaxoriginx,attr"`
	ParallaxOriginY float32             `xml:"parallaxoriginy,attr"`
	rawProperties
	Tilesets []rawTileset `xml:"tileset"`
	Layers   []rawLayer   `xml:",any"`
}

// rawImage is a picture's reference: an element in TMX, four keys in JSON.
type rawImage struct {
	Element struct {
		Source string `xml:"source,attr"`
		Width  int    `xml:"width,attr"`
		Height int    `xml:"height,attr"`
		Trans  string `xml:"trans,attr"`
	} `xml:"image" json:"-"`
	Image                   string `xml:"-"`
	ImageWidth, ImageHeight int    `xml:"-"`
	TransparentColor        string `xml:"-"`
}

type rawTileset struct {
	rawRoot
	rawImage
	FirstGID        mapdata.GID `xml:"firstgid,attr"`
	Source          string      `xml:"source,attr"`
	Name            string      `xml:"name,attr"`
	TileWidth       int         `xml:"tilewidth,attr"`
	TileHeight      int         `xml:"tileheight,attr"`
	Margin          int         `xml:"margin,attr"`
	Spacing         int         `xml:"spacing,attr"`
	ObjectAlignment string      `xml:"objectalignment,attr"`
	TileRenderSize  string      `xml:"tilerendersize,attr"`
	FillMode        string      `xml:"fillmode,attr"`
	TileOffset      rawPoint    `xml:"tileoffset"`
	Grid            rawGrid     `xml:"grid"`
	Tiles           rawTiles    `xml:"tile"`

	// JSON before Tiled 1.2 has the tiles' properties here, by their ids.
	TileProperties    map[int]propertyList      `xml:"-"`
	TilePropertyTypes map[int]map[string]string `xml:"-"`
}

// rawGrid is the grid of the collision editor.
type rawGrid struct {
	Orientation mapdata.Orientation `xml:"orientation,attr"`
	Width       int                 `xml:"width,attr"`
	Height      int                 `xml:"height,attr"`
}

type rawTiles []rawTile

// UnmarshalJSON also takes the object, keyed by id, that Tiled wrote before 1.2.
func (tiles *rawTiles) UnmarshalJSON(data []byte) error {
	if !isObject(data) {
		return json.Unmarshal(data, (*[]rawTile)(tiles))
	}
	var byID map[int]rawTile
	err := json.Unmarshal(data, &byID)
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		tile := byID[id]
		tile.ID = id
		*tiles = append(*tiles, tile)
	}
	return err
}

func isObject(data []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) }

type rawTile struct {
	rawImage
	ID     int    `xml:"id,attr"`
	Type   string `xml:"type,attr"`
	Class  string `xml:"class,attr"`
	X      int    `xml:"x,attr"`
	Y      int    `xml:"y,attr"`
	Width  int    `xml:"width,attr"`
	Height int    `xml:"height,attr"`
	rawProperties
	ObjectGroup rawLayer `xml:"objectgroup"`
	Animation   []struct {
		TileID   int    `xml:"tileid,attr"`
		Duration uint32 `xml:"duration,attr"`
	} `xml:"animation>frame"`
}

type rawPoint struct {
	X float32 `xml:"x,attr"`
	Y float32 `xml:"y,attr"`
}

type rawLayer struct {
	rawImage
	Type      string   `xml:"-"`
	Name      string   `xml:"name,attr"`
	Mode      string   `xml:"mode,attr"`
	X         float32  `xml:"x,attr"`
	Y         float32  `xml:"y,attr"`
	Class     string   `xml:"class,attr"`
	Width     int      `xml:"width,attr"`
	Height    int      `xml:"height,attr"`
	Visible   *bool    `xml:"visible,attr"`
	Opacity   *float32 `xml:"opacity,attr"`
	TintColor string   `xml:"tintcolor,attr"`
	OffsetX   float32  `xml:"offsetx,attr"`
	OffsetY   float32  `xml:"offsety,attr"`
	ParallaxX *float32 `xml:"parallaxx,attr"`
	ParallaxY *float32 `xml:"parallaxy,attr"`
	RepeatX   bool     `xml:"repeatx,attr"`
	RepeatY   bool     `xml:"repeaty,attr"`
	DrawOrder string   `xml:"draworder,attr"`
	rawProperties
	Objects []rawObject `xml:"object"`
	Layers  []rawLayer  `xml:",any"`

	// JSON has the cells' keys on the layer, TMX on an element of their own.
	rawData `xml:"-"`
	TMXData rawData `xml:"data" json:"-"`

	line int
}

// UnmarshalXML takes the layer's type from its element, as JSON would spell it.
func (l *rawLayer) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	type plain rawLayer
	l.line, _ = d.InputPos()
	l.Type = start.Name.Local
	if l.Type == "layer" {
		l.Type = "tilelayer"
	}
	if _, known := layerKinds[l.Type]; !known {
		return d.Skip()
	}
	err := d.DecodeElement((*plain)(l), &start)
	l.rawData = l.TMXData
	return err
}

type rawData struct {
	rawCells
	Encoding    string     `xml:"encoding,attr"`
	Compression string     `xml:"compression,attr"`
	Chunks      []rawChunk `xml:"chunk"`
}

type rawChunk struct {
	rawCells
	X      int32 `xml:"x,attr"`
	Y      int32 `xml:"y,attr"`
	Width  int   `xml:"width,attr"`
	Height int   `xml:"height,attr"`
}

type rawCells struct {
	Data  json.RawMessage `xml:"-"` // an array, or a string of base64
	Text  string          `xml:",chardata" json:"-"`
	Tiles []struct {
		GID mapdata.GID `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

type rawObject struct {
	ID       int          `xml:"id,attr"`
	Template string       `xml:"template,attr"`
	Name     *string      `xml:"name,attr"`
	Type     string       `xml:"type,attr"`
	Class    string       `xml:"class,attr"`
	X        float32      `xml:"x,attr"`
	Y        float32      `xml:"y,attr"`
	Width    *float32     `xml:"width,attr"`
	Height   *float32     `xml:"height,attr"`
	Opacity  *float32     `xml:"opacity,attr"`
	Rotation *float32     `xml:"rotation,attr"`
	Visible  *bool        `xml:"visible,attr"`
	GID      *mapdata.GID `xml:"gid,attr"`
	Ellipse  rawMark      `xml:"ellipse"`
	Capsule  rawMark      `xml:"capsule"`
	Point    rawMark      `xml:"point"`
	Polygon  rawPoints    `xml:"polygon"`
	Polyline rawPoints    `xml:"polyline"`
	Text     *rawText     `xml:"text"`
	rawProperties
}

// rawMark is true in JSON, and an empty element in TMX.
type rawMark bool

// UnmarshalXML sets the mark.
func (m *rawMark) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*m = true
	return d.Skip()
}

type rawPoints []geom.Vec2

// UnmarshalXML reads points="x,y x,y".
func (ps *rawPoints) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		Points string `xml:"points,attr"`
	}
	if err := d.DecodeElement(&element, &start); err != nil {
		return err
	}
	for pair := range strings.FieldsSeq(element.Points) {
		var p geom.Vec2
		if _, err := fmt.Sscanf(pair, "%g,%g", &p.X, &p.Y); err != nil {
			return fmt.Errorf("point %q: %w", pair, err)
		}
		*ps = append(*ps, p)
	}
	return nil
}

type rawText struct {
	Text      string `xml:",chardata"`
	PixelSize int    `xml:"pixelsize,attr"`
	Color     string `xml:"color,attr"`
	Wrap      bool   `xml:"wrap,attr"`
	Bold      bool   `xml:"bold,attr"`
	Italic    bool   `xml:"italic,attr"`
	HAlign    string `xml:"halign,attr"`
	VAlign    string `xml:"valign,attr"`
}

type rawTemplate struct {
	rawRoot
	Tileset rawTileset `xml:"tileset"`
	Object  rawObject  `xml:"object"`
}
