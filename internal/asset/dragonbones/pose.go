package dragonbones

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Pose is a rig at one moment. The zero value is ready for [Pose.Sample], and
// one that is used again allocates nothing.
type Pose struct {
	Bones  []geom.Affine // from each bone to the rig, after [Pose.Solve]
	Locals []Local
	Looks  []Look
	Order  []int // the slots, from the back to the front

	rig *Rig
}

// Sample sets p to a clip at a time within its duration. A nil clip gives the rest pose.
func (p *Pose) Sample(r *Rig, clip *Clip, seconds float64) {
	p.rig, p.Locals, p.Looks, p.Order = r, p.Locals[:0], p.Looks[:0], p.Order[:0]
	for i := range r.Bones {
		p.Locals = append(p.Locals, r.Bones[i].Rest)
	}
	for i := range r.Slots {
		p.Looks, p.Order = append(p.Looks, r.Slots[i].Rest), append(p.Order, i)
	}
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
			p.Locals[tr.index].Position = r.Bones[tr.index].Rest.Position.Add(geom.V2(v.X, v.Y))
		case rotate:
			p.Locals[tr.index].Angle += v.X
			p.Locals[tr.index].Skew += v.Y
		case scale:
			p.Locals[tr.index].Scale = r.Bones[tr.index].Rest.Scale.Mul(geom.V2(v.X, v.Y))
		case display:
			p.Looks[tr.index].Display = geom.Int(v.X)
		case color:
			p.Looks[tr.index].Color = geom.Color{R: v.X, G: v.Y, B: v.Z, A: v.W}
		}
	}
	for _, o := range slices.Backward(clip.orders) {
		if o.frame <= frame {
			copy(p.Order, o.slots)
			break
		}
	}
}

// Mix moves p a share of the way to another pose of its rig. Displays and their order stay p's.
func (p *Pose) Mix(other *Pose, share float32) {
	for i := range p.Locals {
		a, b := &p.Locals[i], &other.Locals[i]
		a.Position, a.Scale = a.Position.Lerp(b.Position, share), a.Scale.Lerp(b.Scale, share)
		a.Angle += share * geom.WrapAngle(b.Angle-a.Angle)
		a.Skew = geom.Lerp(a.Skew, b.Skew, share)
	}
	for i := range p.Looks {
		p.Looks[i].Color = p.Looks[i].Color.Lerp(other.Looks[i].Color, share)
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
	for _, ik := range p.rig.IKs {
		target := p.Bones[ik.Target].Origin
		if ik.Root != ik.Bone {
			p.turn(ik.Root, ik.Weight*p.bend(ik, target), pins)
		}
		bone := &p.Bones[ik.Bone]
		p.turn(ik.Bone, ik.Weight*between(bone.X, target.Sub(bone.Origin)), pins)
	}
}

func between(from, to geom.Vec2) float32 { return geom.Atan2(from.Cross(to), from.Dot(to)) }

// bend is how far the upper of two bones must turn for the lower one to reach a target.
func (p *Pose) bend(ik IK, target geom.Vec2) float32 {
	root, bone := &p.Bones[ik.Root], &p.Bones[ik.Bone]
	upper, reach := bone.Origin.Sub(root.Origin), target.Sub(root.Origin)
	lower := p.rig.Bones[ik.Bone].Length * bone.X.Len()
	if upper == (geom.Vec2{}) || reach == (geom.Vec2{}) {
		return 0
	}
	// The law of cosines; out of reach, it straightens the limb.
	angle := geom.Acos((upper.LenSq() + reach.LenSq() - lower*lower) / (2 * upper.Len() * reach.Len()))
	if ik.Clockwise != (root.Det() >= 0) {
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
		bone := &p.rig.Bones[i]
		p.Bones[i] = p.frame(i).Mul(p.Locals[i].affine())
		if p.Bones[i].Origin = p.Locals[i].Position; bone.Parent >= 0 && !bone.ownPosition {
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
	bone := &p.rig.Bones[i]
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
		if all := p.rig.Skins[skin].Displays[slot]; shown >= 0 && shown < len(all) && all[shown] != nil {
			return all[shown]
		}
	}
	return nil
}
