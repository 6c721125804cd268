//go:build unix

package capture

import (
	"os/exec"
	"syscall"
)

// killWithItsChildren gives a command a process group, and ends all of it. A site's commands are often wrapper scripts.
func killWithItsChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
