package gltf_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/gltf"
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// TestCorpusFacts checks real files against the facts that the corpus lists for them.
func TestCorpusFacts(t *testing.T) {
	root := plugintest.Corpus(t)
	root = filepath.Join(root, "assets")
	rows := regexp.MustCompile("(?m)^\\| `([^`]+\\.gl(?:b|tf))` .*\\| (.*) \\|$").
		FindAllStringSubmatch(string(must(os.ReadFile(filepath.Join(root, "SOURCES.md")))), -1)
	if len(rows) < 30 {
		t.Fatalf("only %d models are listed", len(rows))
	}
	for _, row := range rows {
		m, err := gltf.Load(os.DirFS(root), row[1])
		if err != nil {
			t.Error(err)
			continue
		}
		for _, fact := range facts(m) {
			if !strings.Contains("; "+row[2]+";", "; "+fact+";") {
				t.Errorf("%s has %q; the corpus says %q", row[1], fact, row[2])
			}
		}
		if strings.Contains(row[2], "animations") != (len(m.Clips) > 0) ||
			strings.Contains(row[2], "joints") != (len(m.Skins) > 0) {
			t.Errorf("%s has %d clips and %d skins", row[1], len(m.Clips), len(m.Skins))
		}
	}
}

func facts(m *model3d.Model) []string {
	var vertices, primitives, drawn, targets int
	has := map[string]bool{}
	for _, mesh := range m.Meshes {
		for _, p := range mesh.Primitives {
			vertices += len(p.Positions)
			primitives++
			targets = max(targets, len(p.Targets))
			for name, n := range map[string]int{
				"COLOR_0":    len(p.Colors),
				"JOINTS_0":   len(p.Joints),
				"NORMAL":     len(p.Normals),
				"POSITION":   1,
				"TANGENT":    len(p.Tangents),
				"TEXCOORD_0": len(p.UVs[0]),
				"WEIGHTS_0":  len(p.Weights),
			} {
				has[name] = has[name] || n > 0
			}
		}
	}
	var rest model3d.Pose
	m.Rest(&rest)
	for p := range m.Posed(&rest) {
		drawn += p.Triangles()
	}
	triangles := fmt.Sprint(m.Triangles(), " triangles")
	attributes := "attributes"
	if drawn != m.Triangles() {
		triangles += fmt.Sprintf(" (%d drawn in the scene)", drawn)
	}
	for name := range strings.FieldsSeq("COLOR_0 JOINTS_0 NORMAL POSITION TANGENT TEXCOORD_0 WEIGHTS_0") {
		if has[name] {
			attributes += " " + name
		}
	}
	all := []string{triangles, attributes, fmt.Sprint(vertices, " vertices"),
		fmt.Sprintf("nodes %d, meshes %d, primitives %d, materials %d, images %d",
			len(m.Nodes), len(m.Meshes), primitives, len(m.Materials), len(m.Images))}
	for _, skin := range m.Skins {
		all = append(all, fmt.Sprint("joints ", len(skin.Joints)))
	}
	if targets > 0 {
		all = append(all, fmt.Sprint("morph targets ", targets))
	}
	var clips []string
	for _, clip := range m.Clips {
		clips = append(clips, fmt.Sprintf("%s ends %.3f s",
			strings.Replace(clip.Name, "0", "(unnamed)", 1), clip.Duration))
	}
	if clips != nil {
		all = append(all, "animations "+strings.Join(clips, ", "))
	}
	return all
}
