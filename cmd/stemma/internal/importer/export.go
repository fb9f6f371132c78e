package importer

import (
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/problem"
)

// checkExport reads the lines as the service will, and counts those between the header and the end.
func checkExport(ctx context.Context, in *input) (records int, err error) {
	last, open := 0, false
	err = archive.Read(in.text(), func(int) error { return ctx.Err() }, func(l archive.Line) error {
		last = l.Number
		switch {
		case l.Header != nil && open:
			return line(last).errorf("an export begins before the one above it has ended; import whole exports")
		case l.Header != nil:
			open = true
		case !open:
			return line(last).errorf("stands outside an export's header and end; import it from a file of its own")
		case l.End != nil:
			open = false
		default:
			records++
		}
		return nil
	})
	if broken, ok := errors.AsType[*problem.Error](err); ok && broken.Cause != nil {
		return 0, broken.Cause
	}
	if err == nil && open {
		return 0, line(last).errorf("the export has no end line, so it was cut short; export the namespace again")
	}
	return records, err
}

// sendExport uses one request, because an export's lines refer to each other.
// Its progress is that of the upload, which runs ahead by the network's buffers.
func (p *Plan) sendExport(ctx context.Context, to *client.Namespace, progress func(done int)) (api.ImportReport, error) {
	send := to.ImportWithReport
	if p.resurrect {
		send = to.Resurrect
	}
	body, upload := io.Pipe()
	uploaded := make(chan struct{})
	go func() {
		defer close(uploaded)
		lines := 0
		_, err := io.Copy(upload, io.TeeReader(p.input.text(), writerFunc(func(sent []byte) {
			lines += bytes.Count(sent, []byte{'\n'})
			if lines < p.Records {
				progress(lines)
			}
		})))
		upload.CloseWithError(err)
	}()
	result, err := send(ctx, body)
	body.Close()
	if <-uploaded; err == nil {
		progress(p.Records)
	}
	return result, err
}

type writerFunc func(p []byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}
