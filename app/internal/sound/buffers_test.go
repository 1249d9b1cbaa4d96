package sound

import "testing"

func TestBuffersSuitOtosDrivers(t *testing.T) {
	const (
		macQueueBytes = 12288 // the least for each of the four in oto's driver_darwin.go
		floatFrame    = 8     // bytes
	)
	for goos, parts := range map[string]int{"darwin": 4, "linux": 2, "windows": 1} {
		device, ahead := buffers(goos)
		request := int(device.Milliseconds()) * SampleRate / 1000 / parts
		if request > ahead || goos == "darwin" && request*floatFrame < macQueueBytes {
			t.Errorf("on %s the device asks for %d frames at once, and %d are ready", goos, request, ahead)
		}
	}
}
