package importer

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

const (
	zipMagic = "PK\x03\x04"
	// chatFiles matches the files of an export that hold its conversations.
	chatFiles = "conversations*.json"
)

// part is one of the files of chats that are imported together.
type part struct {
	name string
	open func() (fs.File, error)
}

// PrepareChats reads and checks several files of conversations, or the folders or zip archives that hold them.
func PrepareChats(ctx context.Context, paths []string, o Options) (*Plan, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	var parts []part
	for _, name := range paths {
		info, err := os.Stat(name)
		if err != nil {
			return nil, err
		}
		found := []part{{name, func() (fs.File, error) { return os.Open(name) }}}
		if info.IsDir() {
			found = chatsIn(os.DirFS(name), name)
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("the folder %s holds no conversations.json; name the file to import", name)
		}
		parts = append(parts, found...)
	}
	p := &Plan{}
	if err := p.readParts(ctx, parts, o); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// chatsIn looks in a folder, and else one below, where they are when an unpacked export is packed again.
func chatsIn(folder fs.FS, label string) (parts []part) {
	names, _ := fs.Glob(folder, chatFiles) // The pattern is well formed.
	if len(names) == 0 {
		names, _ = fs.Glob(folder, path.Join("*", chatFiles))
	}
	for _, name := range names {
		parts = append(parts, part{filepath.Join(label, name), func() (fs.File, error) { return folder.Open(name) }})
	}
	return parts
}

// zippedChats returns nothing for a file that is no zip archive.
func zippedChats(in *input, label string) []part {
	start := make([]byte, len(zipMagic))
	if _, err := io.ReadFull(in.raw(), start); err != nil || string(start) != zipMagic {
		return nil
	}
	archive, err := zip.NewReader(in.file, in.size)
	if err != nil {
		return nil
	}
	return chatsIn(archive, label)
}

func (p *Plan) readParts(ctx context.Context, parts []part, o Options) (err error) {
	if p.stage, err = newStage(ctx, o, nil); err != nil {
		return err
	}
	for _, next := range parts {
		if err := p.readPart(next, true); err != nil {
			return err
		}
	}
	p.Format = cmp.Or(p.Format, OpenAI)
	p.summarise()
	return nil
}

func (p *Plan) readPart(next part, mayBeZip bool) (err error) {
	file, err := next.open()
	if err != nil {
		return err
	}
	defer file.Close()
	var holder Plan // Of the temporary copy of a packed file.
	defer func() { err = errors.Join(err, holder.Close()) }()
	in, err := holder.open(file)
	if err != nil {
		return place(next.name).wrap(err)
	}
	if packed := zippedChats(in, next.name); mayBeZip && len(packed) > 0 {
		for _, inner := range packed {
			if err := p.readPart(inner, false); err != nil {
				return err
			}
		}
		return nil
	}
	format, err := in.recognise(p.stage.options, &p.stage.warnings)
	switch {
	case err != nil:
	case in.empty:
		return nil
	case !format.IsChat():
		err = fmt.Errorf("holds no conversations (its format is %s); import it by itself", format)
	default:
		err = p.stage.options.checkFor(format)
	}
	if err == nil {
		p.Format = cmp.Or(p.Format, format)
		err = p.stage.within(next.name, func() error { return readers[format](in, p.stage) })
	}
	return place(next.name).wrap(err)
}

// within puts a file's name before the places of the warnings that read adds.
func (s *stage) within(name string, read func() error) error {
	known := len(s.warnings)
	err := read()
	for i, w := range s.warnings[known:] {
		s.warnings[known+i].At = name + ", " + w.At
	}
	return err
}
