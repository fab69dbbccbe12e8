package flipbook

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/aseprite"
	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	gridVersion = 1
	maxCells    = 1 << 14
)

// grid is a ".toml" flipbook: equal cells, numbered row by row from 0.
type grid struct {
	Image           string
	Cell            struct{ W, H uint16 }
	Margin, Spacing uint16
	FPS             float64 `toml:"fps"`
	Tags            map[string]gridTag

	file    *tomlfile.File
	columns int
	cells   int
}

type gridTag struct {
	Frames    []int
	FPS       float64 `toml:"fps"`
	Direction aseprite.Direction
	Repeat    uint16
	Events    map[string]int // each name's place in Frames
}

func loadGrid(fsys fs.FS, name string) (*Book, error) {
	var err error
	g := grid{FPS: 10}
	if g.file, err = asset.ReadTOML(fsys, name, gridVersion, &g); err != nil {
		return nil, err
	}
	if g.Image == "" || g.Cell.W == 0 || g.Cell.H == 0 {
		return nil, g.file.Locate(fault.New("flipbook-bad-grid", "a grid needs a picture and a cell size").
			Fix(`write image = "hero.png" and cell = [16, 16]`), "cell")
	}
	book := &Book{}
	if book.Image, err = asset.Resolve(name, g.Image); err != nil {
		return nil, err
	}
	size, err := asset.LoadImageSize(fsys, book.Image)
	if err != nil {
		return nil, err
	}
	fit := func(side int, cell uint16) int {
		return max(0, side-int(g.Margin)+int(g.Spacing)) / (int(cell) + int(g.Spacing))
	}
	g.columns = fit(size.X, g.Cell.W)
	if g.cells = g.columns * fit(size.Y, g.Cell.H); g.cells < 1 || g.cells > maxCells {
		return nil, g.file.Locate(fault.New("flipbook-bad-grid", "the picture of %dx%d holds %d cells", size.X, size.Y, g.cells).
			Fix("choose a cell size that gives 1 to %d", maxCells), "cell")
	}
	var all gridTag
	for i := range g.cells {
		all.Frames = append(all.Frames, i)
	}
	clip, err := g.clip("", all, "fps")
	book.Clips = append(book.Clips, clip)
	tags, _ := g.file.Values["tags"].(map[string]any)
	for _, tag := range g.file.Keys(tags, "tags") {
		clip, more := g.clip(tag, g.Tags[tag], "tags", tag)
		book.Clips, err = append(book.Clips, clip), errors.Join(err, more)
	}
	if err != nil {
		return nil, err
	}
	return book, nil
}

func (g *grid) clip(name string, tag gridTag, path ...string) (*Clip, error) {
	refuse := func(key, problem, fix string) (*Clip, error) {
		return nil, g.file.Locate(fault.New("flipbook-bad-tag", "%s", problem).Fix("%s", fix), append(path, key)...)
	}
	fps, direction := cmp.Or(tag.FPS, g.FPS), cmp.Or(tag.Direction, aseprite.Forward)
	switch {
	case len(tag.Frames) == 0 || slices.Min(tag.Frames) < 0 || slices.Max(tag.Frames) >= g.cells:
		return refuse("frames", "the tag has no frames, or one that the picture lacks", "list cells from 0 to "+strconv.Itoa(g.cells-1))
	case !(fps >= 0.01 && fps <= 1000):
		return refuse("fps", "fps is out of range", "use 0.01 to 1000")
	case !direction.Valid():
		return refuse("direction", "the direction is unknown", "use forward, reverse, pingpong or pingpong_reverse")
	}
	size, gap := image.Pt(int(g.Cell.W), int(g.Cell.H)), int(g.Spacing)
	frames := make([]aseprite.Frame, len(tag.Frames))
	for i, cell := range tag.Frames {
		corner := image.Pt(int(g.Margin)+cell%g.columns*(size.X+gap), int(g.Margin)+cell/g.columns*(size.Y+gap))
		frames[i] = aseprite.Frame{Source: image.Rectangle{Max: size}.Add(corner), Canvas: size, Duration: time.Duration(float64(time.Second) / fps)}
	}
	for _, event := range slices.Sorted(maps.Keys(tag.Events)) {
		i := tag.Events[event]
		if i < 0 || i >= len(frames) {
			return refuse("events", "event "+event+" is past the tag's frames", "count places in frames from 0")
		}
		frames[i].Notes = append(frames[i].Notes, event)
	}
	return newClip(frames, aseprite.Tag{Name: name, Direction: direction, Repeat: int(tag.Repeat)}), nil
}
