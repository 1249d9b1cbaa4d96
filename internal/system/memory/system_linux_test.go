package memory

import (
	"testing"
	"testing/fstest"
)

func TestTheTightestLimitCounts(t *testing.T) {
	root := fstest.MapFS{}
	for _, step := range []struct {
		file, text string
		want       int64
	}{
		{"proc/meminfo", "MemTotal: 99 kB\nMemAvailable:   50 kB\nSwapFree: 10 kB\n", 60<<10 + 100},
		{"proc/self/limits", "Max data size   40960  unlimited  bytes\nMax address space  unlimited unlimited bytes\n", 40<<10 + 300},
		{"proc/self/status", "VmSize:\t900 kB\nVmData:\t 8 kB\n", 32<<10 + 300},
		{"sys/fs/cgroup/memory.max", "max\n", 32<<10 + 300},
		{"sys/fs/cgroup/a/memory.max", "20000\n", 32<<10 + 300},
		{"proc/self/cgroup", "0::/a/b\n", 20000 - 700},
		{"proc/self/cgroup", "5:cpu:/other\n4:hugetlb,memory:/box/job/step\n0::/a/b\n", 20000 - 700},
		{"sys/fs/cgroup/memory/memory.limit_in_bytes", "9000\n", 9000 - 700},
		{"sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1000\n", 9000 - 700},
		{"sys/fs/cgroup/memory/job/step/memory.limit_in_bytes", "8000\n", 8000 - 700}, // box is mounted as the top
		{"sys/fs/cgroup/memory/box/job/step/memory.limit_in_bytes", "7000\n", 7000 - 700},
		{"sys/fs/cgroup/memory/box/memory.limit_in_bytes", "6000\n", 6000 - 700},
	} {
		root[step.file] = &fstest.MapFile{Data: []byte(step.text)}
		if got := roomIn(root, heap{mapped: 1000, idle: 100, released: 200}); got != step.want {
			t.Errorf("with %s there is room for %d, want %d", step.file, got, step.want)
		}
	}
}
