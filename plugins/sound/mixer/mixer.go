// Package mixer describes what the engine's mixer hands to the device of an audio plugin.
package mixer

import "github.com/ogkernel/ogkernel/internal/audio/mixer"

// Rate is the frames per second of the output, which is interleaved stereo.
const Rate = mixer.Rate
