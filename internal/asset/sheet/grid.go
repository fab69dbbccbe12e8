package sheet

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/tomlasset"
	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	gridVersion = 1
	maxCells    = 1 << 14
)

// grid is a ".toml" sheet: equal cells, numbered row by row from 0.
type grid struct {
	Image           string
	Cell            struct{ W, H uint16 }
	Margin, Spacing uint16
	FPS             float64 `toml:"fps"`
	Tags            map[string]gridTag

	file    *tomlfile.File
	picture string
	columns int
	cells   int
}

type gridTag struct {
	Frames    []int
	FPS       float64 `toml:"fps"`
	Direction Direction
	Repeat    uint16
	Events    map[string]int // each name's place in Frames
}

func loadGrid(fsys fs.FS, name string) (s *Sheet, err error) {
	g := grid{FPS: 10}
	g.file, err = tomlasset.Read(fsys, name, gridVersion, &g)
	if err != nil {
		return nil, err
	}
	if err := g.measure(fsys, name); err != nil {
		return nil, err
	}
	var every gridTag
	for i := range g.cells {
		every.Frames = append(every.Frames, i)
	}
	all, err := g.tag("", every, "fps")
	s = &Sheet{Frames: all.Frames}
	tags, _ := g.file.Values["tags"].(map[string]any)
	for _, name := range g.file.Keys(tags, "tags") {
		tag, failure := g.tag(name, g.Tags[name], "tags", name)
		s.Tags = append(s.Tags, tag)
		err = errors.Join(err, failure)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// measure counts the cells of the picture.
func (g *grid) measure(fsys fs.FS, name string) (err error) {
	if g.Image == "" || g.Cell.W == 0 || g.Cell.H == 0 {
		return g.file.Locate(fault.New("flipbook-bad-grid", "a grid needs a picture and a cell size").
			Fix(`write image = "hero.png" and cell = [16, 16]`), "cell")
	}
	g.picture, err = asset.Resolve(name, g.Image)
	if err != nil {
		return err
	}
	size, err := asset.LoadImageSize(fsys, g.picture)
	if err != nil {
		return err
	}
	fit := func(side int, cell uint16) int {
		return max(0, side-int(g.Margin)+int(g.Spacing)) / (int(cell) + int(g.Spacing))
	}
	g.columns = fit(size.X, g.Cell.W)
	g.cells = g.columns * fit(size.Y, g.Cell.H)
	if g.cells < 1 || g.cells > maxCells {
		problem := fault.New("flipbook-bad-grid", "the picture of %dx%d holds %d cells", size.X, size.Y, g.cells)
		return g.file.Locate(problem.Fix("choose a cell size that gives 1 to %d", maxCells), "cell")
	}
	return nil
}

// tag converts the tag that is at a path of the file.
func (g *grid) tag(name string, raw gridTag, path ...string) (Tag, error) {
	refuse := func(key, problem, fix string) (Tag, error) {
		return Tag{}, g.file.Locate(fault.New("flipbook-bad-tag", "%s", problem).Fix("%s", fix), append(path, key)...)
	}
	tag := Tag{Name: name, Direction: cmp.Or(raw.Direction, Forward), Repeat: int(raw.Repeat)}
	switch fps := cmp.Or(raw.FPS, g.FPS); {
	case len(raw.Frames) == 0 || slices.Min(raw.Frames) < 0 || slices.Max(raw.Frames) >= g.cells:
		fix := "list cells from 0 to " + strconv.Itoa(g.cells-1)
		return refuse("frames", "the tag has no frames, or one that the picture lacks", fix)
	case !(fps >= 0.01 && fps <= 1000):
		return refuse("fps", "fps is out of range", "use 0.01 to 1000")
	case !tag.Direction.Valid():
		return refuse("direction", "the direction is unknown", "use forward, reverse, pingpong or pingpong_reverse")
	default:
		for _, cell := range raw.Frames {
			tag.Frames = append(tag.Frames, g.frame(cell, fps))
		}
	}
	for _, event := range slices.Sorted(maps.Keys(raw.Events)) {
		i := raw.Events[event]
		if i < 0 || i >= len(tag.Frames) {
			return refuse("events", "event "+event+" is past the tag's frames", "count places in frames from 0")
		}
		tag.Frames[i].Notes = append(tag.Frames[i].Notes, event)
	}
	return tag, nil
}

func (g *grid) frame(cell int, fps float64) Frame {
	size := image.Pt(int(g.Cell.W), int(g.Cell.H))
	step := size.Add(image.Pt(int(g.Spacing), int(g.Spacing)))
	corner := image.Pt(int(g.Margin)+cell%g.columns*step.X, int(g.Margin)+cell/g.columns*step.Y)
	return Frame{
		Image:    g.picture,
		Source:   image.Rectangle{Max: size}.Add(corner),
		Canvas:   size,
		Duration: time.Duration(float64(time.Second) / fps),
	}
}
