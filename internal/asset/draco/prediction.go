package draco

import (
	"errors"
	"fmt"
	"math"
)

// The ways to predict a value from those before it.
const (
	noPrediction          = -2
	predictPrevious       = 0
	predictParallelogram  = 1
	predictParallelograms = 4
	predictTexCoords      = 5
	predictNormal         = 6
)

// The ways to apply a correction to a prediction.
const (
	wrapTransform       = 1
	octahedronTransform = 3
)

// A predictor fills guess with what value i is expected to be. The values before it have been decoded.
type predictor func(i int, guess []int32)

// A corrector replaces a correction by the value that it and a guess stand for.
type corrector func(guess, value []int32)

// prediction is the values of one attribute while they are decoded in place.
type prediction struct {
	*decoder
	*group
	width  int
	values []int32
}

func (p *prediction) value(i int) []int32 { return p.values[i*p.width:][:p.width] }

// position is where the vertex at a corner is.
func (p *prediction) position(c corner) vector { return p.positions(int(p.mesh.Indices[c])) }

// readIntegers reads an attribute's corrections and undoes its prediction.
func (d *decoder) readIntegers(g *group, width int) []int32 {
	method := d.int8()
	transform := wrapTransform
	if method != noPrediction {
		transform = d.int8()
	}
	signed := transform != octahedronTransform
	p := &prediction{decoder: d, group: g, width: width, values: d.readCorrections(g.size*width, width, signed)}
	if method == noPrediction || d.err != nil {
		return p.values
	}
	predict, correct := p.readScheme(method, transform)
	guess := make([]int32, width)
	for i := 0; i < g.size && d.err == nil; i++ {
		predict(i, guess)
		correct(guess, p.value(i))
	}
	return p.values
}

func (d *decoder) readCorrections(count, width int, signed bool) []int32 {
	var codes []uint32
	if compressed := d.uint8() != 0; compressed {
		codes = d.symbols(count, width)
	} else {
		size := min(d.uint8(), 4)
		for len(codes) < count && d.err == nil {
			codes = append(codes, d.unsigned(size))
		}
	}
	values := make([]int32, count)
	for i, code := range codes {
		values[i] = int32(code)
		if signed {
			values[i] = int32(code>>1) ^ -int32(code&1)
		}
	}
	return values
}

// readScheme reads what a method and a transform need. After an error it returns nothing of use.
func (p *prediction) readScheme(method, transform int) (predictor, corrector) {
	onMesh := p.traversal != nil
	onSurface := onMesh && p.positions != nil && p.width == 2
	if transform == octahedronTransform && p.width == 2 {
		o := newOctahedron(p.int32())
		p.int32() // its centre, which follows from its size
		switch {
		case method == predictPrevious:
			return p.previous, o.correct
		case method == predictNormal && onSurface:
			return p.readNormalPredictor(o), o.correct
		}
	}
	if transform == wrapTransform {
		switch {
		case method == predictPrevious:
			return p.previous, p.readWrap()
		case method == predictParallelogram && onMesh:
			return p.oneParallelogram, p.readWrap()
		case method == predictParallelograms && onMesh:
			return p.readParallelograms(), p.readWrap()
		case method == predictTexCoords && onSurface:
			return p.readTexCoordPredictor(), p.readWrap()
		}
	}
	p.fail(fmt.Errorf("an attribute cannot have prediction %d with transform %d", method, transform))
	return nil, nil
}

// readWrap reads the range of an attribute's values, round which a correction wraps.
func (p *prediction) readWrap() corrector {
	least := p.int32()
	most := p.int32()
	size := most - least + 1
	return func(guess, value []int32) {
		for k := range value {
			value[k] += min(max(guess[k], least), most)
			if value[k] > most {
				value[k] -= size
			} else if value[k] < least {
				value[k] += size
			}
		}
	}
}

func (p *prediction) previous(i int, guess []int32) {
	if i == 0 {
		clear(guess)
	} else {
		copy(guess, p.value(i-1))
	}
}

// parallelogram completes the triangle across from a corner, and reports whether all of that is decoded by value i.
func (p *prediction) parallelogram(i int, c corner, guess []int32) bool {
	across := p.adjacency[c]
	if across == noCorner {
		return false
	}
	far := p.valueAt(across)
	a := p.valueAt(across.next())
	b := p.valueAt(across.prev())
	if max(far, a, b) >= i {
		return false
	}
	for k := range guess {
		guess[k] = p.value(a)[k] + p.value(b)[k] - p.value(far)[k]
	}
	return true
}

func (p *prediction) oneParallelogram(i int, guess []int32) {
	if !p.parallelogram(i, p.corners[i], guess) {
		p.previous(i, guess)
	}
}

// readParallelograms returns a predictor that averages up to four parallelograms round a vertex, leaving out those
// that the encoder marked as lying across a crease.
func (p *prediction) readParallelograms() predictor {
	const most = 4
	var creases [most + 1]*bitDecoder // by how many parallelograms a vertex has
	for n := 1; n <= most; n++ {
		if flags := p.count(); flags > 0 {
			creases[n] = p.bitDecoder()
		}
	}
	var candidates [most][maxWidth]int32
	return func(i int, guess []int32) {
		found := 0
		for c := range p.around(p.corners[i]) {
			if p.parallelogram(i, c, candidates[found][:p.width]) {
				found++
			}
			if found == most {
				break
			}
		}
		if found > 0 && creases[found] == nil {
			p.fail(errors.New("its creases are missing"))
			return
		}

		clear(guess)
		used := int32(0)
		for _, candidate := range candidates[:found] {
			if creases[found].next() {
				continue
			}
			used++
			for k := range guess {
				guess[k] += candidate[k]
			}
		}
		if used == 0 {
			p.previous(i, guess)
			return
		}
		for k := range guess {
			guess[k] /= used
		}
	}
}

// readTexCoordPredictor returns a predictor that gives a triangle the same shape in the texture as in space.
func (p *prediction) readTexCoordPredictor() predictor {
	count := int(p.int32())
	if count < 0 || count > len(p.corners) {
		p.fail(errors.New("it has more orientations than texture coordinates"))
		return nil
	}
	same := p.bitDecoder()
	clockwise := make([]bool, count) // they are used from the last to the first
	side := true
	for i := range clockwise {
		side = side == same.next()
		clockwise[i] = side
	}
	nextSide := func() bool {
		if count == 0 {
			p.fail(errTruncated)
			return false
		}
		count--
		return clockwise[count]
	}
	return func(i int, guess []int32) { p.texCoord(i, guess, nextSide) }
}

func (p *prediction) texCoord(i int, guess []int32, clockwise func() bool) {
	c := p.corners[i]
	from, to := p.valueAt(c.next()), p.valueAt(c.prev())
	if from >= i {
		p.previous(i, guess)
		return
	}
	copy(guess, p.value(from))
	if to >= i {
		return
	}
	uv := [2]int64{int64(guess[0]), int64(guess[1])}
	along := [2]int64{int64(p.value(to)[0]) - uv[0], int64(p.value(to)[1]) - uv[1]}
	origin := p.position(c.next())
	edge := p.position(c.prev()).sub(origin)
	lengthSq := edge.dot(edge)
	if along == [2]int64{} || lengthSq == 0 {
		return
	}

	// Split the way to the tip into a part along the edge and a part across it, both times lengthSq.
	tip := p.position(c).sub(origin)
	forward := tip.dot(edge)
	for k := range tip {
		tip[k] -= edge[k] * forward / lengthSq
	}
	sideways := int64(floorSqrt(uint64(tip.dot(tip)) * uint64(lengthSq)))
	if !clockwise() {
		sideways = -sideways
	}
	guess[0] = int32((uv[0]*lengthSq + along[0]*forward + along[1]*sideways) / lengthSq)
	guess[1] = int32((uv[1]*lengthSq + along[1]*forward - along[0]*sideways) / lengthSq)
}

func floorSqrt(n uint64) uint64 {
	root := min(uint64(math.Sqrt(float64(n)))+1, math.MaxUint32)
	for root*root > n {
		root--
	}
	return root
}

// readNormalPredictor returns a predictor that adds up the faces round a vertex, each weighted by its area.
func (p *prediction) readNormalPredictor(o octahedron) predictor {
	flipped := p.bitDecoder()
	return func(i int, guess []int32) {
		center := p.position(p.corners[i])
		var normal vector
		for c := range p.around(p.corners[i]) {
			a := p.position(c.next()).sub(center)
			b := p.position(c.prev()).sub(center)
			normal = normal.add(a.cross(b))
		}
		const largest = 1 << 29
		if sum := normal.absSum(); sum > largest {
			for k := range normal {
				normal[k] /= sum / largest
			}
		}
		guess[0], guess[1] = o.project(normal, flipped.next())
	}
}

// vector is a point or a direction in the space of quantised positions.
type vector [3]int64

func (a vector) add(b vector) vector { return vector{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }
func (a vector) sub(b vector) vector { return vector{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func (a vector) dot(b vector) int64  { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
func (a vector) absSum() int64       { return abs(a[0]) + abs(a[1]) + abs(a[2]) }

func (a vector) cross(b vector) vector {
	return vector{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

func abs[T int32 | int64 | float32](x T) T { return max(x, -x) }
