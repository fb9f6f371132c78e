package mcpapi

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/admission"
)

const dialectHeader = "Stemma-Schema"

type namespaceKey struct{}

// Handler serves the tools over streamable HTTP. It keeps no session, so any
// replica can answer any request. The tools call api in process, with the
// Authorization and Host of the request, in the namespace that namespaceOf names.
// The header Stemma-Schema chooses a dialect for the input schemas.
//
// Whoever mounts it must first authenticate the request and check its Host and Origin.
func Handler(api http.Handler, namespaceOf func(*http.Request) string) http.Handler {
	servers := map[dialect]*mcp.Server{}
	for _, d := range dialects {
		servers[d] = newServer(d, func(ctx context.Context) *client.Namespace { return ctx.Value(namespaceKey{}).(*client.Namespace) })
	}
	serverFor := func(r *http.Request) *mcp.Server { return servers[dialect(r.Header.Get(dialectHeader))] }
	streamable := mcp.NewStreamableHTTPHandler(serverFor, &mcp.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, MaxRequestBodyBytes: admission.MaxBody, PropagateRequestCancellation: true,
		// It would refuse a reverse proxy on the same machine that passes on its public host name.
		DisableLocalhostProtection: true,
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if serverFor(r) == nil {
			http.Error(w, fmt.Sprintf("%s: must be %s or %s, or be left out", dialectHeader, openAI, gemini), http.StatusBadRequest)
			return
		}
		if status, err := receive(w, r); err != nil {
			http.Error(w, err.Error(), status)
			return
		}
		transport := inProcess{api: api, host: r.Host, remoteAddr: r.RemoteAddr, authorization: r.Header["Authorization"]}
		c := client.Client{HTTP: &http.Client{Transport: transport}}
		streamable.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), namespaceKey{}, c.Namespace(namespaceOf(r)))))
	})
}

// inProcess hands requests to the API as the caller of a tool would have sent them.
type inProcess struct {
	api              http.Handler
	host, remoteAddr string
	authorization    []string
}

func (t inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Host, r.RemoteAddr, r.RequestURI = t.host, t.remoteAddr, r.URL.RequestURI()
	r.Header["Authorization"] = t.authorization
	if r.Body == nil {
		r.Body = http.NoBody
	}
	defer r.Body.Close()

	w := &recorder{header: http.Header{}, status: http.StatusOK}
	t.api.ServeHTTP(w, r)
	return &http.Response{
		StatusCode: w.status, Status: fmt.Sprintf("%d %s", w.status, http.StatusText(w.status)),
		Header: w.header, Body: io.NopCloser(&w.Buffer), ContentLength: int64(w.Len()),
	}, nil
}

// recorder keeps a response in memory.
type recorder struct {
	bytes.Buffer
	header http.Header
	status int
}

func (w *recorder) Header() http.Header    { return w.header }
func (w *recorder) WriteHeader(status int) { w.status = status }
