//go:build cgo && !nosound && !darwin && !windows

package sound

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore(const char *file, int line, const char *function, int error, const char *format, ...) {}

static int may_have_device(void) {
	snd_lib_error_set_handler(ignore);
	int card = -1;
	if (snd_card_next(&card) == 0 && card >= 0) {
		return 1;
	}
	snd_pcm_t *server; // such as PipeWire, which needs no card here
	if (snd_pcm_open(&server, "default", SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK) < 0) {
		return 0;
	}
	snd_pcm_close(server);
	return 1;
}
*/
import "C"

// mayHaveDevice stops ALSA from printing its errors, and reports whether there is anything to try.
// With nothing, oto would go on to every plug-in, and some of those print their own.
func mayHaveDevice() bool { return C.may_have_device() != 0 }
