package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/internal/dev/devstack"
)

func megabytes(now, peak int, err error) string {
	if err != nil {
		return "unknown"
	}
	return fmt.Sprintf("%d MB (peak %d)", now/1e6, peak/1e6)
}

// pidOf finds a server by the folder that it runs in. It returns 0 for one in a container.
func pidOf(server *devstack.Server) int {
	links, _ := filepath.Glob("/proc/[0-9]*/cwd") // The pattern is well formed.
	for _, link := range links {
		if dir, _ := os.Readlink(link); dir == server.Home {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(link)))
			return pid
		}
	}
	return 0
}

// processorTime returns the milliseconds that a process has used. It needs Linux.
func processorTime(pid int) (float64, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0, err
	}
	const userField, tick = 11, 10 // counted from the program's name
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	var user, system float64
	_, err = fmt.Sscan(strings.Join(fields[userField:], " "), &user, &system)
	return tick * (user + system), err
}

// meter returns a function that says how much processor time each process has used since, for each of n things.
func (g *growth) meter() func(n int) string {
	pids := map[string]int{"Stemma": g.service.Pid(), "embedder and client": os.Getpid()}
	if g.servers != nil {
		pids["Neo4j"], pids["Qdrant"] = pidOf(g.servers.neo4j.Server), pidOf(g.servers.qdrant.Server)
	}
	before := map[string]float64{}
	for name, pid := range pids {
		before[name], _ = processorTime(pid) // It fails again below.
	}
	return func(n int) string {
		var shares []string
		for _, name := range slices.Sorted(maps.Keys(pids)) {
			if now, err := processorTime(pids[name]); err == nil {
				shares = append(shares, fmt.Sprintf("%s %.2f", name, (now-before[name])/float64(n)))
			}
		}
		return "processor ms for each: " + cmp.Or(strings.Join(shares, ", "), "unknown")
	}
}

// diskPerMemory asks du, since Qdrant's files are sparse.
func diskPerMemory(ctx context.Context, server *devstack.Server, pattern string, memories int) string {
	folders, _ := filepath.Glob(filepath.Join(server.Home, pattern)) // The patterns are well formed.
	if len(folders) != 1 {
		return "unknown"
	}
	output, _ := exec.CommandContext(ctx, "du", "-sk", folders[0]).Output() // A failure leaves nothing to scan.
	var kib int
	if _, err := fmt.Sscan(string(output), &kib); err != nil {
		return "unknown"
	}
	return fmt.Sprint(kib<<10/memories, " bytes")
}

// reportDisk restarts Neo4j, which is how its Community edition is made to write everything out.
func (b *bench) reportDisk(ctx context.Context) (err error) {
	s := b.servers
	if err := s.neo4j.Restart(ctx); err != nil {
		return err
	}
	s.bolt.Close(ctx)
	if s.bolt, err = rig.Dial(s.neo4j); err != nil {
		return err
	}
	b.say("  disk for each memory, logs aside: Neo4j %s, Qdrant %s",
		diskPerMemory(ctx, s.neo4j.Server, "data/databases/neo4j", b.memories),
		diskPerMemory(ctx, s.qdrant.Server, "data/collections/"+stemmaCollection+"/*/segments", b.memories))
	return nil
}
