package bundle

import (
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"io/fs"
	"runtime"
	"strings"

	"github.com/ogkernel/ogkernel/configs"
)

const host = runtime.GOOS + "-" + runtime.GOARCH

func (j *Job) linux() bool   { return strings.HasPrefix(j.Manifest.Platform, "linux") }
func (j *Job) windows() bool { return strings.HasPrefix(j.Manifest.Platform, "windows") }
func (j *Job) mac() bool     { return strings.HasPrefix(j.Manifest.Platform, "darwin") }

func (j *Job) executable(name string) string {
	if j.windows() {
		return name + ".exe"
	}
	return name
}

// kernelPath is where the program that players run goes, from the manifest.
func (j *Job) kernelPath() string {
	if j.mac() {
		return macPrograms + j.name
	}
	return j.executable(j.name)
}

// programPath is where any other program goes.
func (j *Job) programPath(file string) string {
	if !j.mac() {
		return "bin/" + file
	}
	if strings.EqualFold(file, j.name) {
		file += "-plugin"
	}
	return macPrograms + file
}

func platforms() (names []string) {
	files, _ := fs.ReadDir(configs.Files, "bundles")
	for _, f := range files {
		if name := strings.TrimSuffix(f.Name(), ".toml"); name != "js-wasm" { // which is for Node, and not for players
			names = append(names, name)
		}
	}
	return names
}

// platformOf returns the platform that a file is an executable for, or "" for any other file.
func platformOf(path string) string {
	name := func(system string, amd64, arm64 bool) string {
		switch {
		case amd64:
			return system + "-amd64"
		case arm64:
			return system + "-arm64"
		}
		return system + " on another processor"
	}
	if f, err := elf.Open(path); err == nil {
		defer f.Close()
		return name("linux", f.Machine == elf.EM_X86_64, f.Machine == elf.EM_AARCH64)
	}
	if f, err := macho.Open(path); err == nil {
		defer f.Close()
		return name("darwin", f.Cpu == macho.CpuAmd64, f.Cpu == macho.CpuArm64)
	}
	if f, err := pe.Open(path); err == nil {
		defer f.Close()
		return name("windows", f.Machine == pe.IMAGE_FILE_MACHINE_AMD64, f.Machine == pe.IMAGE_FILE_MACHINE_ARM64)
	}
	return ""
}
