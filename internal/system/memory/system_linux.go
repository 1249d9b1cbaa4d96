package memory

import (
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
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
	lowest := int64(math.MaxInt64)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), ":", 3) // a number, the controllers and the group
		switch {
		case len(fields) < 3:
		case fields[1] == "":
			lowest = min(lowest, lowestAbove(root, "sys/fs/cgroup", fields[2], "memory.max"))
		case slices.Contains(strings.Split(fields[1], ","), "memory"):
			lowest = min(lowest, lowestAbove(root, "sys/fs/cgroup/memory", fields[2], "memory.limit_in_bytes"))
		}
	}
	return lowest
}

// lowestAbove returns the lowest number in a file of a group and of those that hold it. A container
// may mount one of those as the top, so the group is looked for under each shorter path too.
func lowestAbove(root fs.FS, mount, group, file string) int64 {
	lowest, steps := int64(math.MaxInt64), strings.Split(path.Join("/", group), "/")[1:]
	for len(steps) > 0 {
		if _, err := fs.Stat(root, path.Join(mount, steps[0])); err == nil {
			break
		}
		steps = steps[1:]
	}
	for depth := range len(steps) + 1 {
		if limit, known := numberAfter(root, path.Join(mount, path.Join(steps[:depth]...), file), ""); known {
			lowest = min(lowest, limit)
		}
	}
	return lowest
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
