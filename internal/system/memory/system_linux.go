package memory

import (
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"
)

func systemRoom(h heap) int64 { return roomIn(os.DirFS("/"), h) }

// roomIn takes the least of what the machine, the container and the process's own limits leave.
func roomIn(root fs.FS, h heap) int64 {
	room := int64(math.MaxInt64)
	if free, known := numberAfter(root, "proc/meminfo", "MemAvailable:"); known {
		swap, _ := numberAfter(root, "proc/meminfo", "SwapFree:")
		room = (free+swap)<<10 + h.idle
	}
	for limit, use := range map[string]string{"Max data size": "VmData:", "Max address space": "VmSize:"} {
		if most, known := numberAfter(root, "proc/self/limits", limit); known {
			used, _ := numberAfter(root, "proc/self/status", use)
			room = min(room, most-used<<10+h.idle+h.released)
		}
	}
	// A group's own count of its use includes caches that it would give up, so only ours is taken off.
	return min(room, groupLimit(root)-h.used())
}

// groupLimit is the lowest limit of the process's control group and those above it, in either version.
func groupLimit(root fs.FS) int64 {
	lowest, known := numberAfter(root, "sys/fs/cgroup/memory/memory.limit_in_bytes", "")
	if !known {
		lowest = math.MaxInt64
	}
	for group := path.Join("/", wordAfter(root, "proc/self/cgroup", "0::")); ; group = path.Dir(group) {
		if limit, known := numberAfter(root, path.Join("sys/fs/cgroup", group, "memory.max"), ""); known {
			lowest = min(lowest, limit)
		}
		if group == "/" {
			return lowest
		}
	}
}

// numberAfter knows none for a missing file, or a word such as "unlimited".
func numberAfter(root fs.FS, file, label string) (number int64, known bool) {
	number, err := strconv.ParseInt(wordAfter(root, file, label), 10, 64)
	return number, err == nil
}

func wordAfter(root fs.FS, file, label string) string {
	text, _ := fs.ReadFile(root, file)
	for line := range strings.Lines(string(text)) {
		rest, found := strings.CutPrefix(line, label)
		if words := strings.Fields(rest); found && len(words) > 0 {
			return words[0]
		}
	}
	return ""
}
