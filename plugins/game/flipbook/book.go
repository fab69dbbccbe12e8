package flipbook

import (
	"image"
	"io/fs"
	"slices"
	"sort"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/aseprite"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// Books loads an Aseprite export, or a grid described in a ".toml" file.
var Books = asset.NewLoader(load)

// Book is a picture and the clips that can be played from it.
type Book struct {
	Image string
	Clips []*Clip // the first has no tag, and plays every frame
}

// Clip is the frames of one tag.
type Clip struct {
	Tag      string
	Frames   []Frame // one round: for a ping-pong, there and back
	Duration float64 // of that round, in seconds

	steps int             // how many frames it shows in all; 0 if it never ends
	ends  []time.Duration // of each of Frames, from the start of the round
}

// Frame is one picture of a clip.
type Frame struct {
	Source   image.Rectangle // its pixels in the sheet
	Canvas   image.Point     // its size before it was trimmed
	Offset   image.Point     // of Source from the canvas's top left
	Duration float64         // seconds
	Cues     []string        // the names that it sends as it comes up
}

// Clip is the clip with a tag, or nil.
func (b *Book) Clip(tag string) *Clip {
	for _, clip := range b.Clips {
		if clip.Tag == tag {
			return clip
		}
	}
	return nil
}

// step counts the frames that have ended after a time, as if the clip went on for ever.
func (c *Clip) step(elapsed time.Duration) int {
	round := c.ends[len(c.ends)-1]
	return int(elapsed/round)*len(c.Frames) + sort.Search(len(c.ends), func(i int) bool { return c.ends[i] > elapsed%round })
}

func newClip(frames []aseprite.Frame, tag aseprite.Tag) *Clip {
	round, n := slices.Clone(frames), len(frames)
	if tag.Direction == aseprite.Reverse || tag.Direction == aseprite.PingPongReverse {
		slices.Reverse(round)
	}
	c := &Clip{Tag: tag.Name, steps: tag.Repeat * n}
	if (tag.Direction == aseprite.PingPong || tag.Direction == aseprite.PingPongReverse) && n > 1 {
		// As in Aseprite, each way is one repeat, and the frame at a turn shows once.
		for i := n - 2; i > 0; i-- {
			round = append(round, round[i])
		}
		c.steps -= max(tag.Repeat-1, 0)
	}
	var end time.Duration
	for _, f := range round {
		end += f.Duration
		c.Frames, c.ends = append(c.Frames, Frame{f.Source, f.Canvas, f.Offset, f.Duration.Seconds(), f.Notes}), append(c.ends, end)
	}
	c.Duration = end.Seconds()
	return c
}

func load(fsys fs.FS, name string) (*Book, error) {
	if asset.Ext(name) == ".toml" {
		return loadGrid(fsys, name)
	}
	sheet, err := aseprite.Load(fsys, name)
	if err != nil {
		return nil, err
	}
	book := &Book{sheet.Image, []*Clip{newClip(sheet.Frames, aseprite.Tag{})}}
	for _, tag := range sheet.Tags {
		book.Clips = append(book.Clips, newClip(sheet.Frames[tag.From:tag.To+1], tag))
	}
	return book, nil
}
