package devstack

import (
	"os/exec"
	"strconv"
	"syscall"
)

const venvPython = `Scripts\python.exe`

// detach gives a command its own process group, so that Ctrl-C reaches only
// this program, which then stops its children in order.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// afterInput returns a shell that runs command once its standard input ends.
func afterInput(command []string) *exec.Cmd {
	return exec.Command("cmd", append([]string{"/c", "sort", "&"}, command...)...)
}

func killCommand(pid int) []string {
	return []string{"taskkill", "/F", "/T", "/PID", strconv.Itoa(pid)}
}

func killTree(pid int) error {
	command := killCommand(pid)
	return exec.Command(command[0], command[1:]...).Run()
}

// terminateTree kills, since Windows has no SIGTERM.
func terminateTree(pid int) error { return killTree(pid) }
