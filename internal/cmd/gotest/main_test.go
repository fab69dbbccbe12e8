package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/configs"
)

// sample has a test for each way of ending.
const sample = "./testdata/sample"

// runSample returns what a real go test of the sample prints through run, and whether that failed.
func runSample(t *testing.T, tests, list string) (string, error) {
	t.Helper()
	dir := t.TempDir()
	listPath := ""
	if list != "" {
		listPath = filepath.Join(dir, "skips")
		if err := os.WriteFile(listPath, []byte(list), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	flags := []string{"-buildvcs=false", "-gcflags=all=" + configs.Deterministic, "-vet=off", "-count=1"}
	err := run(&out, append(flags, "-run", tests, sample), listPath)
	return out.String(), err
}

func TestOnlyAListedSkipPasses(t *testing.T) {
	t.Parallel()
	const pkg = "internal/cmd/gotest/testdata/sample"
	out, err := runSample(t, "Passes|Skips", "# a comment\n"+pkg+" TestSkips there is no tool")
	if err != nil || !strings.HasPrefix(out, "ok  \t") || strings.Contains(out, "chatter") ||
		!strings.Contains(out, "skipped: "+pkg+" TestSkips/inner there is no tool here") {
		t.Errorf("with the skip listed: %v\n%s", err, out)
	}

	out, err = runSample(t, "Passes|Skips", pkg+" TestSkips another reason\n* TestSkip there is no tool")
	if err == nil || !strings.Contains(out, "--- FAIL: TestSkips/inner") {
		t.Errorf("with other skips listed: %v\n%s", err, out)
	}
}

func TestFailuresAreShownWhole(t *testing.T) {
	t.Parallel()
	out, err := runSample(t, "Passes|Fails|Exits", "")
	if err == nil || strings.Contains(out, "chatter") {
		t.Errorf("got %v\n%s", err, out)
	}
	for _, want := range []string{"--- FAIL: TestFails", "want 2", "last words", "\nFAIL\t"} {
		if !strings.Contains(out, want) {
			t.Errorf("the output lacks %q:\n%s", want, out)
		}
	}
}

func TestASkipIsListedWithItsReason(t *testing.T) {
	_, err := parseAllowList("skips", "\nkernel TestSoak\n")
	if err == nil || !strings.HasPrefix(err.Error(), "skips:2:") {
		t.Errorf("got %v", err)
	}
}
