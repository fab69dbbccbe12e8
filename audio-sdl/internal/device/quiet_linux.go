package device

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>

typedef void handler(const char *file, int line, const char *function, int err, const char *format, ...);

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}

// The library is never closed, so the handler outlasts SDL's unloading of it.
static void quietALSA(void) {
	void *alsa = dlopen("libasound.so.2", RTLD_LAZY);
	int (*set)(handler *) = alsa ? dlsym(alsa, "snd_lib_error_set_handler") : 0;
	if (set) set(ignore);
}
*/
import "C"

// With no sound card, ALSA would print several lines at every attempt to open one.
// SDL's error still gives the cause.
func init() { C.quietALSA() }
