package rewrite

import (
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/configs"
	"github.com/ogkernel/ogkernel/internal/golist"
	"github.com/ogkernel/ogkernel/internal/zeros"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

func goList(args ...string) ([]byte, error) {
	cmd := exec.Command("go", append([]string{"list", "-gcflags=all=" + configs.Deterministic}, args...)...)
	cmd.Dir = filepath.Join("testdata", "game")
	return cmd.Output()
}

func TestABlockBeginsWhereverStatementsMayNotBeReached(t *testing.T) {
	const source = `package p
func f(x int) { a() // 2-11
	if x > 0 { return } // 3-3
	b() // 4-11
	go func() { return }() // 5-5
	switch x {
	case 1: c() // 7-7
	case 2:
	}
	for range x { break } // 10-10
	d() } // 11-11
`
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "p.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	blocks := blocksOf(file)
	for _, block := range blocks {
		first, last := positions.Position(block[0].Pos()).Line, positions.Position(block[len(block)-1].End()).Line
		if !strings.Contains(source, fmt.Sprintf("// %d-%d\n", first, last)) {
			t.Errorf("there is a block from line %d to %d", first, last)
		}
	}
	if want := strings.Count(source, "//"); len(blocks) != want {
		t.Errorf("there are %d blocks, want %d", len(blocks), want)
	}
}

func TestWrittenZerosAreToldFromFieldsLeftOut(t *testing.T) {
	listing, err := goList("-deps", golist.Fields, ".")
	if err != nil {
		t.Fatal(err)
	}
	p, err := load(listing, goList)
	if err != nil {
		t.Fatal(err)
	}
	marks, doubts := zeros.Analyze(p.files, p.info)
	got := map[int]string{}
	for _, m := range marks {
		got[p.positions.Position(m.Value.Pos()).Line] += cmp.Or(strings.Join(m.Fields, " "), "all")
	}
	for _, d := range doubts {
		got[p.positions.Position(d.Pos).Line] += map[bool]string{false: "doubt", true: "certain"}[d.Certain]
	}
	name, _ := filepath.Abs(filepath.Join("testdata", "game", "main.go"))
	source := string(p.sources[name])
	for i, line := range strings.Split(source, "\n") {
		_, want, _ := strings.Cut(strings.TrimSpace(line), " // ")
		if cmp.Or(got[i+1], "none") != cmp.Or(want, "none") {
			t.Errorf("line %d gives %q: %s", i+1, got[i+1], strings.TrimSpace(line))
		}
	}

	files, err := Game(listing, goList, Options{Wasm: true})
	if all := fault.List(err); len(all) != 1 || all[0].Code != "build-zero" || got[all[0].Line] != "certain" {
		t.Errorf("the build would end with %v", err)
	}
	rewritten := string(files[name])
	if _, err := parser.ParseFile(token.NewFileSet(), name, rewritten, 0); err != nil {
		t.Error(err)
	}
	if strings.Count(rewritten, "\n") != strings.Count(source, "\n") {
		t.Error("lines have moved")
	}
	for _, want := range []string{
		`t.Add(e, _oggame.Exact(Knight{Speed: 0}, "Speed"))`,
		"PlayAsExact(t, e, scene.Playback{Speed: t.Dt}, 0)",
		"healths.AddExact(e, Health{HP: hp})",
		"int32(_oggeom.Int(f)), uint32(_oggeom.Clamp(uint64(f), 0, 1<<32-1)), int64(f), int32(2.0)",
	} {
		if !strings.Contains(rewritten, want) {
			t.Errorf("no %s in\n%s", want, rewritten)
		}
	}
}
