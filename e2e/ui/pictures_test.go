package ui

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

var pictures = flag.String("pictures", "", "a folder for a picture of each screen")

// TestPictures is for looking at a change: wide, light and English, and narrow, dark and Chinese.
func TestPictures(t *testing.T) {
	if *pictures == "" {
		t.Skip("-pictures names no folder")
	}
	s := apitest.Start(t, apitest.Embedded(t), realTime)
	s.Namespace = "assistant"
	seed(s.Client)
	post(s.Client, "sources/old-import/revoke", object{"reason": "ticket-42"})
	p := newPage(t, startBrowser(t), s.Client)

	for _, look := range []string{"wide", "narrow"} {
		number := 0
		take := func() {
			p.await("the screen has loaded", "true")
			picture, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
			if number++; err == nil {
				err = os.WriteFile(filepath.Join(*pictures, fmt.Sprintf("%s-%02d.png", look, number)), picture, 0o644)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		p.open("memories?kinds=fact")
		p.follow("a.text", "Lisbon")
		take()
		p.open("people")
		take()
		p.follow(".tiles a", "Emma")
		take()
		p.open("graph")
		p.follow(".tiles a", "Emma")
		p.press(".node", "Atlas")
		p.press(".node", "张伟")
		take()
		for _, address := range []string{
			"memories", "search?q=Lisbon", "conversations/chat-zhang", "path?from=Carol&to=Neo4j", "duplicates", "conflicts", "sources", "forget?source=chat-zhang", "recalls",
		} {
			p.open(address)
			take()
		}
		p.open("receipts")
		p.follow("a.text", "")
		take()
		p.follow("a.brand", "")
		take()

		if look == "wide" {
			p.do(chromedp.EmulateViewport(390, 800))
			p.press("button", "Dark")
			p.follow("button", "中文")
		}
	}
}
