// Command art draws Hollow's pictures, and makes its map from plan.txt. From examples/hollow:
//
//	go run ./tools/art
package main

import (
	"bytes"
	"image/png"
	"log"
	"os"
	"path/filepath"
)

// files holds what is to be written, by its path in the assets folder.
type files map[string][]byte

func (f files) picture(path string, c canvas) {
	var file bytes.Buffer
	if err := png.Encode(&file, c.NRGBA); err != nil {
		log.Fatal(err)
	}
	f[path+".png"] = file.Bytes()
}

// sheet lays frames side by side.
func (f files) sheet(path string, frames ...canvas) {
	size := frames[0].Rect.Size()
	sheet := newCanvas(size.X*len(frames), size.Y)
	for i, frame := range frames {
		sheet.stamp(frame, i*size.X, 0)
	}
	f.picture(path, sheet)
}

func main() {
	out := files{}
	drawPeople(out)
	drawFoes(out)
	drawThings(out)
	drawBuildings(out)
	makeMap(out)
	for name, data := range out {
		path := filepath.Join("assets", name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
