package dragonbones

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Figure is all that a posed armature shows, with the armatures nested in it. One that is used again allocates
// nothing.
type Figure struct {
	Pieces   []Piece     // from the back to the front
	Vertices []geom.Vec2 // of their meshes, one after another

	nested [maxNesting]Pose // by depth
}

// Piece is a picture, a mesh or a hit box in its place.
type Piece struct {
	*Display
	Slot  string      // of the outermost armature
	Place geom.Affine // takes the display's Outline, or the mesh's vertices, to the rig
	Color geom.Color
	Blend string
}

// Playback is how far an armature has played. The armatures nested in it follow from that alone.
type Playback struct {
	Clip *Clip   // nil for the rest pose
	Time float64 // over all of the clip's plays
	Age  float64 // since the armature was first shown, whatever it played
}

// Build sets f to a pose that has been solved.
func (f *Figure) Build(p *Pose, skin int, play Playback) {
	f.Pieces = f.Pieces[:0]
	f.Vertices = f.Vertices[:0]
	f.add(p, skin, play, Piece{Place: geom.AffineIdentity(), Color: geom.White()}, 0)
}

// add adds an armature, which takes the place of outer.
func (f *Figure) add(p *Pose, skin int, play Playback, outer Piece, depth int) {
	for _, i := range p.Order {
		d := p.Display(skin, i)
		slot := &p.armature.Slots[i]
		if d == nil {
			continue
		}
		piece := Piece{
			Display: d,
			Slot:    cmp.Or(outer.Slot, slot.Name),
			Place:   outer.Place.Mul(p.Bones[slot.Bone].Mul(d.Place)),
			Color:   outer.Color.Mul(p.Looks[i].Color),
			Blend:   slot.Blend,
		}
		if slot.Blend == "" || slot.Blend == "normal" {
			piece.Blend = outer.Blend
		}
		if d.Armature != nil {
			inner := play.nested(i, d)
			pose := &f.nested[depth]
			pose.Sample(d.Armature, inner.Clip, inner.Clip.Within(inner.Time))
			pose.Solve(nil)
			f.add(pose, 0, inner, piece, depth+1)
			continue
		}
		if d.Mesh != nil {
			f.Vertices = p.appendVertices(f.Vertices, d.Mesh)
			if d.Mesh.bindings != nil {
				piece.Place = outer.Place
			}
		}
		f.Pieces = append(f.Pieces, piece)
	}
}

// nested returns the playback of the armature that a slot shows. It starts when the slot turns to it, or a key
// tells it what to play. Otherwise it plays along with a clip of its own name, or else keeps to its default one.
func (play Playback) nested(slot int, d *Display) Playback {
	a := d.Armature
	usual := cmp.Or(a.Clip(cmp.Or(d.clip, a.Default)), a.Clip(a.Default))
	if play.Clip == nil {
		return Playback{usual, play.Age, play.Age}
	}
	if began, since, ok := play.lastStart(slot); ok {
		if began.clip != "" {
			usual = cmp.Or(a.Clip(began.clip), usual)
		}
		return Playback{usual, since, since}
	}
	if namesake := a.Clip(play.Clip.Name); namesake != nil {
		return Playback{namesake, play.Time, play.Age}
	}
	return Playback{usual, play.Age, play.Age}
}

// lastStart returns the last key that started a slot's armature, in this play or the one before, and the time since.
func (play Playback) lastStart(slot int) (began start, since float64, ok bool) {
	const allowance = 1e-5 // as a pose has, for a time that is on a key
	now := play.Clip.Within(play.Time)
	for _, s := range slices.Backward(play.Clip.starts) {
		if s.slot != slot {
			continue
		}
		if s.time <= now+allowance {
			if play.Clip.over(play.Time) {
				now += play.Time - float64(play.Clip.Plays)*play.Clip.Duration
			}
			return s, max(now-s.time, 0), true
		}
		if !ok && play.Time > now {
			began = s
			since = now + play.Clip.Duration - s.time
			ok = true
		}
	}
	return began, since, ok
}

// figureSize is the most that an armature can show at once.
type figureSize struct{ pieces, vertices, triangles, depth int }

func (s figureSize) fits() bool {
	return s.pieces <= maxPieces && max(s.vertices, s.triangles) <= maxVertices && s.depth <= maxNesting
}

// measure gives a size that does not fit for an armature that holds itself.
func measure(a *Armature, known map[*Armature]figureSize) figureSize {
	if size, ok := known[a]; ok {
		return size
	}
	known[a] = figureSize{depth: maxNesting + 1} // as it is to anything inside it
	var size figureSize
	for slot := range a.Slots {
		var most figureSize
		for _, skin := range a.Skins {
			for _, d := range skin.Displays[slot] {
				var own figureSize
				if d != nil && d.Mesh != nil {
					own = figureSize{vertices: len(d.Mesh.vertices), triangles: len(d.Mesh.Triangles)}
				} else if d != nil && d.Armature != nil {
					own = measure(d.Armature, known)
					own.depth++
				}
				most = figureSize{
					max(most.pieces, own.pieces), max(most.vertices, own.vertices),
					max(most.triangles, own.triangles), max(most.depth, own.depth),
				}
			}
		}
		size.pieces += 1 + most.pieces
		size.vertices += most.vertices
		size.triangles += most.triangles
		size.depth = max(size.depth, most.depth)
		if !size.fits() {
			break
		}
	}
	known[a] = size
	return size
}
