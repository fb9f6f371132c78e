package main

import (
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// importProgress is a bar on a terminal. Elsewhere it is a line for each tenth
// of the work, and one every few seconds if a tenth takes longer.
type importProgress struct {
	bar *progressbar.ProgressBar

	out         io.Writer
	done, total int
	printed     time.Time
}

func (a *app) newImportProgress(total int) *importProgress {
	p := &importProgress{out: a.errOut, total: total, printed: time.Now()}
	if isTerminal(a.errOut) && total > 0 {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(a.errOut), progressbar.OptionSetDescription("Importing"),
			progressbar.OptionShowCount(), progressbar.OptionSetRenderBlankState(true), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish())
	}
	return p
}

func (p *importProgress) show(done int) {
	before := p.done
	p.done = done
	switch {
	case p.bar != nil:
		_ = p.bar.Set(done) // A bar that can't be drawn is no reason to stop.
	case done < p.total && (done*10/p.total > before*10/p.total && p.total >= 1000 || time.Since(p.printed) > 10*time.Second):
		fmt.Fprintf(p.out, "Importing: %d of %d (%d%%)\n", done, p.total, done*100/p.total)
		p.printed = time.Now()
	}
}

func (p *importProgress) close() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// announceIfSlow prints a line unless the returned function is called within a second.
func (a *app) announceIfSlow(message string) (finished func()) {
	announced := make(chan struct{})
	timer := time.AfterFunc(time.Second, func() {
		defer close(announced)
		fmt.Fprintln(a.errOut, message)
	})
	return func() {
		if !timer.Stop() {
			<-announced
		}
	}
}
