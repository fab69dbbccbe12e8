package sheet

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/aseprite"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// maxPacks is how many other packs an atlas may name.
const maxPacks = 256

func loadJSON(fsys fs.FS, name string, data []byte) (*Sheet, error) {
	raw, frames, err := readPack(fsys, name, data)
	if err != nil {
		return nil, err
	}
	s := &Sheet{Frames: frames}
	for _, ref := range raw.Meta.Related[:min(len(raw.Meta.Related), maxPacks)] {
		if err := s.addRelated(fsys, name, ref); err != nil {
			return nil, err
		}
	}
	if raw.Frames != nil && (raw.Meta.FrameTags != nil || strings.Contains(raw.Meta.App, "aseprite")) {
		s.restoreEmpty(raw.Meta.FrameTags, &page{path: raw.imagePath(name)})
	}
	if err := s.fits(name, len(raw.Meta.Slices)); err != nil {
		return nil, err
	}
	s.annotate(raw)
	if err := errors.Join(s.addTags(name, raw.Meta.FrameTags), s.addAnimations(name, raw.Animations)); err != nil {
		return nil, err
	}
	return s, s.fits(name, 0)
}

// imagePath returns the path of the picture, which readPack has checked.
func (raw *rawSheet) imagePath(name string) string {
	path, _ := asset.Resolve(name, raw.Meta.Image)
	return path
}

// readPack reads the frames of one file.
func readPack(fsys fs.FS, name string, data []byte) (*rawSheet, []Frame, error) {
	var raw rawSheet
	if err := asset.DecodeJSON(name, data, &raw); err != nil {
		return nil, nil, err
	}
	if len(raw.Frames) == 0 || raw.Meta.Image == "" {
		raw.Frames = nil
	}
	frames, err := framesOf(fsys, name, raw.Meta.Image, raw.Frames)
	for _, texture := range raw.Textures {
		more, failure := framesOf(fsys, name, texture.Image, texture.Frames)
		frames = append(frames, more...)
		err = errors.Join(err, failure)
	}
	if err == nil && len(frames) == 0 {
		err = fault.New("aseprite-empty", "the file names no frames or no picture").At(name, 0).
			Fix("export it again as JSON; in Aseprite, tick both Output File and JSON Data")
	}
	return &raw, frames, err
}

func framesOf(fsys fs.FS, name, picture string, raws rawFrames) (frames []Frame, err error) {
	p := page{fsys: fsys}
	p.path, err = asset.Resolve(name, picture)
	if err != nil {
		return nil, err
	}
	for i, raw := range raws {
		frame := Frame{
			Name:     raw.Filename,
			Canvas:   raw.SourceSize.size(),
			Offset:   raw.SpriteSourceSize.corner(),
			Duration: defaultDuration,
		}
		if raw.Duration != nil {
			frame.Duration = time.Duration(*raw.Duration) * time.Millisecond
		}
		if frame.Duration == 0 {
			return nil, fault.New("aseprite-bad-frame", "frame %d has no duration", i).
				At(name, 0).Fix("give it at least a millisecond")
		}
		if pivot := cmp.Or(raw.Anchor, raw.Pivot); pivot != nil {
			frame.Pivot = pivotAt(*pivot)
		}
		if err := p.place(&frame, raw.box(), raw.Rotated); err != nil {
			return nil, err
		}
		frames = append(frames, frame)
	}
	return frames, nil
}

// box returns the pixels of a frame in its picture. The file gives the size from before it was rotated, and
// includes Aseprite's inner padding, which shows as a frame that is larger all round than its sprite.
func (raw *rawFrame) box() image.Rectangle {
	box, sprite := raw.Frame.rect(), raw.SpriteSourceSize.size()
	if raw.Rotated {
		return image.Rect(0, 0, box.Dy(), box.Dx()).Add(box.Min)
	}
	if spare := box.Size().Sub(sprite); sprite.X > 0 && spare.X > 0 && spare.X == spare.Y && spare.X%2 == 0 {
		return box.Inset(spare.X / 2)
	}
	return box
}

// addRelated adds the frames of another pack. One that is missing matters only if an animation needs it.
func (s *Sheet) addRelated(fsys fs.FS, from, ref string) error {
	name, err := asset.Resolve(from, ref)
	if err != nil {
		return err
	}
	data, err := asset.ReadText(fsys, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	_, frames, err := readPack(fsys, name, data)
	s.Related = append(s.Related, frames...)
	return cmp.Or(err, s.fits(from, 0))
}

// annotate adds the cels' user data, and the slices.
func (s *Sheet) annotate(raw *rawSheet) {
	for _, layer := range raw.Meta.Layers {
		for _, cel := range layer.Cels {
			if cel.Data != "" && cel.Frame >= 0 && cel.Frame < len(s.Frames) {
				s.Frames[cel.Frame].Notes = append(s.Frames[cel.Frame].Notes, cel.Data)
			}
		}
	}
	var all []aseprite.Slice
	for _, raw := range raw.Meta.Slices {
		slice := aseprite.Slice{Name: raw.Name}
		for _, k := range raw.Keys {
			key := aseprite.SliceKey{Frame: k.Frame, Bounds: k.Bounds.rect(), Center: k.Center.rect(), Pivot: k.Pivot}
			slice.Keys = append(slice.Keys, key)
		}
		all = append(all, slice)
	}
	s.addSlices(all)
}

func (s *Sheet) addTags(name string, raws []rawTag) error {
	var errs []error
	for _, t := range raws {
		repeat, _ := t.Repeat.Int64() // absent is 0
		direction := cmp.Or(t.Direction, Forward)
		if t.From < 0 || t.To < t.From || t.To >= len(s.Frames) || !direction.Valid() || repeat < 0 ||
			repeat > maxRepeat {
			errs = append(errs, fault.New("aseprite-bad-tag", "tag %q cannot play frames %d to %d of %d %s, %d times",
				t.Name, t.From, t.To, len(s.Frames), direction, repeat).
				At(name, 0).Fix("export all frames, with {frame} in their Item Filename"))
			continue
		}
		s.Tags = append(s.Tags, Tag{t.Name, s.Frames[t.From : t.To+1], direction, int(repeat)})
	}
	return errors.Join(errs...)
}

func (s *Sheet) addAnimations(name string, animations members[[]string]) error {
	byName := map[string]Frame{}
	for _, frame := range slices.Concat(s.Related, s.Frames) {
		byName[frame.Name] = frame
	}
	var errs []error
	for _, animation := range animations {
		tag := Tag{Name: animation.name, Direction: Forward}
		for _, wanted := range animation.value[:min(len(animation.value), maxSteps+1)] {
			frame, found := byName[wanted]
			if !found {
				errs = append(errs, fault.New("aseprite-bad-tag", "animation %q has the frame %q, which is in no pack",
					tag.Name, wanted).At(name, 0).Fix("publish the atlas again, with all of its files"))
				break
			}
			tag.Frames = append(tag.Frames, frame)
		}
		if len(tag.Frames) > 0 {
			s.Tags = append(s.Tags, tag)
		}
	}
	return errors.Join(errs...)
}
