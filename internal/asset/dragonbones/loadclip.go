package dragonbones

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

func (l *loader) addClip(raw *rawClip, rate float64) {
	c := &Clip{Name: raw.Name, Frames: int(or(raw.Duration, 1)), Plays: int(or(raw.PlayTimes, 1)), FadeIn: raw.FadeInTime}
	c.Duration = float64(c.Frames) / rate
	l.Clips = append(l.Clips, c)
	for _, b := range raw.Bone {
		bone := l.bone(b.Name, raw.Name)
		c.addTrack(translate, bone, len(b.TranslateFrame), func(i int) (rawKey, geom.Vec4) {
			k := b.TranslateFrame[i]
			return k.rawKey, geom.Vec4{X: or(k.X, 0), Y: -or(k.Y, 0)}
		})
		c.addTrack(scale, bone, len(b.ScaleFrame), func(i int) (rawKey, geom.Vec4) {
			k := b.ScaleFrame[i]
			return k.rawKey, geom.Vec4{X: or(k.X, 1), Y: or(k.Y, 1)}
		})
		c.addTrack(rotate, bone, len(b.RotateFrame), turns(b.RotateFrame))
	}
	for _, s := range raw.Slot {
		slot := l.slot(s.Name, raw.Name)
		c.addTrack(display, slot, len(s.DisplayFrame), func(i int) (rawKey, geom.Vec4) {
			return rawKey{Duration: s.DisplayFrame[i].Duration}, geom.Vec4{X: float32(s.DisplayFrame[i].Value)}
		})
		c.addTrack(color, slot, len(s.ColorFrame), func(i int) (rawKey, geom.Vec4) {
			k := s.ColorFrame[i]
			tint := or(cmp.Or(k.Value, k.Color), rawColor{}).color()
			return k.rawKey, geom.V4(tint.R, tint.G, tint.B, tint.A)
		})
	}
	var frame float32
	for _, k := range raw.Frame {
		names := []string{k.Event, k.Sound}
		for _, action := range slices.Concat(k.Events, k.Actions) {
			names = append(names, action.Name)
		}
		for _, name := range names {
			if name != "" {
				c.Events = append(c.Events, Event{min(float64(frame)/rate, c.Duration), name})
			}
		}
		frame += k.frames()
	}
	frame = 0
	for _, k := range raw.ZOrder.Frame {
		c.orders, frame = append(c.orders, order{frame, l.reorder(k.ZOrder, raw.Name)}), frame+k.frames()
	}
}

// addTrack lays n keys end to end. A last key that lasts for a while tweens back to the first.
func (c *Clip) addTrack(ch channel, index, n int, read func(i int) (rawKey, geom.Vec4)) {
	if n == 0 {
		return
	}
	tr := track{channel: ch, index: index}
	var frame float32
	for i := range n {
		raw, value := read(i)
		tr.keys, frame = append(tr.keys, key{frame, value, easing(raw.Curve, raw.TweenEasing)}), frame+raw.frames()
	}
	if last := tr.keys[n-1]; last.ease != nil && frame > last.frame {
		_, first := read(0)
		tr.keys = append(tr.keys, key{frame: frame, value: first})
	}
	c.tracks = append(c.tracks, tr)
}

// turns reads rotation keys, in order, as angles that can be blended as they
// are: each is the short way from the last, or whole turns further if that key asks.
func turns(keys []rawBoneKey) func(int) (rawKey, geom.Vec4) {
	var angle float32 // clockwise, as in the file
	var rounds int16
	return func(i int) (rawKey, geom.Vec4) {
		change := geom.WrapAngle(geom.Radians(keys[i].Rotate) - angle)
		if way := geom.Sign(float32(rounds)); way != 0 {
			change = way*geom.Wrap(way*change, geom.Tau) + geom.Tau*(float32(rounds)-way)
		}
		angle, rounds = angle+change, keys[i].Clockwise
		return keys[i].rawKey, geom.Vec4{X: -angle, Y: -geom.Radians(keys[i].Skew)}
	}
}

// reorder applies pairs of a slot and how far forward it moves; the other slots keep their order.
func (l *loader) reorder(moves []int16, clip string) []int {
	slots, moved := slices.Repeat([]int{-1}, len(l.Slots)), make([]bool, len(l.Slots))
	for ; len(moves) >= 2; moves = moves[2:] {
		slot, to := int(moves[0]), int(moves[0])+int(moves[1])
		if min(slot, to) < 0 || max(slot, to) >= len(slots) || moved[slot] || slots[to] >= 0 {
			l.fail("clip %q cannot move slot %d to place %d", clip, slot, to)
			return nil
		}
		slots[to], moved[slot] = slot, true
	}
	free := 0
	for slot := range slots {
		if !moved[slot] {
			free += slices.Index(slots[free:], -1)
			slots[free] = slot
		}
	}
	return slots
}
