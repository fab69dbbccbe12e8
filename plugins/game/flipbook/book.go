package flipbook

import (
	"image"
	"io/fs"
	"slices"
	"sort"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/sheet"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

var books = asset.NewLoader(load)

// Book is the clips that can be played from a sheet.
type Book struct {
	Clips []*Clip // the first has no tag, and plays every frame; the rest are the file's tags

	byTag map[string]*Clip // also those that the frames' names imply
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
	Name     string          // in an atlas
	Source   image.Rectangle // its pixels in the sheet; empty if it was left out as blank
	Canvas   image.Point     // its size before it was trimmed
	Duration float64         // seconds

	data *sheet.Frame
}

// Clip returns the clip with a tag, or nil.
func (b *Book) Clip(tag string) *Clip { return b.byTag[tag] }

// step counts the frames that have ended after a time, as if the clip went on for ever.
func (c *Clip) step(elapsed time.Duration) int {
	round := c.ends[len(c.ends)-1]
	within := sort.Search(len(c.ends), func(i int) bool { return c.ends[i] > elapsed%round })
	return int(elapsed/round)*len(c.Frames) + within
}

func newClip(tag sheet.Tag) *Clip {
	n := len(tag.Frames)
	c := &Clip{Tag: tag.Name, steps: tag.Repeat * n}
	for i := range tag.Frames {
		f := &tag.Frames[i]
		c.Frames = append(c.Frames, Frame{f.Name, f.Source, f.Canvas, f.Duration.Seconds(), f})
	}
	if tag.Direction == sheet.Reverse || tag.Direction == sheet.PingPongReverse {
		slices.Reverse(c.Frames)
	}
	if (tag.Direction == sheet.PingPong || tag.Direction == sheet.PingPongReverse) && n > 1 {
		// As in Aseprite, each way is one repeat, and the frame at a turn shows once.
		for i := n - 2; i > 0; i-- {
			c.Frames = append(c.Frames, c.Frames[i])
		}
		c.steps -= max(tag.Repeat-1, 0)
	}
	var end time.Duration
	for _, f := range c.Frames {
		end += f.data.Duration
		c.ends = append(c.ends, end)
	}
	c.Duration = end.Seconds()
	return c
}

func load(fsys fs.FS, name string) (*Book, error) {
	s, err := sheet.Load(fsys, name)
	if err != nil {
		return nil, err
	}
	b := &Book{byTag: map[string]*Clip{}}
	b.Clips = append(b.Clips, newClip(sheet.Tag{Frames: s.Frames, Repeat: s.Plays}))
	for _, tag := range s.Tags {
		b.Clips = append(b.Clips, newClip(tag))
	}
	for _, clip := range b.Clips {
		b.offer(clip.Tag, clip)
	}
	for _, frames := range [...][]sheet.Frame{s.Frames, s.Related} {
		for i, frame := range frames {
			still := newClip(sheet.Tag{Name: frame.Name, Frames: frames[i : i+1]})
			b.offer(frame.Name, still)
			b.offer(sheet.Stem(frame.Name), still)
		}
	}
	for _, tag := range s.Sequences() {
		b.offer(tag.Name, newClip(tag))
	}
	return b, nil
}

// offer gives a tag to a clip, unless an earlier one has it.
func (b *Book) offer(tag string, clip *Clip) {
	if b.byTag[tag] == nil {
		b.byTag[tag] = clip
	}
}
