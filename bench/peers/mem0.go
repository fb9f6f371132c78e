package main

import (
	"context"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

//go:embed mem0_driver.py
var mem0Driver string

// mem0 is the peer, in a Python process. It is not safe for concurrent use.
type mem0 struct {
	cmd         *exec.Cmd
	requests    io.WriteCloser
	replies     *json.Decoder
	description string
}

type mem0Request struct {
	Op         string     `json:"op"`
	Collection string     `json:"collection"`
	Embedder   string     `json:"embedder"`
	Dimensions int        `json:"dimensions"`
	User       string     `json:"user"`
	Texts      []string   `json:"texts"`
	Limit      int        `json:"limit"`
	Pieces     [][]string `json:"pieces"`
	// Vectors are float32s in the machine's byte order.
	Vectors []byte `json:"vectors"`
}

type mem0Reply struct {
	Description string   `json:"description"`
	IDs         []string `json:"ids"`
	Seconds     float64  `json:"seconds"`
}

// startMem0 returns nil if there is no interpreter. Without a Qdrant server, Mem0 uses its embedded mode.
func (b *bench) startMem0(ctx context.Context, collection, embedderURL string) (_ *mem0, err error) {
	if b.python == "" {
		return nil, nil
	}
	args := []string{"-c", mem0Driver, b.dir}
	if b.servers != nil {
		args = append(args, strconv.Itoa(b.servers.httpPort), strconv.Itoa(b.servers.grpcPort))
	}
	m := &mem0{cmd: exec.CommandContext(ctx, b.python, args...)}
	log, err := os.Create(filepath.Join(b.dir, "mem0.log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	m.cmd.Stderr = log
	if m.requests, err = m.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	replies, err := m.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	m.replies = json.NewDecoder(replies)
	if err := m.cmd.Start(); err != nil {
		return nil, err
	}
	reply, err := m.call(mem0Request{Op: "open", Collection: collection, Embedder: embedderURL, Dimensions: b.endpoint.dimensions})
	if err != nil {
		m.stop()
		return nil, fmt.Errorf("%w\nInstall bench/peers/requirements.txt for the -python, or pass -python '' to leave Mem0 out", err)
	}
	m.description = reply.Description
	return m, nil
}

func (m *mem0) call(request mem0Request) (reply mem0Reply, err error) {
	if err = json.NewEncoder(m.requests).Encode(request); err == nil {
		err = m.replies.Decode(&reply)
	}
	if err != nil {
		logged, readErr := os.ReadFile(m.cmd.Stderr.(*os.File).Name())
		err = errors.Join(fmt.Errorf("mem0: %s: %w\n%s", request.Op, err, logged), readErr)
	}
	return reply, err
}

func (m *mem0) stop() {
	if m != nil {
		m.requests.Close()
		_ = m.cmd.Wait() // A call has reported any failure.
	}
}

func (m *mem0) add(user string, texts []string) (mem0Reply, error) {
	return m.call(mem0Request{Op: "add", User: user, Texts: texts})
}

func (m *mem0) search(user, query string) (mem0Reply, error) {
	return m.call(mem0Request{Op: "search", User: user, Texts: []string{query}, Limit: limit})
}

// plant stores some of the corpus without Mem0's API, which would take too long for all of it.
func (m *mem0) plant(user string, c *corpus, from, to int) (err error) {
	request := mem0Request{Op: "plant", User: user}
	for n := from; n < to; n++ {
		request.Texts, request.Pieces = append(request.Texts, c.text(n)), append(request.Pieces, c.pieces(n))
		if request.Vectors, err = binary.Append(request.Vectors, binary.NativeEndian, c.vector(n)); err != nil {
			return err
		}
	}
	_, err = m.call(request)
	return err
}
