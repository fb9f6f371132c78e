// Package inspector holds the web pages under /ui/. They are static files, which
// call the public API from the browser with the user's key.
package inspector

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"path"
	"time"
)

//go:embed static
var files embed.FS

// policy allows nothing inline and nothing from elsewhere. Trusted Types make the
// browser refuse any string that a script would have it parse as markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// mediaTypes does not rely on the system's table, which on Windows may call a script plain text.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// Serve answers with the named file, or with the page itself if the name is empty.
// It reports false, and writes nothing, if there is no such file.
func Serve(w http.ResponseWriter, r *http.Request, name string) bool {
	name = cmp.Or(name, "index.html")
	content, err := files.ReadFile("static/" + name)
	if err != nil {
		return false
	}
	header := w.Header()
	header.Set("Content-Type", mediaTypes[path.Ext(name)])
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	// The browser asks each time, so that an upgrade never mixes old and new modules.
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	return true
}
