package bundle

import (
	"context"
	"debug/elf"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	resolved = regexp.MustCompile(`(?m)^\s*(\S+) => (/.*) \(0x`)
	// systemLibrary matches what every desktop has, and what must be the player's own
	// because it belongs with their C library, graphics driver, display or sound server.
	systemLibrary = regexp.MustCompile(`^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+|z|expat|` +
		`GL|GLX|EGL|OpenGL|GLdispatch|drm|gbm|X11|X11-xcb|xcb|Xext|Xfixes|Xcursor|Xi|Xrandr|Xrender|xkbcommon|` +
		`wayland-(client|server|egl|cursor)|asound|pulse|pulse-simple|dbus-1|udev))\.so`)
)

// addLibraries copies the shared libraries that the bundle's programs need on Linux, and returns where they came from.
func (j *Job) addLibraries(ctx context.Context) (sources []string, _ error) {
	if j.Manifest.Platform != host {
		return nil, nil
	}
	paths := map[string]string{}
	for _, program := range j.programs {
		out, _ := exec.CommandContext(ctx, "ldd", program).Output() // fails for a static program or a script
		for _, match := range resolved.FindAllSubmatch(out, -1) {
			paths[string(match[1])] = string(match[2])
		}
	}
	wanted := map[string]string{}
	for queue := slices.Clone(j.programs); len(queue) > 0; queue = queue[1:] {
		for _, name := range imports(queue[0]) {
			if path := paths[name]; path != "" && wanted[name] == "" && !systemLibrary.MatchString(name) {
				wanted[name] = path
				queue = append(queue, path)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if err := j.copy(wanted[name], "lib/"+name); err != nil {
			return nil, err
		}
		sources = append(sources, wanted[name])
	}
	for _, s := range j.Manifest.Plugins {
		program := filepath.Join(j.root, s.Command)
		carried := slices.ContainsFunc(imports(program), func(name string) bool { return wanted[name] != "" })
		if carried && !findsOwnLibraries(program) { // only a third party's, since this reaches its children too
			s.setEnv("LD_LIBRARY_PATH", "lib") // a plugin runs in the manifest's folder
		}
	}
	return sources, nil
}

func imports(path string) []string {
	f, err := elf.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close()
	names, _ := f.ImportedLibraries()
	return names
}

// findsOwnLibraries reports whether a program in bin looks in lib by itself, as the engine's do.
func findsOwnLibraries(program string) bool {
	f, err := elf.Open(program)
	if err != nil {
		return false
	}
	defer f.Close()
	paths, _ := f.DynString(elf.DT_RPATH)
	return strings.Contains(strings.Join(paths, ":"), "$ORIGIN/../lib")
}
