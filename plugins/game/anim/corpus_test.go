package anim_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func corpusModel(t testing.TB, name string) *fstest.MapFile {
	return &fstest.MapFile{Data: must(os.ReadFile(plugintest.Corpus(t, "assets", "gltf", name, name+".glb")))}
}

func foxes(t testing.TB, count int) *stage {
	return newStage(t, fstest.MapFS{"model.glb": corpusModel(t, "Fox"),
		"graph.toml": {Data: []byte(`params = { speed = 0 }
		states = [{ name = "move", blend = ["speed"], clips = [{ clip = "Survey", at = [0] }, { clip = "Walk", at = [1] }, { clip = "Run", at = [4] }] }]`)}}, count)
}

func TestFoxBlendsBySpeed(t *testing.T) {
	for speed, c := range map[float32]struct {
		from, to string
		share    float32
	}{
		0:   {"Survey", "Walk", 0},
		0.5: {"Survey", "Walk", 0.5},
		1:   {"Walk", "Run", 0},
		3:   {"Walk", "Run", 2.0 / 3},
		7:   {"Walk", "Run", 1},
	} {
		s := foxes(t, 1)
		s.set("speed", speed)
		s.Step(18)
		s.Do(func(tick *game.Tick) {
			m, got := s.models.Pose(tick, s.entity)
			from, to := m.Clip(c.from), m.Clip(c.to)
			phase := 0.3 / geom.Lerp(from.Duration, to.Duration, c.share)
			var want, other gltf.Pose
			m.Rest(&want)
			m.Rest(&other)
			m.Sample(&want, from, phase*from.Duration)
			m.Sample(&other, to, phase*to.Duration)
			want.Blend(&other, c.share)
			wanted := m.Matrices(nil, &want)
			for i, at := range m.Matrices(nil, got) {
				if off := at.Translation().Dist(wanted[i].Translation()); off > 0.05 { // the fox is 150 long
					t.Errorf("at speed %v, %s is %v out", speed, m.Nodes[i].Name, off)
				}
			}
		})
	}
}

// The two files number their nodes alike, and only RiggedFigure names them. Directions are
// compared as each figure sees them, since they face different ways.
func TestCesiumMansWalkOnRiggedFigure(t *testing.T) {
	files := fstest.MapFS{"model.glb": corpusModel(t, "RiggedFigure"), "man.glb": corpusModel(t, "CesiumMan"),
		"graph.toml": {Data: []byte(`states = [{ name = "walk", clips = [{ clip = "0", model = "man.glb" }] }]`)}}
	man := must(modelfile.Load(files, "man.glb"))
	figure := must(modelfile.Load(files, "model.glb"))
	direction := func(m *gltf.Model, pose *gltf.Pose, from, to string) geom.Vec3 {
		var rest gltf.Pose
		m.Rest(&rest)
		between := func(p *gltf.Pose, from, to string) geom.Vec3 {
			at := m.Matrices(nil, p)
			return at[figure.Node(to)].Translation().Sub(at[figure.Node(from)].Translation()).Normalize()
		}
		left := between(&rest, "leg_joint_R_1", "leg_joint_L_1")
		v := between(pose, from, to)
		return geom.V3(v.Dot(left), v.Y, v.Dot(left.Cross(geom.V3(0, 1, 0)))).Normalize()
	}
	s := newStage(t, files, 1)
	var worst, swing float32
	for tick := 7; tick < 120; tick += 7 {
		s.Step(7)
		var played, rest gltf.Pose
		figure.Rest(&rest)
		man.Rest(&played)
		man.Sample(&played, &man.Clips[0], float32(tick)/60)
		s.Do(func(t *game.Tick) {
			_, performed := s.models.Pose(t, s.entity)
			for limb := range strings.FieldsSeq("arm_joint_L_ arm_joint_R_ leg_joint_L_ leg_joint_R_") {
				for _, bone := range [][2]string{{limb + "1", limb + "2"}, {limb + "2", limb + "3"}} {
					want := direction(man, &played, bone[0], bone[1])
					degrees := func(p *gltf.Pose) float32 {
						return geom.Degrees(geom.Acos(min(want.Dot(direction(figure, p, bone[0], bone[1])), 1)))
					}
					worst = max(worst, degrees(performed))
					swing = max(swing, degrees(&rest))
				}
			}
		})
	}
	t.Logf("limbs are %.2f degrees out at worst; at rest they would be %.0f", worst, swing)
	if worst > 10 || swing < 30 {
		t.Fail()
	}
}

// BenchmarkFoxes runs 1,000 graphs that each blend two clips, and reports the share of a 60 Hz tick.
func BenchmarkFoxes(b *testing.B) {
	s := foxes(b, 1000)
	s.Step(2)
	b.ReportAllocs()
	for b.Loop() {
		s.Step(1)
	}
	b.ReportMetric(60*b.Elapsed().Seconds()/float64(b.N), "ticks")
}
