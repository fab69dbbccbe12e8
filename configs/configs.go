// Package configs says which plugin fills which slot on each platform and in each
// kind of run. Its defaults, bundles and profiles are pieces of a manifest, laid under the game's own.
package configs

import "embed"

// Files holds defaults.toml, bundles/OS-ARCH.toml, profiles/NAME.toml and subcommands.toml;
// and summary.json, which is what a run's summary says of things whose plugins did not run.
//
//go:embed *.toml summary.json bundles profiles
var Files embed.FS

// Deterministic is the compiler flag that every game is built with, as a -gcflags value. It forbids
// fused multiply-add, and makes float-to-integer overflow the same on every processor.
const Deterministic = "-d=fmahash=qn,converthash=qy"
