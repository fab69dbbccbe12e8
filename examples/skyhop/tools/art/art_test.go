package main

import (
	"math"
	"os"
	"path/filepath"
	"testing"
)

func TestShapesCoverTheirAreas(t *testing.T) {
	for name, c := range map[string]struct {
		shape
		area float64
	}{
		"ellipse":  {ellipse(50, 50, 40, 20).turn(30, 50, 50), math.Pi * 40 * 20},
		"box":      {box(10, 10, 80, 60, 20), 80*60 - (4-math.Pi)*20*20},
		"triangle": {polygon(10, 10, 90, 10, 10, 70), 80 * 60 / 2},
		"ring":     {circle(50, 50, 40).minus(circle(50, 50, 30)), math.Pi * (40*40 - 30*30)},
	} {
		canvas := newCanvas(100, 100)
		canvas.fill(c.shape, flat(0))
		var area float64
		for i := 3; i < len(canvas.picture.Pix); i += 4 {
			area += float64(canvas.picture.Pix[i]) / 255
		}
		if math.Abs(area-c.area) > c.area/100 {
			t.Errorf("the %s covers %.0f pixels, want %.0f", name, area, c.area)
		}
	}
}

func TestTheCommittedMapsFollowThePlans(t *testing.T) {
	out := t.TempDir()
	if err := writeLevels(folder(out)); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"0.tmx", "1.tmx", "2.tmx", "3.tmx", "tiles.tsx"} {
		made, _ := os.ReadFile(filepath.Join(out, "levels", name))
		committed, err := os.ReadFile(filepath.Join("../../assets/levels", name))
		if err != nil || string(made) != string(committed) {
			t.Errorf("%s differs from its plan: run go run ./tools/art assets", name)
		}
	}
}
