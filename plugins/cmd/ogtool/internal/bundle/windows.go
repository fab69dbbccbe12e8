package bundle

import (
	"bytes"
	"debug/pe"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	sdlDLL = "SDL2.dll"
	// sdlOverride is the variable by which a program with SDL linked in is told to use another.
	sdlOverride = "SDL_DYNAMIC_API"
)

// addResources gives the programs that a player sees their icon and version, and says that they mind the screen's
// density themselves, so that Windows does not blur them. Those are the kernel and the window's owner.
func (j *Job) addResources(kernel string) error {
	var sizes []image.Image
	for _, edge := range []int{256, 64, 48, 32, 16} {
		sizes = append(sizes, iconAt(j.icon, edge))
	}
	icon, err := winres.NewIconFromImages(sizes)
	if err != nil {
		return err
	}
	var set winres.ResourceSet
	if err := set.SetIcon(winres.ID(1), icon); err != nil {
		return err
	}
	var info version.Info
	for _, key := range []string{version.ProductName, version.FileDescription} {
		if err := info.Set(version.LangDefault, key, j.Manifest.Game.Name); err != nil {
			return err
		}
	}
	info.SetFileVersion(j.version())
	info.SetProductVersion(j.version())
	set.SetVersionInfo(info)
	set.SetManifest(winres.AppManifest{
		Compatibility:       winres.Win10AndAbove,
		DPIAwareness:        winres.DPIPerMonitorV2,
		LongPathAware:       true,
		UseCommonControlsV6: true,
	})
	programs := []string{kernel}
	if render := j.Manifest.Plugins["render"]; slices.Contains(j.sdlSlots, render) {
		programs = append(programs, render.Command)
	}
	for _, program := range programs {
		if err := j.stamp(program, &set); err != nil {
			return fault.New("bundle-build", "cannot give %s its icon: %w", program, err)
		}
	}
	return nil
}

func (j *Job) stamp(program string, set *winres.ResourceSet) error {
	plain, err := os.ReadFile(filepath.Join(j.root, program))
	if err != nil {
		return err
	}
	var stamped bytes.Buffer
	if err := set.WriteToEXE(&stamped, bytes.NewReader(plain)); err != nil {
		return err
	}
	return j.write(program, stamped.Bytes(), 0o755)
}

// addDLLs puts beside each program the libraries that it needs, and that are not part of Windows. An SDL2.dll beside
// the manifest or the engine also takes the place of the SDL that is linked in.
func (j *Job) addDLLs() (sources []string, _ error) {
	for _, program := range j.programs {
		wanted := importedDLLs(program)
		if j.findDLL(sdlDLL) != "" && j.overrideSDL(program) {
			wanted = append(wanted, sdlDLL)
		}
		for ; len(wanted) > 0; wanted = wanted[1:] {
			name := wanted[0]
			from, to := j.findDLL(name), filepath.Join(filepath.Dir(program), name)
			if from == "" && strings.EqualFold(name, sdlDLL) {
				return nil, fault.New("bundle-library", "%s needs %s", filepath.Base(program), name).
					Fix("put it beside the manifest")
			}
			if _, err := os.Stat(to); from == "" || err == nil {
				continue
			}
			relative, _ := filepath.Rel(j.root, to) // programs are under the root
			if err := j.copy(from, relative); err != nil {
				return nil, err
			}
			sources = append(sources, from)
			wanted = append(wanted, importedDLLs(from)...)
		}
	}
	if j.sdlSlots != nil && j.findDLL(sdlDLL) == "" {
		fmt.Fprintf(j.Progress, "using SDL 2.0.12, which cannot rumble a DualSense or show an input method's "+
			"candidates; for those, put the %s of a newer SDL 2 beside the manifest\n", sdlDLL)
	}
	return sources, nil
}

// overrideSDL reports whether a program is one of the engine's SDL plugins, and has those slots load the DLL.
func (j *Job) overrideSDL(program string) (uses bool) {
	for _, s := range j.sdlSlots {
		if filepath.Join(j.root, s.Command) == program {
			s.setEnv(sdlOverride, sdlDLL) // Windows looks beside the program first
			uses = true
		}
	}
	return uses && !slices.Contains(importedDLLs(program), sdlDLL)
}

// findDLL returns "" for a library that is not there, or that belongs to Windows.
func (j *Job) findDLL(name string) string {
	dirs := []string{j.Manifest.Dir, j.Engine}
	if runtime.GOOS == "windows" {
		system := os.Getenv("SystemRoot")
		if _, err := os.Stat(filepath.Join(system, "System32", name)); err == nil && name != sdlDLL {
			return ""
		}
		if !strings.HasPrefix(strings.ToLower(name), "api-ms-") {
			dirs = append(dirs, filepath.SplitList(os.Getenv("PATH"))...)
		}
	}
	for _, dir := range dirs {
		if path := filepath.Join(dir, name); platformOf(path) == j.Manifest.Platform {
			return path
		}
	}
	return ""
}

func importedDLLs(path string) (names []string) {
	f, err := pe.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close()
	symbols, _ := f.ImportedSymbols()
	for _, symbol := range symbols {
		_, name, _ := strings.Cut(symbol, ":")
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
