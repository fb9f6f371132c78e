package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

// smallDisk mounts a file system of 8 MiB, or skips the test.
func smallDisk(t *testing.T) string {
	dir := t.TempDir()
	if err := unix.Mount("tmpfs", dir, "tmpfs", 0, "size=8m"); err != nil {
		t.Skipf("a tmpfs can't be mounted: %v", err)
	}
	t.Cleanup(func() { succeed(t, unix.Unmount(dir, unix.MNT_DETACH)) })
	return dir
}

// writeUntilRefused adds what is acknowledged to texts, and checks that the refusal is clear and changes nothing.
func writeUntilRefused(t *testing.T, c apitest.Client, texts textsByID, message string) {
	t.Helper()
	for i := range 500 {
		s := says("s", name("large", i), name("large", i))
		s.Metadata = api.Object(`{"padding":["` + strings.Repeat("x", 15000) + `"]}`)
		reply := c.Do("POST", "memories", s)
		if reply.Status < 300 {
			texts[*s.ID] = s.Text
			continue
		}
		if refusal := apitest.Decode[api.Problem](t, reply); reply.Status != 503 || !strings.Contains(refusal.Detail, message) {
			t.Fatalf("got %d %s, want 503 and %q", reply.Status, reply.Body, message)
		}
		equal(t, "the memories while there is no room", storedTexts(c), texts)
		equal(t, "a search while there is no room", c.Find(api.Search{Query: "word7"}), []string{"m7"})
		return
	}
	t.Fatal("no write was refused")
}

// recovers checks that the service works again once there is room, and after a crash.
func recovers(t *testing.T, p *apitest.Process, stores apitest.Stores, want textsByID) {
	t.Helper()
	p.Remember(says("s", "later", "room again"))
	want["later"] = "room again"
	holdsExactly(p.Client, want)
	p.Kill()
	holdsExactly(apitest.Spawn(t, stores.Env()...).Client, want)
}

func TestAFullDisk(t *testing.T) {
	testenv.SkipIfShort(t)
	for _, restart := range []bool{false, true} {
		t.Run(map[bool]string{false: "running", true: "restarted while full"}[restart], func(t *testing.T) {
			stores := apitest.Stores{DataDir: smallDisk(t)}
			want := stockFolder(t, stores.DataDir)
			ballast := filepath.Join(stores.DataDir, "ballast")
			succeed(t, os.WriteFile(ballast, make([]byte, 6<<20), 0o600))
			p := apitest.Spawn(t, stores.Env()...)
			p.AwaitIndexed()
			writeUntilRefused(t, p.Client, want, "the disk of the data folder is full")

			if restart {
				p.Kill()
				if err := os.WriteFile(ballast, make([]byte, 8<<20), 0o600); !errors.Is(err, unix.ENOSPC) {
					t.Fatalf("filling the rest of the disk: %v", err)
				}
				p = apitest.Spawn(t, stores.Env()...)
				if p.Exited() {
					t.Fatalf("the service does not start:\n%s", p.Log.Tail())
				}
				equal(t, "the memories after a start on the full disk", storedTexts(p.Client), want)
			}
			succeed(t, os.Remove(ballast))
			recovers(t, p, stores, want)
		})
	}
}

func TestAFileSizeLimit(t *testing.T) {
	stores := apitest.Embedded(t)
	want := stockFolder(t, stores.DataDir)
	p := apitest.Spawn(t, stores.Env()...)
	p.AwaitIndexed()
	var usual unix.Rlimit
	succeed(t, unix.Prlimit(p.PID(), unix.RLIMIT_FSIZE, nil, &usual))
	succeed(t, unix.Prlimit(p.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 1 << 20, Max: usual.Max}, nil))
	writeUntilRefused(t, p.Client, want, "free space")
	succeed(t, unix.Prlimit(p.PID(), unix.RLIMIT_FSIZE, &usual, nil))
	recovers(t, p, stores, want)
}

const readOnlyMessage = "the data folder is read-only"

func TestAReadOnlyMount(t *testing.T) {
	stores := apitest.Stores{DataDir: smallDisk(t)}
	want := stockFolder(t, stores.DataDir)
	succeed(t, unix.Mount("", stores.DataDir, "", unix.MS_REMOUNT|unix.MS_RDONLY, ""))
	refusesToStart(t, readOnlyMessage, stores.Env()...)
	refusesToStart(t, readOnlyMessage, "STEMMA_DATA_DIR="+filepath.Join(stores.DataDir, "new"))
	succeed(t, unix.Mount("", stores.DataDir, "", unix.MS_REMOUNT, ""))
	holdsExactly(apitest.Spawn(t, stores.Env()...).Client, want)
}

func TestAFolderWithoutWritePermission(t *testing.T) {
	stores := apitest.Embedded(t)
	want := stockFolder(t, stores.DataDir)
	setModes := func(folder, file os.FileMode) {
		entries, err := os.ReadDir(stores.DataDir)
		succeed(t, errors.Join(err, os.Chmod(stores.DataDir, folder)))
		for _, entry := range entries {
			succeed(t, os.Chmod(filepath.Join(stores.DataDir, entry.Name()), file))
		}
	}
	setModes(0o555, 0o444)

	cmd := apitest.Command(t, "api", append(stores.Env(), "STEMMA_ADDR=127.0.0.1:0", "STEMMA_EMBEDDER=none"))
	if os.Geteuid() == 0 { // Root ignores modes.
		const nobody = 65534
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		succeed(t, os.Chmod(filepath.Dir(stores.DataDir), 0o755))
	}
	var log apitest.Log
	cmd.Stderr = &log
	succeed(t, cmd.Start())
	hang := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	defer hang.Stop()
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(log.String(), readOnlyMessage) {
		t.Errorf("got %v and this log, want the exit code 1 and %q:\n%s", err, readOnlyMessage, log.String())
	}

	setModes(0o700, 0o600)
	holdsExactly(apitest.Spawn(t, stores.Env()...).Client, want)
}
