package render

import (
	"math"
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// A crowd is neighbouring rows whose sprites differ only in their colours and their
// places in the plane, as bullets and blades of grass do. One comparison of a few
// words then stands in for all the work on a sprite's look, corners and order.

// spriteWords is a [scene.Sprite], with all but its colour as words.
type spriteWords struct {
	before [4]uint64
	color  geom.Color
	after  uint64
}

// placeWords is the start of a [scene.Transform], with its Z, rotation and scale as words.
type placeWords struct {
	x, y float32
	rest [4]uint64
}

var (
	_ [unsafe.Sizeof(scene.Sprite{})]byte                = [unsafe.Sizeof(spriteWords{})]byte{}
	_ [unsafe.Offsetof(scene.Sprite{}.Color)]byte        = [unsafe.Offsetof(spriteWords{}.color)]byte{}
	_ [unsafe.Offsetof(scene.Transform{}.Teleports)]byte = [unsafe.Sizeof(placeWords{})]byte{}
)

func spriteBits(s *scene.Sprite) *spriteWords  { return (*spriteWords)(unsafe.Pointer(s)) }
func placeBits(t *scene.Transform) *placeWords { return (*placeWords)(unsafe.Pointer(t)) }

func differ(a, b *[4]uint64) uint64 {
	return a[0] ^ b[0] | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])
}

// paintCrowd adds the crowd that follows the row lead, whose quad is the pen's last,
// for as long as their centres are within bounds. It returns how many it added.
func paintCrowd(p *pen, rs *rows, sprites []scene.Sprite, lead int, bounds geom.Rect) int {
	was, wasEntities := rs.now, rs.entities
	if rs.previous != nil {
		was, wasEntities = rs.was, rs.wasEntities
	}
	end := min(len(sprites), len(was))
	if lead >= end || wasEntities[lead] != rs.entities[lead] || was[lead].Teleports != rs.now[lead].Teleports {
		return 0
	}
	sprites = sprites[lead:end]
	n := len(sprites)
	now, entities, quads := rs.now[lead:][:n], rs.entities[lead:][:n], p.quads[len(p.quads)-1:][:n]
	was, wasEntities = was[lead:][:n], wasEntities[lead:][:n]

	like, first, pivot := spriteBits(&sprites[0]), &quads[0], sprites[0].Pivot
	across, down, toCorner := first.Across.Scale(-pivot.X), first.Down.Scale(pivot.Y), first.Across.Add(first.Down).Scale(-0.5)
	alpha, i := rs.alpha, 1
	for ; i < n; i++ {
		sprite, from, to := spriteBits(&sprites[i]), placeBits(&was[i]), placeBits(&now[i])
		if differ(&sprite.before, &like.before)|(sprite.after^like.after)|uint64(entities[i]^wasEntities[i]) != 0 ||
			differ(&to.rest, &placeBits(&now[0]).rest)|differ(&from.rest, &placeBits(&was[0]).rest) != 0 || was[i].Teleports != now[i].Teleports {
			break
		}
		x, y := from.x+(to.x-from.x)*alpha+across.X+down.X, from.y+(to.y-from.y)*alpha+across.Y+down.Y
		if !bounds.Contains(geom.V2(x, y)) {
			break
		}
		q := &quads[i]
		q.Origin, q.Across, q.Down, q.Source = geom.V3(x+toCorner.X, y+toCorner.Y, first.Origin.Z), first.Across, first.Down, first.Source
		q.Color[0], q.Color[1], q.Color[2], q.Color[3] = toByte(sprite.color.R), toByte(sprite.color.G), toByte(sprite.color.B), toByte(sprite.color.A)
	}
	p.extend(i - 1)
	return i - 1
}

// toByte is a part of [geom.Color.Bytes], without the branches that a crowd of many
// colours would keep mispredicting: floats from 0 to 1 are ordered as their bits are.
func toByte(x float32) uint8 {
	const one = 0x3f800000
	bits := min(max(int32(math.Float32bits(x)), 0), one)
	return uint8(math.Float32bits(math.Float32frombits(uint32(bits))*255+(0x1p15+0.5)) >> 8) // the sum has 8 bits of fraction
}
