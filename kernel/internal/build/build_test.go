package build

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// fused prints a*a+c for values at which one rounding gives 2^-24 and two give 0.
const fused = `package main

var a, c float32 = 1 + 1.0/4096, -(1 + 1.0/2048)

func main() { println(a*a+c == 0) }
`

func TestBuildsOnDemandWithoutFusedMultiplyAdd(t *testing.T) {
	emulator, err := exec.LookPath("qemu-aarch64-static")
	if err != nil {
		t.Skip("it needs qemu-user-static, to run on a processor that has the instruction")
	}
	dir := filepath.Join(t.TempDir(), "my gäme")
	write := func(name, text string) {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("go.mod", "module fused // needs nothing of "+engine+"\n\ngo 1.26\n")
	write("main.go", fused)
	// Two would cancel ours, and go build does not know the last.
	t.Setenv("GOFLAGS", `'-gcflags=-l -B' "-ldflags=-X 'main.none=b c'" -count=1`)
	build := func() (*Program, error) {
		return Target{Dir: dir, Platform: "linux-arm64"}.Build(t.Context(), func(time.Duration) {})
	}

	first, err := build()
	if err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command(emulator, first.Path).CombinedOutput(); string(out) != "true\n" {
		t.Errorf("a*a+c == 0 gives %s (%v)", out, err)
	}
	if again, err := build(); err != nil || again.Took != 0 || again.Path != first.Path {
		t.Errorf("it was built again with nothing changed: %+v, %v", again, err)
	}
	write("more.go", "package main\n\nvar _ int = \"text\"\n")
	_, err = build()
	if e := fault.List(err); len(e) != 1 || e[0].File != filepath.Join(dir, "more.go") || e[0].Line != 3 {
		t.Errorf("a new file's error gives %v", err)
	}
}

func TestAWorkspaceAsksForTheLatestGoOfItsModules(t *testing.T) {
	for own, want := range map[string]string{"go 1.9": "1.26.2", "": "1.26.2", "go 1.26.10\r": "1.26.10"} {
		if got := latestGo([]byte("module engine\ngo 1.26.2\n"), []byte("module game\n"+own+"\n")); got != want {
			t.Errorf("with %q it asks for %s, want %s", own, got, want)
		}
	}
}
