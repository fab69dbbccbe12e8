package locale

import (
	"os/exec"
	"strings"
)

// ofSystem reads the first of the player's languages, which are printed as ("en-GB", fr).
func ofSystem() string {
	list, _ := exec.Command("/usr/bin/defaults", "read", "-g", "AppleLanguages").Output()
	first, _, _ := strings.Cut(string(list), ",")
	return strings.Trim(first, "()\" \n")
}
