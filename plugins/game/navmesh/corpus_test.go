package navmesh_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/navmesh"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

var update = flag.Bool("update", false, "have the benchmark write Detour's lengths into testdata")

// level is one of Recast's demo meshes, baked as its demo does.
type level struct {
	*gametest.Run
	name, path string
	meshes     *navmesh.Module
	physics    *physics3d.Module
	mesh       game.Entity
	queries    [][2]geom.Vec3
}

// openLevel gives nav_test the queries of its test file, and undulating some between random points of its ground.
func openLevel(tb testing.TB, name string) *level {
	dir := plugintest.Corpus(tb, "more-assets", "navmesh")
	l := &level{name: name, path: filepath.Join(dir, "Meshes", name+".obj")}
	setup := func(g *game.Game) { l.meshes, l.physics = navmesh.Use(g), physics3d.Use(g) }
	l.Run = gametest.New(tb, setup, gametest.Options{Assets: os.DirFS(filepath.Dir(l.path))})
	l.Do(func(t *game.Tick) {
		t.Spawn(game.At3(0, 0, 0), physics3d.Mesh(game.Asset[asset.Model](t, name+".obj")))
		l.mesh = t.Spawn(navmesh.Mesh{Radius: 0.6, Height: 2, StepHeight: 0.9, CellSize: 0.3})
		r := rand.New(rand.NewPCG(1, 1))
		anywhere := func() geom.Vec3 {
			hit, _ := l.ground(t, geom.V3(5005+90*r.Float32(), 0, 5005+90*r.Float32()), 20)
			return hit.Point
		}
		for name == "undulating" && len(l.queries) < 40 {
			l.queries = append(l.queries, [2]geom.Vec3{anywhere(), anywhere()})
		}
	})
	if name == "nav_test" {
		l.queries = readQueries(tb, filepath.Join(dir, "TestCases", "nav_mesh_test.txt"))
	}
	return l
}

func (l *level) ground(t *game.Tick, p geom.Vec3, reach float32) (physics3d.Hit, bool) {
	return l.physics.Ray(t, p.Add(geom.V3(0, reach, 0)), p.Sub(geom.V3(0, reach, 0)), physics3d.Filter{})
}

func readFile(tb testing.TB, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func readQueries(tb testing.TB, path string) (queries [][2]geom.Vec3) {
	for line := range strings.Lines(readFile(tb, path)) {
		var a, b geom.Vec3
		if n, _ := fmt.Sscanf(line, "pf %f %f %f %f %f %f", &a.X, &a.Y, &a.Z, &b.X, &b.Y, &b.Z); n == 6 {
			queries = append(queries, [2]geom.Vec3{a, b})
		}
	}
	return queries
}

func numbers(text string) (all []float64) {
	for _, field := range strings.Fields(text) {
		number, _ := strconv.ParseFloat(field, 64)
		all = append(all, number)
	}
	return all
}

func length(path []geom.Vec3) (sum float32) {
	for i := 1; i < len(path); i++ {
		sum += path[i-1].Dist(path[i])
	}
	return sum
}

func TestPathsKeepToTheGroundAndAreAsShortAsDetours(t *testing.T) {
	for _, name := range []string{"nav_test", "undulating"} {
		l, theirs := openLevel(t, name), numbers(readFile(t, filepath.Join("testdata", name+".detour.txt")))
		if len(l.queries) != len(theirs) || len(theirs) < 21 {
			t.Fatalf("%s has %d queries and %d answers", name, len(l.queries), len(theirs))
		}
		l.Do(func(tick *game.Tick) {
			m := l.meshes.Open(tick, l.mesh)
			var ratios []float64
			for i, q := range l.queries {
				path, reached := m.Path(nil, q[0], q[1])
				l.checkGround(t, tick, m, path)
				if theirs[i] < 0 {
					continue
				}
				ratios = append(ratios, float64(length(path))/theirs[i])
				if !reached || float64(length(path)) > 1.05*theirs[i] {
					t.Errorf("%s: %v is reached %v in %v, and by Detour in %v",
						name, q, reached, length(path), theirs[i])
				}
			}
			slices.Sort(ratios)
			t.Logf("%s, ours over Detour's: %.3f", name, ratios)
		})
	}
}

// checkGround walks a path, and has physics say that there is ground underfoot, no steep slope, and room for the body.
func (l *level) checkGround(t *testing.T, tick *game.Tick, m navmesh.Map, path []geom.Vec3) {
	const stride, chest = 0.25, 1.55
	at := path[0]
	for _, corner := range path[1:] {
		for flat := geom.V3(1, 0, 1); corner.Sub(at).Mul(flat).Len() > 0.01; {
			before := at
			at, _ = m.Ray(at, at.Add(geom.Vec3{}.MoveToward(corner.Sub(at).Mul(flat), stride)))
			hit, ok := l.ground(tick, at, 0.6)
			body := game.At3(at.X, at.Y+chest, at.Z)
			touched := l.physics.Overlapping(tick, nil, physics3d.Sphere(0.3), body, physics3d.Filter{})
			if at.Dist(before) < 0.005 || !ok || len(touched) > 0 || hit.Normal.Y < 0.5 {
				t.Errorf("%s: on the way to %v, at %v, the ground is %+v and it touches %v",
					l.name, corner, at, hit, touched)
				return
			}
		}
	}
}

// BenchmarkAgainstDetour needs a C++ compiler and Debian's librecast-dev. A query finds the ground nearest to both
// ends, the polygons between them, and the corners of the path.
func BenchmarkAgainstDetour(b *testing.B) {
	peer := filepath.Join(b.TempDir(), "detour")
	source := filepath.Join(plugintest.Root(), "bench", "navigation", "detour.cpp")
	output, err := exec.Command("c++", "-O2", "-o", peer, source, "-lRecast", "-lDetour").CombinedOutput()
	if err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	for _, name := range []string{"nav_test", "undulating"} {
		l := openLevel(b, name)
		bake, query := l.runPeer(b, peer)
		l.Do(func(t *game.Tick) {
			l.physics.Refresh(t) // which reads the file
			start := time.Now()
			m := l.meshes.Open(t, l.mesh)
			b.ReportMetric(bake/time.Since(start).Seconds(), name+"-bake-x")
			var path []geom.Vec3
			best := time.Hour
			for range 200 {
				start = time.Now()
				for _, q := range l.queries {
					path, _ = m.Path(path[:0], q[0], q[1])
				}
				best = min(best, time.Since(start))
			}
			ours := best.Seconds() / float64(len(l.queries))
			b.ReportMetric(ours*1e6, name+"-µs")
			b.ReportMetric(query/ours, name+"-x")
		})
	}
}

// runPeer returns the seconds that Recast takes to bake the level, and that Detour takes for a query.
func (l *level) runPeer(b *testing.B, peer string) (bake, query float64) {
	var input strings.Builder
	for _, q := range l.queries {
		fmt.Fprintln(&input, q[0].X, q[0].Y, q[0].Z, q[1].X, q[1].Y, q[1].Z)
	}
	command := exec.Command(peer, l.path)
	command.Stdin = strings.NewReader(input.String())
	output, err := command.Output()
	if err == nil && *update {
		lengths := strings.SplitN(string(output), "\n", 3)[2]
		err = os.WriteFile(filepath.Join("testdata", l.name+".detour.txt"), []byte(lengths), 0o644)
	}
	if err != nil {
		b.Fatal(err)
	}
	times := numbers(string(output))
	return times[0], times[1]
}
