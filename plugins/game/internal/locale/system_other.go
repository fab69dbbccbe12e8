//go:build !windows && !darwin

package locale

// ofSystem has nothing to add where the environment holds the language.
func ofSystem() string { return "" }
