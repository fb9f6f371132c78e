//go:build unix

package devstack

import (
	"os/exec"
	"strconv"
	"syscall"
)

const venvPython = "bin/python"

// detach gives a command its own process group, so that Ctrl-C reaches only
// this program, which then stops its children in order.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
}

// afterInput returns a shell that runs command once its standard input ends.
func afterInput(command []string) *exec.Cmd {
	return exec.Command("/bin/sh", append([]string{"-c", `read -r _; "$@"`, "devstack-guard"}, command...)...)
}

func killCommand(pid int) []string { return []string{"kill", "-s", "KILL", "--", strconv.Itoa(-pid)} }

func killTree(pid int) error { return syscall.Kill(-pid, syscall.SIGKILL) }

func terminateTree(pid int) error { return syscall.Kill(-pid, syscall.SIGTERM) }
