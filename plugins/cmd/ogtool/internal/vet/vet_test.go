package vet

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

func TestEachPlantedHazardIsFoundAndNothingElse(t *testing.T) {
	file := filepath.Join("testdata", "planted", "main.go")
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var got, want []string
	for i, line := range strings.Split(string(source), "\n") {
		if _, code, ok := strings.Cut(line, "// vet-"); ok {
			want = append(want, fmt.Sprintf("%s:%d vet-%s", file, i+1, code))
		}
	}
	findings, _, err := Packages(t.Context(), filepath.Dir(file), []string{"./..."})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range findings {
		got = append(got, fmt.Sprintf("%s:%d %s", f.File, f.Line, f.Code))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	const across = "helper.Falloff leads to helper.go:11, where math.Pow gives other bits on other processors; " +
		"fix: use geom.Pow"
	if !strings.Contains(fmt.Sprint(findings), across) {
		t.Errorf("no %q in %v", across, findings)
	}
}

func TestTheExamplesAndTheSDKsModulesPass(t *testing.T) {
	findings, count, err := Packages(t.Context(), "../../../../..", []string{"./examples/...", "./plugins/game/..."})
	if err != nil || count < 2 {
		t.Fatalf("%d packages: %v", count, err)
	}
	for _, f := range findings {
		t.Error(f)
	}
}

func TestAFolderWithNoCodeIsAnError(t *testing.T) {
	if _, _, err := Packages(t.Context(), t.TempDir(), []string{"./..."}); fault.Code(err) != "vet-load" {
		t.Errorf("got %v", err)
	}
}
