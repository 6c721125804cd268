//go:build unix

package main

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwners does what the system allows: a member of the group may keep that, and only root the owner.
func keepOwners(file *os.File, old fs.FileInfo) {
	const unchanged = -1
	if stat, known := old.Sys().(*syscall.Stat_t); known {
		_ = file.Chown(unchanged, int(stat.Gid))
		_ = file.Chown(int(stat.Uid), unchanged)
	}
}
