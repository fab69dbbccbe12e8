package dragonbones

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// addClip ignores the timelines of bones and slots that are gone, as the runtimes do.
func (l *armatureLoader) addClip(raw *rawClip, rate float64) {
	c := &Clip{Name: raw.Name, Frames: max(raw.Duration.whole(1), 0), Plays: max(raw.PlayTimes.whole(1), 0)}
	c.Duration = float64(c.Frames) / rate
	l.Clips = append(l.Clips, c)
	for _, b := range raw.Bone {
		bone := l.Bone(b.Name)
		whole := splitTransforms(b.Frame)
		c.addTrack(translate, bone, either(b.TranslateFrame, whole), translationOf)
		c.addTrack(scale, bone, either(b.ScaleFrame, whole), scaleOf)
		c.addTrack(rotate, bone, either(b.RotateFrame, whole), turns())
	}
	for _, s := range raw.Slot {
		slot := l.slot(s.Name)
		c.addDisplays(slot, either(s.DisplayFrame, s.Frame), rate)
		c.addTrack(color, slot, either(s.ColorFrame, s.Frame), colorOf)
	}
	for _, k := range raw.IK {
		ik := slices.IndexFunc(l.IKs, func(ik IK) bool { return ik.Name == k.Name })
		c.addTrack(reach, ik, k.Frame, reachOf)
	}
	for _, ffd := range raw.FFD {
		if d := l.meshes[meshKey{skinName(ffd.Skin), ffd.Slot, ffd.Name}]; d != nil && len(ffd.Frame) > 0 {
			c.addDeformation(d.Mesh, ffd.Frame)
		}
	}
	c.addEvents(raw.Frame, rate)
	var frame float32
	for _, k := range raw.ZOrder.Frame {
		c.orders = append(c.orders, order{frame, l.reorder(k.ZOrder, raw.Name)})
		frame += k.frames()
	}
}

func either(keys, older []rawKey) []rawKey {
	if len(keys) > 0 {
		return keys
	}
	return older
}

// splitTransforms gives the keys of the older formats the angles that a rotation key has.
func splitTransforms(keys []rawKey) []rawKey {
	for i := range keys {
		k := &keys[i]
		k.Transform = cmp.Or(k.Transform, &rawTransform{})
		k.Rotate.value, k.Skew.value = k.Transform.turn()
		k.Clockwise = k.TweenRotate
	}
	return keys
}

func translationOf(k *rawKey) geom.Vec4 {
	if k.Transform != nil {
		return geom.Vec4{X: k.Transform.X.value, Y: -k.Transform.Y.value}
	}
	return geom.Vec4{X: k.X.value, Y: -k.Y.value}
}

func scaleOf(k *rawKey) geom.Vec4 {
	if k.Transform != nil {
		return geom.Vec4{X: k.Transform.ScX.or(1), Y: k.Transform.ScY.or(1)}
	}
	return geom.Vec4{X: k.X.or(1), Y: k.Y.or(1)}
}

func colorOf(k *rawKey) geom.Vec4 {
	tint := cmp.Or(k.Value.color, k.Color, &rawColor{}).color()
	return geom.V4(tint.R, tint.G, tint.B, tint.A)
}

func reachOf(k *rawKey) geom.Vec4 {
	value := geom.Vec4{X: k.Weight.or(1)}
	if k.BendPositive.or(true) {
		value.Y = 1
	}
	return value
}

// turns reads rotation keys, in order, as angles that can be blended as they are: each is the short way from the
// last, or whole turns further if that key asks.
func turns() func(*rawKey) geom.Vec4 {
	var angle float32 // clockwise, as in the file
	var rounds float32
	return func(k *rawKey) geom.Vec4 {
		change := geom.WrapAngle(geom.Radians(k.Rotate.value) - angle)
		if way := geom.Sign(rounds); way != 0 {
			change = way*geom.Wrap(way*change, geom.Tau) + geom.Tau*(rounds-way)
		}
		angle += change
		rounds = float32(k.Clockwise.whole(0))
		return geom.Vec4{X: -angle, Y: -geom.Radians(k.Skew.value)}
	}
}

// timeline lays keys end to end. A last key that lasts for a while tweens back to the first.
func timeline(raws []rawKey, valueOf func(*rawKey) geom.Vec4) (keys []key) {
	var frame float32
	for i := range raws {
		raw := &raws[i]
		keys = append(keys, key{frame, valueOf(raw), easing(raw.Curve, raw.TweenEasing)})
		frame += raw.frames()
	}
	if last := keys[len(keys)-1]; last.ease != nil && frame > last.frame {
		keys = append(keys, key{frame: frame, value: valueOf(&raws[0])})
	}
	return keys
}

func (c *Clip) addTrack(ch channel, index int, raws []rawKey, valueOf func(*rawKey) geom.Vec4) {
	if index >= 0 && len(raws) > 0 {
		c.tracks = append(c.tracks, track{ch, index, timeline(raws, valueOf)})
	}
}

func (c *Clip) addDisplays(slot int, raws []rawKey, rate float64) {
	if slot < 0 || len(raws) == 0 {
		return
	}
	tr := track{channel: display, index: slot}
	var frame float32
	for i, raw := range raws {
		shown := geom.Vec4{X: float32(raw.Value.index.whole(raw.DisplayIndex.whole(0)))}
		before := raws[(i+len(raws)-1)%len(raws)]
		changes := shown.X != float32(before.Value.index.whole(before.DisplayIndex.whole(0)))
		if clip := raw.Actions.clip(); changes || clip != "" {
			c.starts = append(c.starts, start{slot, float64(frame) / rate, clip})
		}
		tr.keys = append(tr.keys, key{frame: frame, value: shown})
		frame += raw.frames()
	}
	c.tracks = append(c.tracks, tr)
}

func (c *Clip) addDeformation(mesh *Mesh, raws []rawKey) {
	d := deformation{mesh: mesh}
	d.keys = timeline(raws, func(raw *rawKey) geom.Vec4 {
		d.shapes = append(d.shapes, shape{max(raw.Offset.whole(0), 0), raw.Vertices})
		return geom.Vec4{}
	})
	c.deformations = append(c.deformations, d)
}

func (c *Clip) addEvents(raws []rawKey, rate float64) {
	var frame float32
	for _, k := range raws {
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
}

// reorder applies pairs of a slot and how far forward it moves; the other slots keep their order.
func (l *armatureLoader) reorder(moves []int16, clip string) []int {
	slots := slices.Repeat([]int{-1}, len(l.Slots))
	moved := make([]bool, len(l.Slots))
	for ; len(moves) >= 2; moves = moves[2:] {
		slot := int(moves[0])
		to := int(moves[0]) + int(moves[1])
		if min(slot, to) < 0 || max(slot, to) >= len(slots) || moved[slot] || slots[to] >= 0 {
			l.fail("clip %q cannot move slot %d to place %d", clip, slot, to)
			return nil
		}
		slots[to] = slot
		moved[slot] = true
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
