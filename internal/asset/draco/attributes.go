package draco

import (
	"errors"
	"fmt"
	"math"
)

// The ways in which an attribute's values are stored.
const (
	plainValues     = 0
	integerValues   = 1
	quantisedValues = 2
	normalValues    = 3
)

// The types of an attribute's numbers.
const (
	typeInt8 = 1 + iota
	typeUint8
	typeInt16
	typeUint16
	typeInt32
	typeUint32
	typeFloat32 = 9
)

const (
	positionAttribute = 0
	perCorner         = 1 // a group whose values may differ between the corners of one position
	maxWidth          = 16
)

// group is attributes whose values come in one order.
type group struct {
	table      *cornerTable // nil if the values are in the order of the points
	method     int
	attributes []*attribute

	*traversal
	size    int     // how many values there are
	valueOf []int32 // each point's
}

// attribute is one attribute on its way through the stages of decoding.
type attribute struct {
	id, meaning, dataType, width, storage int

	integers []int32   // as they were predicted
	values   []float32 // as they are meant
}

func (d *decoder) readAttributes() {
	groups := make([]*group, d.uint8())
	for i := range groups {
		groups[i] = d.readGroup()
	}
	for _, g := range groups {
		d.readDescriptions(g)
	}
	for _, g := range groups {
		if d.spend(d.mesh.Points, 1) {
			d.order(g)
			d.readValues(g)
		}
	}
}

func (d *decoder) readGroup() *group {
	if d.topology == nil {
		return &group{}
	}
	seams := d.int8()
	kind := d.uint8()
	g := &group{table: d.topology.positions, method: d.uint8()}
	switch {
	case g.method > predictionDegree:
		d.fail(fmt.Errorf("its attributes have the unknown order %d", g.method))
	case kind != perCorner:
	case seams < 0 || seams >= len(d.topology.attributes):
		d.fail(errors.New("an attribute names seams that are not there"))
	default:
		g.table = d.topology.attributes[seams]
	}
	return g
}

func (d *decoder) readDescriptions(g *group) {
	for count := d.count(); count > 0 && d.err == nil; count-- {
		a := &attribute{}
		a.meaning = d.uint8()
		a.dataType = d.uint8()
		a.width = d.uint8()
		d.uint8() // whether it is normalised, which the container says too
		a.id = d.count()
		if a.width < 1 || a.width > maxWidth || sizeOf(a.dataType) == 0 {
			d.fail(fmt.Errorf("an attribute has %d numbers of type %d", a.width, a.dataType))
		}
		g.attributes = append(g.attributes, a)
	}
	for _, a := range g.attributes {
		a.storage = d.uint8()
	}
}

// order works out which value of a group each point has.
func (d *decoder) order(g *group) {
	g.valueOf = make([]int32, d.mesh.Points)
	if g.table == nil {
		g.size = d.mesh.Points
		for point := range g.valueOf {
			g.valueOf[point] = int32(point)
		}
		return
	}
	g.traversal = traverse(g.table, g.method)
	g.size = len(g.corners)
	for c, point := range d.mesh.Indices {
		g.valueOf[point] = int32(g.valueAt(corner(c)))
	}
}

// readValues reads the values of all of a group's attributes, and after them what turns those into floats.
func (d *decoder) readValues(g *group) {
	for _, a := range g.attributes {
		if !d.spend(d.mesh.Points, a.width) {
			return
		}
		switch {
		case a.storage == plainValues:
			d.readPlain(a, g.size)
		case a.storage == integerValues, a.storage == quantisedValues:
			a.integers = d.readIntegers(g, a.width)
		case a.storage == normalValues && a.width == 3:
			a.integers = d.readIntegers(g, 2)
		default:
			d.fail(fmt.Errorf("an attribute has the unknown storage %d", a.storage))
		}
		if a.meaning == positionAttribute && d.positions == nil && len(a.integers) == 3*g.size {
			d.positions = func(point int) vector {
				p := a.integers[3*g.valueOf[point]:]
				return vector{int64(p[0]), int64(p[1]), int64(p[2])}
			}
		}
	}
	for _, a := range g.attributes {
		d.convert(a)
		if d.err != nil {
			return
		}
		values := make([]float32, 0, d.mesh.Points*a.width)
		for _, value := range g.valueOf {
			values = append(values, a.values[int(value)*a.width:][:a.width]...)
		}
		d.mesh.Attributes[a.id] = Attribute{Width: a.width, Values: values, Integer: a.dataType != typeFloat32}
	}
}

func sizeOf(dataType int) int {
	switch dataType {
	case typeInt8, typeUint8:
		return 1
	case typeInt16, typeUint16:
		return 2
	case typeInt32, typeUint32, typeFloat32:
		return 4
	}
	return 0
}

// number is what some bits mean in a type.
func number(bits uint32, dataType int) float32 {
	switch dataType {
	case typeInt8:
		return float32(int8(bits))
	case typeInt16:
		return float32(int16(bits))
	case typeInt32:
		return float32(int32(bits))
	case typeFloat32:
		return math.Float32frombits(bits)
	}
	return float32(bits)
}

func (d *decoder) readPlain(a *attribute, count int) {
	for len(a.values) < count*a.width && d.err == nil {
		a.values = append(a.values, number(d.unsigned(sizeOf(a.dataType)), a.dataType))
	}
}

// convert turns an attribute's integers into its values.
func (d *decoder) convert(a *attribute) {
	switch a.storage {
	case integerValues:
		for _, n := range a.integers {
			a.values = append(a.values, number(uint32(n), a.dataType))
		}
	case quantisedValues:
		origin := make([]float32, a.width)
		for k := range origin {
			origin[k] = d.float32()
		}
		extent := d.float32()
		step := extent / float32(d.largestQuantised())
		for i, n := range a.integers {
			a.values = append(a.values, float32(float32(n)*step)+origin[i%a.width])
		}
	case normalValues:
		o := newOctahedron(d.largestQuantised())
		for i := 0; i < len(a.integers); i += 2 {
			normal := o.unitVector(a.integers[i], a.integers[i+1])
			a.values = append(a.values, normal[:]...)
		}
	}
}

// largestQuantised reads a number of bits, and returns the most that they can hold.
func (d *decoder) largestQuantised() int32 {
	bits := d.uint8()
	if bits < 1 || bits > 30 {
		d.fail(fmt.Errorf("an attribute is quantised to %d bits", bits))
		return 3
	}
	return 1<<bits - 1
}
