// Package ui tests the inspector in a real browser, on every back end.
package ui

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

// patience only ends a test that would hang.
const patience = 3 * time.Minute

// startBrowser runs Chromium until the test ends, or skips the test.
func startBrowser(t *testing.T) context.Context {
	program, err := exec.LookPath("chromium")
	if err != nil || os.Getenv(testenv.EnvChromium) != "" {
		program = testenv.Need(t, testenv.EnvChromium)
	}
	if _, err := axeSource(); err != nil {
		t.Fatal(err)
	}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("accept-lang", "en-US"),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium does not start as root otherwise.
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	browser, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(browser); err != nil {
		t.Fatalf("starting %s: %v", program, err)
	}
	return browser
}

// page is a tab that shows the inspector. The test fails if its console has an error that was not expected.
type page struct {
	t   *testing.T
	ctx context.Context
	api apitest.Client

	mu       sync.Mutex
	errors   []string
	expected []string
	requests []string
}

func newPage(t *testing.T, browser context.Context, api apitest.Client) *page {
	ctx, closeTab := chromedp.NewContext(browser)
	api.T = t
	p := &page{t: t, ctx: ctx, api: api}
	t.Cleanup(func() {
		closeTab()
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, message := range p.errors {
			if !slices.ContainsFunc(p.expected, func(part string) bool { return strings.Contains(message, part) }) {
				t.Errorf("the console has an error: %s", message)
			}
		}
		for _, address := range p.requests {
			if !strings.HasPrefix(address, api.URL+"/") && !strings.HasPrefix(address, "data:") {
				t.Errorf("the page asked for %s", address)
			}
		}
	})
	if err := chromedp.Listen(ctx, p.note); err != nil {
		t.Fatal(err)
	}
	p.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(api.URL+"/ui"))
	p.await("the first screen is drawn", `document.querySelector("main")`)
	// A port, and with it an origin's storage, may come round again.
	t.Cleanup(func() { eval[bool](p, `localStorage.clear(), true`) })
	return p
}

func (p *page) note(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		p.requests = append(p.requests, e.Request.URL)
	case *runtime.EventExceptionThrown:
		details, _ := json.Marshal(e.ExceptionDetails)
		p.errors = append(p.errors, string(details))
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" {
			arguments, _ := json.Marshal(e.Args)
			p.errors = append(p.errors, string(arguments))
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			p.errors = append(p.errors, e.Entry.Text+" "+e.Entry.URL)
		}
	}
}

// expectStatus allows the line that the browser itself logs for a refused request.
func (p *page) expectStatus(status int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.expected = append(p.expected, fmt.Sprintf("responded with a status of %d", status))
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func eval[T any](p *page, script string) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%.200s: %v", script, err)
	}
	return result
}

func quote(s string) string {
	quoted, _ := json.Marshal(s) // A string always encodes.
	return string(quoted)
}

func (p *page) address() string { return eval[string](p, "location.hash") }

// await waits until no request is under way and a condition holds.
func (p *page) await(what, condition string) {
	p.t.Helper()
	script := `!document.documentElement.hasAttribute("data-busy") && Boolean(` + condition + `)`
	for deadline := time.Now().Add(patience); !eval[bool](p, script); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting until %s; %s shows:\n%.2000s", what, p.address(), eval[string](p, "document.body.innerText"))
		}
	}
}

// turn does something that leads to another screen, and waits for that one.
func (p *page) turn(act func()) {
	p.t.Helper()
	eval[bool](p, `window.formerMain = document.querySelector("main"), true`)
	act()
	p.await("another screen is drawn", `document.querySelector("main") !== window.formerMain`)
}

// open goes to an address in the page's namespace.
func (p *page) open(address string) {
	p.t.Helper()
	p.turn(func() {
		eval[bool](p, `import("./lib/view.js").then((view) => view.navigate(`+quote("#/"+p.api.Namespace+"/"+address)+`)).then(() => true)`)
	})
}

// find is a script for the first element of a selector that holds a text.
func find(selector, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%s)].find((e) => e.textContent.includes(%s))`, quote(selector), quote(text))
}

// see waits until an element of the selector holds each text.
func (p *page) see(selector string, texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.await(fmt.Sprintf("%s shows %q", selector, text), find(selector, text))
	}
}

// lacks fails the test if an element of the selector holds the text.
func (p *page) lacks(selector, text string) {
	p.t.Helper()
	if eval[bool](p, "Boolean("+find(selector, text)+")") {
		p.t.Errorf("%s: %s shows %q", p.address(), selector, text)
	}
}

func (p *page) count(selector string, want int) {
	p.t.Helper()
	p.await(fmt.Sprintf("there are %d of %s", want, selector), fmt.Sprintf("document.querySelectorAll(%s).length === %d", quote(selector), want))
}

// press uses a control as one does with the keyboard, so each control that a test uses is shown to work that way.
func (p *page) press(selector, text string) {
	p.t.Helper()
	p.see(selector, text)
	if !eval[bool](p, `((e) => (e.focus(), document.activeElement === e))(`+find(selector, text)+`)`) {
		p.t.Fatalf("%s with %q takes no focus", selector, text)
	}
	p.do(chromedp.KeyEvent("\r"))
}

// follow presses a control that leads to another screen.
func (p *page) follow(selector, text string) {
	p.t.Helper()
	p.turn(func() { p.press(selector, text) })
}

func (p *page) set(field, value string) {
	p.t.Helper()
	selector := "[name=" + field + "]"
	p.see(selector, "")
	eval[string](p, find(selector, "")+".value = "+quote(value))
}
