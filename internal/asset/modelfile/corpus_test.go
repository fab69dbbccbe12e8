package modelfile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// TestCompressedAndOBJCorpusFacts checks real files against the facts that the corpus lists for them.
func TestCompressedAndOBJCorpusFacts(t *testing.T) {
	root := plugintest.Corpus(t, "more-assets")
	sources, err := os.ReadFile(filepath.Join(root, "SOURCES.md"))
	rows := regexp.MustCompile("(?m)^\\| `([^`]+\\.(?:glb|gltf|obj))` .*\\| (.*) \\|$").
		FindAllStringSubmatch(string(sources), -1)
	if err != nil || len(rows) < 8 {
		t.Fatalf("%d models are listed: %v", len(rows), err)
	}
	for _, row := range rows {
		name := row[1]
		listed := "; " + row[2] + ";"
		m, err := modelfile.Load(os.DirFS(root), name)
		if err != nil {
			t.Error(err)
			continue
		}
		for _, fact := range facts(m, strings.HasSuffix(name, ".obj")) {
			if !strings.Contains(listed, "; "+fact+";") {
				t.Errorf("%s has %q; the corpus says %q", name, fact, row[2])
			}
		}
	}
}

func facts(m *model3d.Model, obj bool) []string {
	var rest model3d.Pose
	m.Rest(&rest)
	box := model3d.EmptyBox()
	for _, positions := range m.Posed(&rest) {
		for _, p := range positions {
			box = box.Union(model3d.Box{Min: p, Max: p})
		}
	}
	point := func(p geom.Vec3) string { return fmt.Sprintf("(%.3f, %.3f, %.3f)", p.X, p.Y, p.Z) }
	all := []string{fmt.Sprint(m.Triangles(), " triangles"), "bounds " + point(box.Min) + " to " + point(box.Max)}
	if obj { // its vertices are split wherever their normals differ
		return all
	}
	var vertices, primitives int
	for _, mesh := range m.Meshes {
		for _, p := range mesh.Primitives {
			vertices += len(p.Positions)
			primitives++
		}
	}
	return append(all, fmt.Sprint(vertices, " vertices"),
		fmt.Sprintf("meshes %d, primitives %d, images %d", len(m.Meshes), primitives, len(m.Images)))
}
