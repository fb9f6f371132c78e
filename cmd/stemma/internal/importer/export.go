package importer

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/archive"
)

// checkExport parses each line as the service will, and counts those between the header and the end.
func checkExport(ctx context.Context, in *input) (records int, err error) {
	lines := bufio.NewScanner(in.text())
	lines.Buffer(nil, maxRecord)
	number, open := 0, false
	for lines.Scan() {
		if number++; ctx.Err() != nil {
			return 0, ctx.Err()
		}
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		parsed, err := archive.Parse(lines.Bytes())
		switch {
		case err != nil:
			return 0, line(number).wrap(err)
		case parsed.Header != nil && open:
			return 0, line(number).errorf("an export begins before the one above it has ended; import whole exports")
		case parsed.Header != nil:
			open = true
		case !open:
			return 0, line(number).errorf("stands outside an export's header and end; import it from a file of its own")
		case parsed.End != nil:
			open = false
		default:
			records++
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return 0, line(number + 1).wrap(errEndless)
	}
	if lines.Err() == nil && open {
		return 0, line(number).errorf("the export has no end line, so it was cut short; export the namespace again")
	}
	return records, lines.Err()
}

// sendExport uses one request, because an export's lines refer to each other.
// Its progress is that of the upload, which runs ahead by the network's buffers.
func sendExport(ctx context.Context, in *input, to *client.Namespace, records int, progress func(done int)) (api.Imported, error) {
	body, upload := io.Pipe()
	uploaded := make(chan struct{})
	go func() {
		defer close(uploaded)
		lines := 0
		_, err := io.Copy(upload, io.TeeReader(in.text(), writerFunc(func(p []byte) {
			if lines += bytes.Count(p, []byte{'\n'}); lines < records {
				progress(lines)
			}
		})))
		upload.CloseWithError(err)
	}()
	result, err := to.Import(ctx, body)
	body.Close()
	if <-uploaded; err == nil {
		progress(records)
	}
	return result, err
}

type writerFunc func(p []byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}
