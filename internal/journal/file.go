package journal

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/gofrs/flock"
)

// File is a journal that one process appends to. It is not safe for concurrent use.
type File struct {
	path string
	lock *flock.Flock
	file *os.File
	// size is that of the whole lines. torn is what follows them, which a crash has cut short.
	size int64
	torn string
	// ids are those of its entries, in order.
	ids []string
	has map[string]bool
}

// Open creates the file if need be, checks all of it, and keeps other processes out of it. It calls visit with each entry.
func Open(path string, visit func(Entry)) (*File, error) {
	f := &File{path: path, lock: flock.New(path + ".lock"), has: map[string]bool{}}
	if err := f.open(visit); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *File) open(visit func(Entry)) (err error) {
	if f.file, err = os.OpenFile(f.path, os.O_RDWR|os.O_CREATE, 0o600); err != nil {
		return err
	}
	if locked, err := f.lock.TryLock(); !locked {
		return cmp.Or(err, errors.New("another Stemma process uses it; give each replica a file of its own"))
	}
	if err := f.findEnd(); err != nil {
		return err
	}
	return Read(f.Lines(), func(e Entry, number int) error {
		if number != len(f.ids)+1 {
			return fmt.Errorf("line %d is missing or out of place", len(f.ids)+1)
		}
		f.ids, f.has[e.ID] = append(f.ids, e.ID), true
		visit(e)
		return nil
	})
}

func (f *File) findEnd() error {
	for lines := bufio.NewReader(f.file); ; {
		line, err := lines.ReadString('\n')
		if err == io.EOF {
			f.torn = line
			return nil
		}
		if err != nil {
			return err
		}
		f.size += int64(len(line))
	}
}

// Close lets another process have the file.
func (f *File) Close() error {
	if f.file == nil {
		return nil
	}
	return errors.Join(f.file.Close(), f.lock.Unlock())
}

// IDs returns those of its entries, in order.
func (f *File) IDs() []string { return f.ids }

// Has reports whether it has an entry.
func (f *File) Has(id string) bool { return f.has[id] }

// Lines returns the whole lines that it has now. They can be read while it is appended to.
func (f *File) Lines() io.Reader { return io.NewSectionReader(f.file, 0, f.size) }

// Torn reports whether its last line is incomplete.
func (f *File) Torn() bool { return f.torn != "" }

// Completes reports whether an entry's line would begin as the incomplete one does.
func (f *File) Completes(body string) bool {
	return strings.HasPrefix(encodeLine(len(f.ids)+1, body), strings.TrimRight(f.torn, "\x00"))
}

// Intact reports whether the path still leads to the file as this process has left it.
func (f *File) Intact() bool {
	atPath, err := os.Stat(f.path)
	own, ownErr := f.file.Stat()
	return err == nil && ownErr == nil && os.SameFile(atPath, own) && own.Size() == f.size+int64(len(f.torn))
}

// Append writes an entry in the place of any incomplete line. It is on disk when that returns nil.
func (f *File) Append(id, body string) error {
	line := encodeLine(len(f.ids)+1, body)
	_, err := f.file.WriteAt([]byte(line), f.size)
	if err == nil {
		err = cmp.Or(f.file.Truncate(f.size+int64(len(line))), f.file.Sync())
	}
	f.torn = ""
	if err != nil {
		return errors.Join(err, f.file.Truncate(f.size))
	}
	f.ids, f.has[id] = append(f.ids, id), true
	f.size += int64(len(line))
	return nil
}
