package tmx

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// readDocument decodes a file of the wanted kind, as XML or JSON according to its content.
func readDocument(fsys fs.FS, name, want string, root *rawRoot, into any) error {
	data, err := asset.ReadText(fsys, name)
	if err != nil {
		return err
	}
	if isObject(data) {
		err = asset.DecodeJSON(name, data, into)
	} else {
		root.Type, err = decodeXML(name, data, into)
	}
	if err == nil && root.Type != want && root.Type != "" {
		return fault.New("tiled-wrong-file", "this is a %s, not a %s", root.Type, want).
			At(name, 0).Fix("name a Tiled %s", want)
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
	return "", fault.New("tiled-bad-xml", "cannot read the file as TMX: %w", err).
		At(name, line).Fix("save it again from Tiled")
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
			depth++
			if depth > limit {
				err = fmt.Errorf("elements nest more than %d deep", limit)
			}
		case xml.EndElement:
			depth--
		}
	}
	line, _ = decoder.InputPos()
	return root, line, err
}
