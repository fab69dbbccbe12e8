package devserver

import (
	"encoding/json"
	"path/filepath"
	"strings"
)

// A page's Go has the paths of Unix, so there C:\game is /C:/game.

func pagePath(native string) string {
	if filepath.VolumeName(native) == "" {
		return native
	}
	return "/" + filepath.ToSlash(native)
}

func nativePath(inPage string) string {
	if rest := strings.TrimPrefix(inPage, "/"); filepath.VolumeName(rest) != "" {
		inPage = rest
	}
	if inPage == "" {
		return ""
	}
	return filepath.Clean(filepath.FromSlash(inPage))
}

// withPagePath converts the value of a KEY=VALUE, if that is a path as a flag writes one.
func withPagePath(pair string) string {
	key, value, _ := strings.Cut(pair, "=")
	var path string
	if json.Unmarshal([]byte(value), &path) != nil || !filepath.IsAbs(path) {
		return pair
	}
	quoted, _ := json.Marshal(pagePath(path)) // a string cannot fail
	return key + "=" + string(quoted)
}
