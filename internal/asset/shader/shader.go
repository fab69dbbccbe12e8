// Package shader reads the GLSL files of custom materials and post passes, and finds
// their named parameters. Compiling them is a renderer's job.
package shader

import (
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Limits of one file.
const (
	MaxParams   = 16
	MaxTextures = 4
	maxBytes    = 256 << 10
)

// Sources loads files with [Load].
var Sources = asset.NewLoader(Load)

// Source is one version of a file.
type Source struct {
	Path     string
	Code     string // on the file's own lines, without comments or the parameters' declarations
	Params   []Param
	Textures []Texture
}

// Texture is a declaration such as `uniform sampler2D noise = "noise.png";`.
type Texture struct {
	Name    string
	Default string // a path from the assets folder, or ""
}

// Param is a declaration such as `uniform vec3 glow = vec3(1, 0.5, 0);`.
type Param struct {
	Name    string
	Width   int // 1 for a float, up to 4 for a vec4
	Default geom.Vec4
}

var (
	ignored  = regexp.MustCompile(`(?ms)//[^\n]*|/\*.*?\*/|^[ \t]*#version[^\n]*`)
	uniform  = regexp.MustCompile(`\buniform\b[^;]*;?`)
	sampler  = regexp.MustCompile(`^uniform\s+sampler2D\s+([A-Za-z]\w*)\s*(?:=\s*"([^"]+)")?\s*;$`)
	declared = regexp.MustCompile(`^uniform\s+(float|vec[234])\s+([A-Za-z]\w*)\s*` +
		`(?:=\s*(?:vec[234]\s*\(([^()]*)\)|([^(),]+?)))?\s*;$`)
)

// blank keeps only the line breaks of some code.
func blank(code string) string { return " " + strings.Repeat("\n", strings.Count(code, "\n")) }

// Load reads a file.
func Load(fsys fs.FS, name string) (*Source, error) {
	text, err := asset.ReadText(fsys, name)
	if err != nil {
		return nil, err
	}
	if len(text) > maxBytes {
		return nil, fault.New("shader-too-large", "the file has %d bytes", len(text)).At(name, 0).
			Fix("keep it under %d", maxBytes)
	}
	code := ignored.ReplaceAllStringFunc(strings.ReplaceAll(string(text), "\r\n", "\n"), blank)
	s := &Source{Path: name, Code: uniform.ReplaceAllStringFunc(code, blank)}
	for _, at := range uniform.FindAllStringIndex(code, -1) {
		if m := sampler.FindStringSubmatch(code[at[0]:at[1]]); m != nil {
			if err := s.addTexture(m[1], m[2], 1+strings.Count(code[:at[0]], "\n")); err != nil {
				return nil, err
			}
			continue
		}
		param, ok := parseParam(code[at[0]:at[1]])
		if !ok || len(s.Params) == MaxParams || s.Param(param.Name) >= 0 {
			return nil, fault.New("shader-param", "%.80q cannot be a parameter", code[at[0]:at[1]]).
				At(name, 1+strings.Count(code[:at[0]], "\n")).
				Fix("declare up to %d, each once, as float, vec2, vec3 or vec4 with plain numbers: "+
					"uniform vec2 wind = vec2(1, 0);", MaxParams)
		}
		s.Params = append(s.Params, param)
	}
	return s, nil
}

// addTexture declares a sampler, whose default is relative to the file.
func (s *Source) addTexture(name, file string, line int) (err error) {
	repeated := slices.ContainsFunc(s.Textures, func(t Texture) bool { return t.Name == name })
	if repeated || len(s.Textures) == MaxTextures {
		return fault.New("shader-param", "%s cannot be a texture", name).At(s.Path, line).
			Fix("declare up to %d, each once", MaxTextures)
	}
	texture := Texture{Name: name}
	if file != "" {
		texture.Default, err = asset.Resolve(s.Path, file)
	}
	s.Textures = append(s.Textures, texture)
	return err
}

func parseParam(declaration string) (Param, bool) {
	m := declared.FindStringSubmatch(declaration)
	if m == nil {
		return Param{}, false
	}
	p := Param{Name: m[2], Width: 1 + slices.Index([]string{"float", "vec2", "vec3", "vec4"}, m[1])}
	if m[3]+m[4] == "" {
		return p, true
	}
	numbers := strings.Split(m[3]+m[4], ",")
	if len(numbers) != 1 && len(numbers) != p.Width {
		return p, false
	}
	for i, part := range []*float32{&p.Default.X, &p.Default.Y, &p.Default.Z, &p.Default.W}[:p.Width] {
		value, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(numbers[i%len(numbers)]), "f"), 32)
		if err != nil {
			return p, false
		}
		*part = float32(value)
	}
	return p, true
}

// Param returns the index of the parameter with a name, or -1.
func (s *Source) Param(name string) int {
	return slices.IndexFunc(s.Params, func(p Param) bool { return p.Name == name })
}

// function returns where the definition of a function starts and ends, or nil.
func (s *Source) function(name string) []int {
	at := regexp.MustCompile(`\b\w+\s+` + regexp.QuoteMeta(name) + `\s*\([^()]*\)\s*\{`).FindStringIndex(s.Code)
	for depth := 1; at != nil && depth > 0 && at[1] < len(s.Code); at[1]++ {
		switch s.Code[at[1]] {
		case '{':
			depth++
		case '}':
			depth--
		}
	}
	return at
}

// Defines reports whether the code defines a function.
func (s *Source) Defines(function string) bool { return s.function(function) != nil }

// Without is the code less one function, on the same lines: what one stage may
// do, such as discard, another may not even compile.
func (s *Source) Without(function string) string {
	at := s.function(function)
	if at == nil {
		return s.Code
	}
	return s.Code[:at[0]] + blank(s.Code[at[0]:at[1]]) + s.Code[at[1]:]
}
