// Package draco decodes triangle meshes in version 2.2 of the Draco bitstream, which is the version that
// glTF's KHR_draco_mesh_compression carries.
//
// A stream has the mesh's connectivity, then its attributes. Each attribute's values come in the order of a walk
// over the connectivity, as corrections to what the values before them predict.
package draco

import (
	"errors"
	"fmt"
)

// Mesh is a decoded mesh.
type Mesh struct {
	Points     int      // how many vertices there are
	Indices    []uint32 // three for each triangle
	Attributes map[int]Attribute
}

// Attribute is some numbers for each point. A mesh keeps it under the unique id that the stream gives it.
type Attribute struct {
	Width   int
	Values  []float32
	Integer bool // they were stored as whole numbers, which the container may mean as normalised
}

// ErrTooLarge is the error of a stream that would decode to more numbers than was allowed.
var ErrTooLarge = errors.New("the mesh is too large")

var errConnectivity = errors.New("its triangles do not join up")

// The header's codes.
const (
	triangleMesh      = 1
	sequentialMethod  = 0
	edgebreakerMethod = 1
	metadataFlag      = 0x8000
)

// decoder is the state of one call of [Decode].
type decoder struct {
	stream
	room int // how many more numbers may be made
	mesh Mesh

	topology  *topology        // nil if the connectivity is sequential
	positions func(int) vector // of a point, quantised; nil until they have been read
}

// Decode reads a mesh of at most so many numbers, counting its indices and attributes.
func Decode(data []byte, maxNumbers int) (*Mesh, error) {
	d := &decoder{stream: stream{data: data}, room: maxNumbers}
	d.mesh.Attributes = map[int]Attribute{}
	d.readConnectivity(d.readHeader())
	if d.err == nil {
		d.readAttributes()
	}
	if d.err != nil {
		return nil, d.err
	}
	return &d.mesh, nil
}

// spend counts numbers against the limit before they are allocated, and reports whether decoding can go on.
func (d *decoder) spend(count, width int) bool {
	if count > d.room/max(width, 1) {
		d.fail(ErrTooLarge)
	} else {
		d.room -= count * width
	}
	return d.err == nil
}

// readHeader returns how the connectivity is stored.
func (d *decoder) readHeader() (method int) {
	if string(d.bytes(5)) != "DRACO" {
		d.fail(errors.New("it is not Draco data"))
	}
	major := d.uint8()
	minor := d.uint8()
	if kind := d.uint8(); kind != triangleMesh {
		d.fail(errors.New("it is a point cloud, not a mesh"))
	}
	if major != 2 || minor != 2 {
		d.fail(fmt.Errorf("its bitstream is version %d.%d, not 2.2", major, minor))
	}
	method = d.uint8()
	if flags := d.unsigned(2); flags&metadataFlag != 0 {
		for attributes := d.count(); attributes > 0 && d.err == nil; attributes-- {
			d.count() // the attribute's id
			d.skipMetadata()
		}
		d.skipMetadata()
	}
	return method
}

// skipMetadata passes a tree of named values, whose nodes are stored depth first.
func (d *decoder) skipMetadata() {
	for pending := 1; d.err == nil; {
		for entries := d.count(); entries > 0 && d.err == nil; entries-- {
			d.bytes(d.uint8()) // the key
			d.bytes(d.count()) // the value
		}
		pending += d.count() - 1
		if pending == 0 {
			return
		}
		d.bytes(d.uint8()) // the name of the next node
	}
}

func (d *decoder) readConnectivity(method int) {
	switch {
	case d.err != nil:
	case method == sequentialMethod:
		d.readSequential()
	case method == edgebreakerMethod:
		d.readEdgebreaker()
	default:
		d.fail(fmt.Errorf("its connectivity has the unknown method %d", method))
	}
}

// readSequential reads a plain list of indices, which keeps the order of the vertices.
func (d *decoder) readSequential() {
	faces := d.count()
	points := d.count()
	compressed := d.uint8() == 0
	if !d.spend(faces, 3) || !d.spend(points, 1) {
		return
	}
	var indices []uint32
	if compressed {
		indices = d.symbols(3*faces, 1)
		undoIndexDeltas(indices)
	} else {
		for len(indices) < 3*faces && d.err == nil {
			indices = append(indices, d.index(points))
		}
	}
	for _, index := range indices {
		if int64(index) >= int64(points) {
			d.fail(fmt.Errorf("a triangle names point %d of %d", index, points))
			return
		}
	}
	d.mesh.Points = points
	d.mesh.Indices = indices
}

// undoIndexDeltas adds up differences whose lowest bit is their sign.
func undoIndexDeltas(indices []uint32) {
	var last uint32
	for i, delta := range indices {
		if delta&1 == 0 {
			last += delta >> 1
		} else {
			last -= delta >> 1
		}
		indices[i] = last
	}
}

// index reads one uncompressed index, whose size depends on the number of points.
func (d *decoder) index(points int) uint32 {
	switch {
	case points < 1<<8:
		return d.unsigned(1)
	case points < 1<<16:
		return d.unsigned(2)
	case points < 1<<21:
		return uint32(d.count())
	}
	return d.unsigned(4)
}
