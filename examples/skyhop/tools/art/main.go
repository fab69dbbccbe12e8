// Art draws every picture of Skyhop from shapes, and lays out its levels as Tiled
// maps. Its output is committed, so run it only after changing it:
//
//	go run ./tools/art assets
//
// That overwrites whatever was changed in Tiled.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: art ASSETS-FOLDER")
		os.Exit(2)
	}
	if err := generate(folder(os.Args[1])); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate(out folder) error {
	var errs []error
	for _, s := range sheets() {
		picture, description, err := s.render()
		errs = append(errs, err,
			out.picture("sprites/"+s.name, picture),
			out.write("sprites/"+s.name+".json", description))
	}
	for name, c := range staticSprites() {
		errs = append(errs, out.picture("sprites/"+name, c.picture))
	}
	for _, w := range []weather{morning, sunset, night} {
		errs = append(errs,
			out.picture("sky/"+w.name, w.drawSky().picture),
			out.picture("sky/"+w.name+"-far", w.drawFar().picture),
			out.picture("sky/"+w.name+"-sea", w.drawSea().picture))
	}
	errs = append(errs, out.picture("levels/tiles", tileset().picture), writeLevels(out))
	return errors.Join(errs...)
}

// folder is where the assets go.
type folder string

func (f folder) write(name string, data []byte) error {
	path := filepath.Join(string(f), name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}

func (f folder) picture(name string, picture image.Image) error {
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&data, picture); err != nil {
		return err
	}
	return f.write(name+".png", data.Bytes())
}
