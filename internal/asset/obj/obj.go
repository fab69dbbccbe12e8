// Package obj reads Wavefront OBJ models, and the MTL files of their materials.
package obj

import (
	"cmp"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Limits on one model. A file past them is refused.
const (
	maxCorners     = 1 << 23 // of all faces, lines and points together
	maxFaceCorners = 1 << 12
	maxParts       = 1 << 16 // pairs of an object and a material
)

// corner is one vertex of a face, as indices from 0 into the file's lists. A list that it does not use has -1.
type corner struct{ position, uv, normal int32 }

// reader keeps what the statements so far have said.
type reader struct {
	vertexLists
	materials *library
	clipper   earClipper

	object    string
	material  string
	smoothing string // the group, or "" if faces are flat

	parts   []*part
	partOf  map[partKey]*part
	corners int
}

// vertexLists are what faces index.
type vertexLists struct {
	positions []geom.Vec3
	colors    []geom.Vec4 // of each position, or fewer if the last have none
	uvs       []geom.Vec2
	normals   []geom.Vec3
}

// Load reads a model. Materials or textures that are missing do not stop it: they are its Warnings.
func Load(fsys fs.FS, name string) (*model3d.Model, error) {
	text, err := asset.ReadText(fsys, name)
	if err != nil {
		return nil, err
	}
	r := &reader{materials: newLibrary(fsys), partOf: map[partKey]*part{}}
	for s := range statements(name, text) {
		if err := r.read(s); err != nil {
			return nil, err
		}
	}
	if len(r.parts) == 0 {
		r.addPointCloud()
	}
	if len(r.parts) == 0 {
		return nil, statement{file: name}.invalid("the file has no vertices")
	}
	return r.model(name), nil
}

func (r *reader) read(s statement) error {
	switch s.keyword {
	case "v":
		return r.readPosition(s)
	case "vt":
		n, err := s.numbers(1)
		n = append(n, 0, 0)
		r.uvs = append(r.uvs, geom.V2(n[0], 1-n[1])) // V runs up the picture here, and down it in a model
		return err
	case "vn":
		n, err := s.numbers(3)
		if err != nil {
			n = make([]float32, 3) // exporters write nan for a face with no area; ours is used instead
		}
		r.normals = append(r.normals, geom.V3(n[0], n[1], n[2]))
	case "f":
		return r.readElement(s, model3d.Triangles)
	case "l":
		return r.readElement(s, model3d.Lines)
	case "p":
		return r.readElement(s, model3d.Points)
	case "o", "g":
		r.object = s.rest
	case "usemtl":
		r.material = s.rest
	case "s":
		r.smoothing = s.rest
		if s.rest == "0" || strings.EqualFold(s.rest, "off") {
			r.smoothing = ""
		}
	case "mtllib":
		return r.materials.open(s)
	case "curv", "curv2", "surf":
		return fault.New("obj-invalid", "free-form curves and surfaces are not read").
			At(s.file, s.line).Fix("convert them to a mesh before exporting")
	}
	return nil
}

// readPosition reads a point, and the sRGB colour that scanners and Blender put after it.
func (r *reader) readPosition(s statement) error {
	n, err := s.numbers(3)
	if err != nil {
		return err
	}
	if len(n) >= 6 {
		for len(r.colors) < len(r.positions) {
			r.colors = append(r.colors, white)
		}
		color := geom.Color{R: n[3], G: n[4], B: n[5], A: 1}
		if max(n[3], n[4], n[5]) > 1 {
			color = geom.Color{R: n[3] / 255, G: n[4] / 255, B: n[5] / 255, A: 1}
		}
		color = color.Linear()
		r.colors = append(r.colors, geom.V4(color.R, color.G, color.B, 1))
	}
	r.positions = append(r.positions, geom.V3(n[0], n[1], n[2]))
	return nil
}

// readElement reads a face, a line of several segments, or some points.
func (r *reader) readElement(s statement, topology model3d.Topology) error {
	words := s.words()
	r.corners += len(words)
	switch {
	case r.corners > maxCorners:
		return s.pastLimit("the model has over %d corners", maxCorners)
	case topology == model3d.Triangles && len(words) > maxFaceCorners:
		return s.pastLimit("the face has %d corners; the limit is %d", len(words), maxFaceCorners)
	case len(r.parts) >= maxParts:
		return s.pastLimit("the model has over %d parts", maxParts)
	}
	corners := make([]corner, len(words))
	for i, word := range words {
		var err error
		corners[i], err = r.parseCorner(word)
		if err != nil {
			return s.invalid("%w", err)
		}
	}

	switch {
	case topology == model3d.Points && len(corners) > 0:
		r.part(topology).addCorners(corners...)
	case topology == model3d.Lines:
		for i := 1; i < len(corners); i++ {
			r.part(topology).addCorners(corners[i-1], corners[i])
		}
	case len(corners) >= 3:
		points := make([]geom.Vec3, len(corners))
		for i, c := range corners {
			points[i] = r.positions[c.position]
		}
		triangles, ok := r.clipper.triangulate(points)
		if !ok {
			return s.pastLimit("its concave faces are too intricate to cut into triangles")
		}
		r.part(topology).addFace(corners, triangles, areaVector(points), r.smoothing)
	}
	return nil
}

// parseCorner reads v, v/vt, v//vn or v/vt/vn.
func (v *vertexLists) parseCorner(word string) (corner, error) {
	position, rest, _ := strings.Cut(word, "/")
	uv, normal, _ := strings.Cut(rest, "/")
	var c corner
	var errs [3]error
	c.position, errs[0] = parseIndex(cmp.Or(position, "0"), "vertex", len(v.positions))
	c.uv, errs[1] = parseIndex(uv, "texture coordinate", len(v.uvs))
	c.normal, errs[2] = parseIndex(normal, "normal", len(v.normals))
	return c, cmp.Or(errs[:]...)
}

// parseIndex reads an index that counts from 1, or back from the newest if it is negative. Nothing gives -1.
func parseIndex(word, what string, count int) (int32, error) {
	if word == "" {
		return -1, nil
	}
	index, err := strconv.Atoi(word)
	if index < 0 {
		index += count + 1
	}
	if err != nil || index < 1 || index > count {
		return -1, fmt.Errorf("it names %s %.20s, but there are %d so far", what, word, count)
	}
	return int32(index - 1), nil
}

// part returns the part that the present object and material have of a topology.
func (r *reader) part(topology model3d.Topology) *part {
	key := partKey{r.object, r.material, topology}
	if r.partOf[key] == nil {
		r.partOf[key] = &part{partKey: key}
		r.parts = append(r.parts, r.partOf[key])
	}
	return r.partOf[key]
}

// addPointCloud draws the vertices of a file that has nothing else, as a scanner writes.
func (r *reader) addPointCloud() {
	for i := range int32(len(r.positions)) {
		r.part(model3d.Points).addCorners(corner{position: i, uv: -1, normal: -1})
	}
}

// model makes a node and a mesh of each object.
func (r *reader) model(name string) *model3d.Model {
	m := &model3d.Model{}
	smooth := smoothNormals(r.parts)
	meshOf := map[string]int{}
	for _, p := range r.parts {
		if _, known := meshOf[p.object]; !known {
			meshOf[p.object] = len(m.Meshes)
			node := model3d.NewNode(p.object, -1, geom.Vec3{})
			node.Mesh = len(m.Meshes)
			m.Scene = append(m.Scene, len(m.Nodes))
			m.Nodes = append(m.Nodes, node)
			m.Meshes = append(m.Meshes, model3d.Mesh{Name: p.object})
		}
		geometry := p.geometry(&r.vertexLists, smooth)
		material := r.materials.find(name, p.material, geometry.Colors != nil)
		mesh := &m.Meshes[meshOf[p.object]]
		mesh.Primitives = append(mesh.Primitives, model3d.Primitive{Geometry: geometry, Material: material})
	}
	m.Materials = r.materials.all
	m.Images = r.materials.images
	m.Warnings = r.materials.warnings
	model3d.Prepare(m)
	return m
}
