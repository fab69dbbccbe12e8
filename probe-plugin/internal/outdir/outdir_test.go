package outdir

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWritesStayInside(t *testing.T) {
	out, elsewhere := filepath.Join(t.TempDir(), "out"), t.TempDir()
	for _, name := range []string{"a.txt", "déjà vu/b.txt", filepath.Join(out, "c.txt")} {
		path, err := Dir(out).Write(name, []byte(name))
		if got, _ := os.ReadFile(path); err != nil || string(got) != name {
			t.Errorf("%s holds %q, %v", name, got, err)
		}
	}
	if err := os.Symlink(elsewhere, filepath.Join(out, "link")); err != nil {
		t.Skip(err)
	}
	up, _ := filepath.Rel(out, filepath.Join(elsewhere, "x"))
	for _, name := range []string{"", up, filepath.Join(elsewhere, "x"), "link/x", "link/deep/x"} {
		if path, err := Dir(out).Write(name, nil); err == nil {
			t.Errorf("%q was written to %s", name, path)
		}
	}
	if leaked, _ := os.ReadDir(elsewhere); len(leaked) > 0 {
		t.Errorf("written outside: %v", leaked)
	}
}
