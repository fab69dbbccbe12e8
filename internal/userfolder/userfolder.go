// Package userfolder says where a player's own files go.
package userfolder

import (
	"net/url"
	"os"
	"path/filepath"
)

// Of returns the folder for a game's saves, settings and crash reports. It may not be there yet.
func Of(game string) (string, error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "ogkernel", url.QueryEscape(game)), err
}
