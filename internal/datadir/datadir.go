// Package datadir finds the folder where a user's Stemma data lives.
package datadir

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// Default returns Stemma's place in the user's data folder.
func Default() (string, error) {
	base, err := userData()
	if err != nil {
		return "", fmt.Errorf("there is no user data folder (%w); set STEMMA_DATA_DIR", err)
	}
	return filepath.Join(base, "stemma"), nil
}

func userData() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, which unlike %AppData% does not roam.
	case "darwin":
		return os.UserConfigDir()
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
