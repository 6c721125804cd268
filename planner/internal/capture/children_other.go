//go:build !unix

package capture

import "os/exec"

// killWithItsChildren leaves a command as it is, as this system has no process groups.
func killWithItsChildren(*exec.Cmd) {}
