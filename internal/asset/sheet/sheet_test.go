package sheet_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/corpustest"
	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/internal/asset/sheet"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

const export = "\ufeff" + `{"frames": {
 "hero 9":  {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 90},
 "hero 10": {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}, "duration": 10}},
 "meta": {"image": "..\\art\\héro.png",
  "frameTags": [{"name": "run", "from": 0, "to": 1, "direction": "pingpong", "repeat": "3"}],
  "layers": [{"cels": [{"frame": 1, "data": "step"}]}]}}`

// files has a picture of 4x3 grey pixels, numbered row by row from 1.
func files(name, text string) fstest.MapFS {
	var file bytes.Buffer
	_ = png.Encode(&file, &image.Gray{
		Pix:    []byte{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12},
		Stride: 4,
		Rect:   image.Rect(0, 0, 4, 3),
	})
	return fstest.MapFS{name: {Data: []byte(text)}, "anim/a.png": {Data: file.Bytes()}}
}

func load(t *testing.T, fsys fs.FS, name string) *sheet.Sheet {
	t.Helper()
	s, err := sheet.Load(fsys, name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// restore returns a frame as it was before it was packed.
func restore(t *testing.T, fsys fs.FS, frame sheet.Frame) *image.NRGBA {
	t.Helper()
	pixels, err := asset.LoadImage(fsys, frame.Image)
	if err != nil {
		t.Fatal(err)
	}
	whole := image.NewNRGBA(image.Rectangle{Max: frame.Canvas})
	draw.Draw(whole, frame.Source.Sub(frame.Source.Min).Add(frame.Offset), pixels, frame.Source.Min, draw.Src)
	return whole
}

func TestHashFormKeepsItsOrder(t *testing.T) {
	s := load(t, files("anim/a.json", export), "anim/a.json")
	second, tag := s.Frames[1], s.Tags[0]
	if second.Image != "art/héro.png" || second.Duration != 10*time.Millisecond ||
		second.Source != image.Rect(8, 0, 16, 8) {
		t.Errorf("the second frame is %+v", second)
	}
	if !slices.Equal(tag.Frames[1].Notes, []string{"step"}) || tag.Direction != sheet.PingPong || tag.Repeat != 3 {
		t.Errorf("the tag is %+v", tag)
	}
}

// Each atlas has the picture's 2, 3 over 6, 7 over 10, 11 as a frame turned clockwise, trimmed from 4x3.
var rotated = map[string]string{
	"anim/hash.JSON": `{"frames": {"f.png": {"frame": {"x": 1, "y": 0, "w": 3, "h": 2}, "rotated": true,
		"spriteSourceSize": {"x": 1, "y": 1, "w": 3, "h": 2}, "sourceSize": {"w": 4, "h": 3},
		 "pivot": {"x": 0.5, "y": 1}}},
		"meta": {"image": "a.png"}}`,
	"anim/phaser.json": `{"textures": [{"image": "a.png", "frames": [{"filename": "f.png", "rotated": true,
		"frame": {"x": 1.0, "y": 0, "w": 3, "h": 2}, "spriteSourceSize": {"x": 1, "y": 1, "w": 3, "h": 2},
		"sourceSize": {"w": 4, "h": 3}, "anchor": {"x": 0.5, "y": 1}}]}], "meta": {}}`,
	"anim/a.XML": "\ufeff<?xml version=\"1.0\" encoding=\"UTF-16\"?>\r\n" + `<TextureAtlas imagePath="stale.png">
		<SubTexture name="f.png" x="1" y="0" width="2" height="3" rotated="true" frameX="-1" frameY="-1" frameWidth="4"
		frameHeight="3" pivotX="2" pivotY="3"/></TextureAtlas>`,
}

func TestRotatedAndTrimmedFramesAreRestored(t *testing.T) {
	for name, text := range rotated {
		fsys := files(name, text)
		frame := load(t, fsys, name).Frames[0]
		var got []uint8
		for pixel := range slices.Chunk(restore(t, fsys, frame).Pix, 4) {
			got = append(got, pixel[0])
		}
		if !slices.Equal(got, []uint8{0, 0, 0, 0, 0, 3, 7, 11, 0, 2, 6, 10}) || frame.Pivot != geom.V2(0, -0.5) {
			t.Errorf("%s gives %v from %+v", name, got, frame)
		}
	}
}

func TestFramesLeftOutAsEmptyKeepTheirPlace(t *testing.T) {
	for _, c := range []struct {
		name    string
		numbers []int
		to      int
		want    string
	}{
		{"hero %d.aseprite", []int{0, 2, 3}, 3, "0_23"},
		{"hero %d.aseprite", []int{1, 2, 3}, 1, "_1"},
		{"hero %d.aseprite", []int{0, 1}, 2, "01_"},
		{"%d", []int{1, 2, 3}, 1, "12"}, // named by {frame1}
	} {
		var frames []string
		for _, n := range c.numbers {
			frames = append(frames,
				fmt.Sprintf(`"`+c.name+`": {"frame": {"x": %d, "w": 1, "h": 1}, "duration": 50}`, n, n))
		}
		fsys := files("anim/a.json",
			fmt.Sprintf(`{"frames": {%s}, "meta": {"image": "a.png", "frameTags": [{"to": %d}]}}`,
				strings.Join(frames, ","), c.to))
		got := ""
		for _, frame := range load(t, fsys, "anim/a.json").Tags[0].Frames {
			pixels, err := asset.LoadImage(fsys, frame.Image)
			if err == nil && pixels.NRGBAAt(0, 0) == (color.NRGBA{}) {
				got += "_"
			} else {
				got += fmt.Sprint(frame.Source.Min.X)
			}
		}
		if got != c.want {
			t.Errorf("frames %v of %q play as %s, want %s", c.numbers, c.name, got, c.want)
		}
	}
}

func TestInnerPaddingIsNotPartOfAFrame(t *testing.T) {
	fsys := files("a.json", `{"frames": [{"frame": {"x": 10, "y": 0, "w": 12, "h": 10}, "duration": 50,
		"spriteSourceSize": {"x": 3, "y": 1, "w": 8, "h": 6}, "sourceSize": {"w": 16, "h": 16}}],
		 "meta": {"image": "a.png"}}`)
	frame := load(t, fsys, "a.json").Frames[0]
	if frame.Source != image.Rect(12, 2, 20, 8) || frame.Offset != image.Pt(3, 1) {
		t.Errorf("the frame is %+v", frame)
	}
}

func TestAnAnimationRunsAcrossPacks(t *testing.T) {
	fsys := files("0.json", `{"frames": {"a": {"frame": {"w": 1, "h": 1}}}, "animations": {"go": ["b", "a"]},
		"meta": {"image": "0.png", "related_multi_packs": ["1.json"]}}`)
	if _, err := sheet.Load(fsys, "0.json"); fault.Code(err) != "aseprite-bad-tag" {
		t.Errorf("without the other pack: %v", err)
	}
	fsys["1.json"] = &fstest.MapFile{
		Data: []byte(`{"frames": {"b": {"frame": {"w": 1, "h": 1}}}, "meta": {"image": "1.png"}}`),
	}
	if frames := load(t, fsys, "0.json").Tags[0].Frames; frames[0].Image != "1.png" || frames[1].Image != "0.png" {
		t.Errorf("the frames are %+v", frames)
	}
}

func TestFaults(t *testing.T) {
	for code, text := range map[string]string{
		"asset-bad-json":     export[:90],
		"aseprite-empty":     `{}`,
		"aseprite-bad-tag":   strings.Replace(export, `"from": 0`, `"from": 2`, 1),
		"aseprite-bad-frame": strings.Replace(export, `"duration": 90`, `"duration": 0`, 1),
		"asset-outside":      strings.Replace(export, `..`, `../..`, 1),
		"sheet-bad-xml":      `<map/>`,
		"sheet-too-large":    "<TextureAtlas>" + strings.Repeat("<SubTexture/>", 1<<16+1) + "</TextureAtlas>",
	} {
		_, err := sheet.Load(files("anim/a.json", text), "anim/a.json")
		if fault.Code(err) != code || !strings.HasPrefix(err.Error(), "anim/a.json") {
			t.Errorf("want %s, got %v", code, err)
		}
	}
}

func TestCorpusOfExports(t *testing.T) {
	fsys := os.DirFS(plugintest.Corpus(t, "assets", "aseprite"))
	man := load(t, fsys, "deliveryman/16x16Deliveryman.json")
	var ms []int64
	for _, frame := range man.Frames {
		ms = append(ms, frame.Duration.Milliseconds())
	}
	if walk := man.Tags[1]; !slices.Equal(ms, []int64{1000, 50, 100, 100, 100, 100}) || len(walk.Frames) != 4 {
		t.Errorf("got %v ms and %v", ms, walk)
	}
	trimmed := load(t, fsys, "kayahr/kayahr.aseprite.json")
	f, tag := trimmed.Frames[0], trimmed.Tags[1]
	if f.Offset != image.Pt(6, 1) || f.Canvas != image.Pt(32, 32) || f.Source.Size() != image.Pt(20, 30) ||
		tag.Direction != sheet.PingPongReverse || tag.Repeat != 2 {
		t.Errorf("got %+v", trimmed)
	}
}

func TestCorpusOfAtlases(t *testing.T) {
	corpustest.Each(t, "atlas", func(t *testing.T, row corpustest.Row) {
		s := load(t, row.FS, row.Path)
		var turned, area int
		for _, frame := range s.Frames {
			if picture.ParseRef(frame.Image).View == picture.Turned {
				turned++
			}
			area += frame.Source.Dx() * frame.Source.Dy()
		}
		row.Has(t, "%d frames", len(s.Frames))
		row.Has(t, "%d rotated", turned)
		row.Has(t, "area %d", area)
		for _, tag := range s.Tags {
			row.Has(t, "animation '%s' of %d", tag.Name, len(tag.Frames))
		}
		name := row.Find(`'([^']+)' at`)[0][0]
		frame := s.Frames[slices.IndexFunc(s.Frames, func(f sheet.Frame) bool { return f.Name == name })]
		row.Has(t, "restored %dx%d CRC %s", frame.Canvas.X, frame.Canvas.Y, corpustest.CRC(restore(t, row.FS, frame)))
	})
}

func FuzzLoad(f *testing.F) {
	f.Add(export, false)
	f.Add("image = 'a.png'\ncell = [2, 1]\n[tags.run]\nframes = [0, 3]\nevents = {step = 1}", true)
	for _, text := range rotated {
		f.Add(text, false)
	}
	f.Fuzz(func(t *testing.T, text string, isGrid bool) {
		name := "anim/a.json"
		if isGrid {
			name = "anim/a.toml"
		}
		s, err := sheet.Load(files(name, text), name)
		if err != nil {
			if fault.Code(err) == "" {
				t.Errorf("not a fault: %v", err)
			}
			return
		}
		for _, tag := range slices.Concat(s.Tags, s.Sequences(), []sheet.Tag{{Frames: s.Frames}}) {
			if len(tag.Frames) == 0 || slices.ContainsFunc(tag.Frames, func(f sheet.Frame) bool {
				return f.Duration <= 0
			}) {
				t.Errorf("tag %q takes no time", tag.Name)
			}
		}
	})
}
