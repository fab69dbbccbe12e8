package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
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
	Class           string        `xml:"class,attr"`
	Orientation     Orientation   `xml:"orientation,attr"`
	RenderOrder     string        `xml:"renderorder,attr"`
	Width           int           `xml:"width,attr"`
	Height          int           `xml:"height,attr"`
	TileWidth       int           `xml:"tilewidth,attr"`
	TileHeight      int           `xml:"tileheight,attr"`
	Infinite        bool          `xml:"infinite,attr"`
	HexSideLength   int           `xml:"hexsidelength,attr"`
	StaggerAxis     string        `xml:"staggeraxis,attr"`
	StaggerIndex    string        `xml:"staggerindex,attr"`
	BackgroundColor string        `xml:"backgroundcolor,attr"`
	ParallaxOriginX float32       `xml:"parallaxoriginx,attr"`
	ParallaxOriginY float32       `xml:"parallaxoriginy,attr"`
	Properties      []rawProperty `xml:"properties>property"`
	Tilesets        []rawTileset  `xml:"tileset"`
	Layers          []rawLayer    `xml:",any"`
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
	FirstGID        GID           `xml:"firstgid,attr"`
	Source          string        `xml:"source,attr"`
	Name            string        `xml:"name,attr"`
	Class           string        `xml:"class,attr"`
	TileWidth       int           `xml:"tilewidth,attr"`
	TileHeight      int           `xml:"tileheight,attr"`
	Margin          int           `xml:"margin,attr"`
	Spacing         int           `xml:"spacing,attr"`
	ObjectAlignment string        `xml:"objectalignment,attr"`
	TileRenderSize  string        `xml:"tilerendersize,attr"`
	FillMode        string        `xml:"fillmode,attr"`
	TileOffset      rawPoint      `xml:"tileoffset"`
	Properties      []rawProperty `xml:"properties>property"`
	Tiles           []rawTile     `xml:"tile"`
}

type rawTile struct {
	rawImage
	ID          int           `xml:"id,attr"`
	Type        string        `xml:"type,attr"`
	Class       string        `xml:"class,attr"`
	X           int           `xml:"x,attr"`
	Y           int           `xml:"y,attr"`
	Width       int           `xml:"width,attr"`
	Height      int           `xml:"height,attr"`
	Properties  []rawProperty `xml:"properties>property"`
	ObjectGroup rawLayer      `xml:"objectgroup"`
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
	Type       string        `xml:"-"`
	ID         int           `xml:"id,attr"`
	Name       string        `xml:"name,attr"`
	Class      string        `xml:"class,attr"`
	Width      int           `xml:"width,attr"`
	Height     int           `xml:"height,attr"`
	Visible    *bool         `xml:"visible,attr"`
	Opacity    *float32      `xml:"opacity,attr"`
	TintColor  string        `xml:"tintcolor,attr"`
	OffsetX    float32       `xml:"offsetx,attr"`
	OffsetY    float32       `xml:"offsety,attr"`
	ParallaxX  *float32      `xml:"parallaxx,attr"`
	ParallaxY  *float32      `xml:"parallaxy,attr"`
	RepeatX    bool          `xml:"repeatx,attr"`
	RepeatY    bool          `xml:"repeaty,attr"`
	DrawOrder  string        `xml:"draworder,attr"`
	Properties []rawProperty `xml:"properties>property"`
	Objects    []rawObject   `xml:"object"`
	Layers     []rawLayer    `xml:",any"`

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
		GID GID `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

type rawObject struct {
	ID         int           `xml:"id,attr"`
	Template   string        `xml:"template,attr"`
	Name       *string       `xml:"name,attr"`
	Type       string        `xml:"type,attr"`
	Class      string        `xml:"class,attr"`
	X          float32       `xml:"x,attr"`
	Y          float32       `xml:"y,attr"`
	Width      *float32      `xml:"width,attr"`
	Height     *float32      `xml:"height,attr"`
	Rotation   *float32      `xml:"rotation,attr"`
	Visible    *bool         `xml:"visible,attr"`
	GID        *GID          `xml:"gid,attr"`
	Ellipse    rawMark       `xml:"ellipse"`
	Capsule    rawMark       `xml:"capsule"`
	Point      rawMark       `xml:"point"`
	Polygon    rawPoints     `xml:"polygon"`
	Polyline   rawPoints     `xml:"polyline"`
	Text       *rawText      `xml:"text"`
	Properties []rawProperty `xml:"properties>property"`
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

type rawProperty struct {
	Name    string        `xml:"name,attr"`
	Type    string        `xml:"type,attr"`
	Value   string        `xml:"value,attr"`
	Lines   string        `xml:",chardata"` // TMX keeps a string of several lines here
	Members []rawProperty `xml:"properties>property"`
}

// UnmarshalJSON brings a typed JSON value to the text that TMX would have.
func (p *rawProperty) UnmarshalJSON(data []byte) error {
	var typed struct {
		Name, Type string
		Value      any
	}
	err := json.Unmarshal(data, &typed)
	*p = jsonProperty(typed.Name, typed.Value)
	p.Type = typed.Type
	return err
}

// jsonProperty infers the type, which JSON omits for the members of a class.
func jsonProperty(name string, value any) rawProperty {
	switch value := value.(type) {
	case string:
		return rawProperty{Name: name, Value: value}
	case bool:
		return rawProperty{Name: name, Type: "bool", Value: strconv.FormatBool(value)}
	case float64:
		return rawProperty{Name: name, Type: "float", Value: strconv.FormatFloat(value, 'f', -1, 64)}
	case map[string]any:
		class := rawProperty{Name: name, Type: "class"}
		for _, member := range slices.Sorted(maps.Keys(value)) {
			class.Members = append(class.Members, jsonProperty(member, value[member]))
		}
		return class
	}
	return rawProperty{Name: name}
}

type rawTemplate struct {
	rawRoot
	Tileset rawTileset `xml:"tileset"`
	Object  rawObject  `xml:"object"`
}

// readDocument decodes a file of the wanted kind, as XML or JSON according to its content.
func readDocument(fsys fs.FS, name, want string, root *rawRoot, into any) error {
	data, err := asset.ReadText(fsys, name)
	if err != nil {
		return err
	}
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		err = asset.DecodeJSON(name, data, into)
	} else {
		root.Type, err = decodeXML(name, data, into)
	}
	if err == nil && root.Type != want && root.Type != "" {
		return fault.New("tiled-wrong-file", "this is a %s, not a %s", root.Type, want).At(name, 0).Fix("name a Tiled %s", want)
	}
	return err
}

// decodeXML also returns the name of the root element.
func decodeXML(name string, data []byte, into any) (string, error) {
	root, line, err := scanXML(data)
	if err == nil {
		decoder := xml.NewDecoder(bytes.NewReader(data))
		err = decoder.Decode(into)
		line, _ = decoder.InputPos()
	}
	if err == nil {
		return root, nil
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New(syntax.Msg)
	}
	return "", fault.New("tiled-bad-xml", "cannot read the file as TMX: %w", err).At(name, line).Fix("save it again from Tiled")
}

// scanXML finds the root element and bounds the nesting, which encoding/xml
// does not do across UnmarshalXML methods.
func scanXML(data []byte) (root string, line int, err error) {
	const limit = 4 * maxDepth
	decoder := xml.NewDecoder(bytes.NewReader(data))
	for depth := 0; err == nil && (root == "" || depth > 0); {
		var token xml.Token
		token, err = decoder.RawToken()
		switch token := token.(type) {
		case xml.StartElement:
			root = cmp.Or(root, token.Name.Local)
			if depth++; depth > limit {
				err = fmt.Errorf("elements nest more than %d deep", limit)
			}
		case xml.EndElement:
			depth--
		}
	}
	line, _ = decoder.InputPos()
	return root, line, err
}
