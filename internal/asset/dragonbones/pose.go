package dragonbones

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Pose is an armature at one moment. The zero value is ready for [Pose.Sample], and
// one that is used again allocates nothing.
type Pose struct {
	Bones  []geom.Affine // from each bone to the rig, after [Pose.Solve]
	Locals []Local
	Looks  []Look
	Order  []int // the slots, from the back to the front

	armature *Armature
	reaches  []Reach
	shapes   []activeShape

	// Room to work in.
	deformed []geom.Vec2
	skinning []geom.Affine
}

// rest sets p to an armature's rest pose.
func (p *Pose) rest(a *Armature) {
	p.armature = a
	p.Locals = p.Locals[:0]
	p.Looks = p.Looks[:0]
	p.Order = p.Order[:0]
	p.reaches = p.reaches[:0]
	p.shapes = p.shapes[:0]
	for i := range a.Bones {
		p.Locals = append(p.Locals, a.Bones[i].Rest)
	}
	for i := range a.Slots {
		p.Looks = append(p.Looks, a.Slots[i].Rest)
		p.Order = append(p.Order, i)
	}
	for i := range a.IKs {
		p.reaches = append(p.reaches, a.IKs[i].Rest)
	}
}

// Sample sets p to a clip at a time within its duration. A nil clip gives the rest pose.
func (p *Pose) Sample(a *Armature, clip *Clip, seconds float64) {
	p.rest(a)
	if clip == nil {
		return
	}
	var frame float32
	if clip.Duration > 0 { // the allowance keeps a time that is on a key from rounding to just before it
		frame = float32(seconds/clip.Duration*float64(clip.Frames) + 1e-4)
	}
	for i := range clip.tracks {
		tr := &clip.tracks[i]
		switch v := tr.at(frame); tr.channel {
		case translate:
			p.Locals[tr.index].Position = a.Bones[tr.index].Rest.Position.Add(geom.V2(v.X, v.Y))
		case rotate:
			p.Locals[tr.index].Angle += v.X
			p.Locals[tr.index].Skew += v.Y
		case scale:
			p.Locals[tr.index].Scale = a.Bones[tr.index].Rest.Scale.Mul(geom.V2(v.X, v.Y))
		case display:
			p.Looks[tr.index].Display = geom.Int(v.X)
		case color:
			p.Looks[tr.index].Color = geom.Color{R: v.X, G: v.Y, B: v.Z, A: v.W}
		case reach:
			p.reaches[tr.index] = Reach{Clockwise: v.Y != 0, Weight: v.X}
		}
	}
	for _, d := range clip.deformations {
		from, to, progress := locate(d.keys, frame)
		p.shapes = append(p.shapes, activeShape{d.mesh, d.shapes[from], 1 - progress})
		if to != from {
			p.shapes = append(p.shapes, activeShape{d.mesh, d.shapes[to], progress})
		}
	}
	for _, o := range slices.Backward(clip.orders) {
		if o.frame <= frame {
			copy(p.Order, o.slots)
			break
		}
	}
}

// Mix moves p a share of the way to another pose of its armature. Displays and their order stay p's.
func (p *Pose) Mix(other *Pose, share float32) {
	for i := range p.Locals {
		a := &p.Locals[i]
		b := &other.Locals[i]
		a.Position = a.Position.Lerp(b.Position, share)
		a.Scale = a.Scale.Lerp(b.Scale, share)
		a.Angle += share * geom.WrapAngle(b.Angle-a.Angle)
		a.Skew = geom.Lerp(a.Skew, b.Skew, share)
	}
	for i := range p.Looks {
		p.Looks[i].Color = p.Looks[i].Color.Lerp(other.Looks[i].Color, share)
	}
	for i := range p.reaches {
		p.reaches[i].Weight = geom.Lerp(p.reaches[i].Weight, other.reaches[i].Weight, share)
	}
	for i := range p.shapes {
		p.shapes[i].weight *= 1 - share
	}
	for _, s := range other.shapes {
		s.weight *= share
		p.shapes = append(p.shapes, s)
	}
}

// Pin holds a bone at a point of the rig, whatever the clip says. It is how a game moves an IK's target.
type Pin struct {
	Bone int
	At   geom.Vec2
}

// Solve works out Bones from Locals, with the rig's inverse kinematics.
func (p *Pose) Solve(pins []Pin) {
	p.Bones = slices.Grow(p.Bones[:0], len(p.Locals))[:len(p.Locals)]
	p.place(0, pins)
	for i, ik := range p.armature.IKs {
		target := p.Bones[ik.Target].Origin
		state := p.reaches[i]
		if ik.Root != ik.Bone {
			p.turn(ik.Root, state.Weight*p.bend(ik, state.Clockwise, target), pins)
		}
		bone := &p.Bones[ik.Bone]
		p.turn(ik.Bone, state.Weight*between(bone.X, target.Sub(bone.Origin)), pins)
	}
}

func between(from, to geom.Vec2) float32 { return geom.Atan2(from.Cross(to), from.Dot(to)) }

// bend is how far the upper of two bones must turn for the lower one to reach a target.
func (p *Pose) bend(ik IK, clockwise bool, target geom.Vec2) float32 {
	root, bone := &p.Bones[ik.Root], &p.Bones[ik.Bone]
	upper := bone.Origin.Sub(root.Origin)
	reach := target.Sub(root.Origin)
	lower := p.armature.Bones[ik.Bone].Length * bone.X.Len()
	if upper == (geom.Vec2{}) || reach == (geom.Vec2{}) {
		return 0
	}
	// The law of cosines; out of reach, it straightens the limb.
	angle := geom.Acos((upper.LenSq() + reach.LenSq() - lower*lower) / (2 * upper.Len() * reach.Len()))
	if clockwise != (root.Det() >= 0) {
		angle = -angle
	}
	return geom.WrapAngle(between(upper, reach) + angle)
}

// turn rotates a bone as seen in the rig, and places again whatever may hang from it.
func (p *Pose) turn(bone int, angle float32, pins []Pin) {
	if p.frame(bone).Det() < 0 {
		angle = -angle
	}
	p.Locals[bone].Angle += angle
	p.place(bone, pins)
}

func (p *Pose) place(first int, pins []Pin) {
	for i := first; i < len(p.Bones); i++ {
		bone := &p.armature.Bones[i]
		p.Bones[i] = p.frame(i).Mul(p.Locals[i].affine())
		p.Bones[i].Origin = p.Locals[i].Position
		if bone.Parent >= 0 && !bone.ownPosition {
			p.Bones[i].Origin = p.Bones[bone.Parent].Point(p.Locals[i].Position)
		}
		for _, pin := range pins {
			if pin.Bone == i {
				p.Bones[i].Origin = pin.At
			}
		}
	}
}

// frame is the turn and scale that a bone inherits.
func (p *Pose) frame(i int) geom.Affine {
	bone := &p.armature.Bones[i]
	if bone.Parent < 0 || bone.ownRotation && bone.ownScale {
		return geom.AffineIdentity()
	}
	parent := p.Bones[bone.Parent]
	mirror := geom.Sign(parent.Det())
	switch {
	case bone.ownScale:
		x := parent.X.Normalize()
		return geom.Affine{X: x, Y: x.Perp().Scale(mirror)}
	case bone.ownRotation:
		return geom.Affine{X: geom.V2(parent.X.Len(), 0), Y: geom.V2(0, mirror*parent.Y.Len())}
	}
	return parent
}

// Display is what a slot shows in a skin, or nil.
func (p *Pose) Display(skin, slot int) *Display {
	shown := p.Looks[slot].Display
	for _, skin := range [...]int{skin, 0} {
		if all := p.armature.Skins[skin].Displays[slot]; shown >= 0 && shown < len(all) && all[shown] != nil {
			return all[shown]
		}
	}
	return nil
}
