package bundle

import (
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

func TestWindowsProgramsGetTheirLibraries(t *testing.T) {
	if _, err := exec.LookPath(mingw); err != nil {
		t.Skip("mingw-w64 is not installed")
	}
	dir := t.TempDir()
	compile := exec.Command("sh", "-ec", `cc() { code=$1; shift; echo "$code" | `+mingw+` -xc - -xnone "$@"; }
		mkdir -p engine linked/bin dynamic/bin bare/bin
		cc 'int helper(void) { return 1; }' -shared -o engine/libhelper.dll
		cc 'int helper(void); int sdl(void) { return helper(); }' -shared -o engine/SDL2.dll engine/libhelper.dll
		cc 'int main(void) { return 0; }' -o linked/bin/game.exe
		cc 'int sdl(void); int main(void) { return sdl(); }' -o dynamic/bin/game.exe engine/SDL2.dll
		cp dynamic/bin/game.exe bare/bin`)
	compile.Dir = dir
	if out, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	add := func(root, engine string) (files []string, slot *Slot, _ error) {
		slot = &Slot{Command: "bin/game.exe"}
		j := Job{
			Manifest: Manifest{Platform: "windows-amd64", Dir: dir}, Engine: filepath.Join(dir, engine),
			Progress: io.Discard, root: filepath.Join(dir, root), sdlSlots: []*Slot{slot},
			programs: []string{filepath.Join(dir, root, slot.Command)},
		}
		_, err := j.addDLLs()
		paths, _ := filepath.Glob(filepath.Join(j.root, "bin/*.dll"))
		for _, path := range paths {
			files = append(files, filepath.Base(path))
		}
		return files, slot, err
	}
	if files, slot, err := add("linked", "nowhere"); files != nil || slot.Env != nil || err != nil {
		t.Errorf("with no newer SDL: %v, %v, %v", files, slot.Env, err)
	}
	for _, root := range []string{"linked", "dynamic"} {
		files, slot, err := add(root, "engine")
		if !slices.Equal(files, []string{"SDL2.dll", "libhelper.dll"}) || slot.Env[sdlOverride] != "SDL2.dll" {
			t.Errorf("%s: %v, %v, %v", root, files, slot.Env, err)
		}
	}
	if _, _, err := add("bare", "nowhere"); fault.Code(err) != "bundle-library" {
		t.Errorf("without the SDL that it needs: %v", err)
	}
}
