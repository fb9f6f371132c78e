package e2e

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

func startWithStallTimeout(t *testing.T, timeout time.Duration) *apitest.Server {
	s := apitest.NewServer(t, apitest.Embedded(t))
	s.HTTP.StallTimeout = timeout
	s.Restart(withoutEmbedder)
	return s
}

// begin sends the head of a request. The connection gives up before the service's default limit would.
func begin(t *testing.T, s *apitest.Server, method, path, header string) *net.TCPConn {
	t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(s.URL, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(50 * time.Second))
	if !strings.HasPrefix(path, "/") {
		path = "/v1/namespaces/test/" + path
	}
	fmt.Fprintf(conn, "%s %s HTTP/1.1\r\nHost: localhost\r\n%s\r\n\r\n", method, path, header)
	return conn.(*net.TCPConn)
}

func TestAStalledBodyIsClosed(t *testing.T) {
	s := startWithStallTimeout(t, time.Second)
	s.Remember(says("s", "m", "stays"))
	want := map[net.Conn]string{}
	for _, c := range []struct{ method, path, status string }{
		{"POST", "memories", "400"}, {"POST", "import", "400"}, {"DELETE", "memories/m", "400"}, {"POST", "/mcp", "400"},
		// These answer without reading the body.
		{"POST", "/nowhere", "404"}, {"POST", "import?a=1", "422"}, {"GET", "export", "200"}, {"GET", "/readyz", "200"},
	} {
		for header, start := range map[string]string{"Content-Length: 100": "{", "Transfer-Encoding: chunked": "1\r\n{\r\n"} {
			conn := begin(t, s, c.method, c.path, header)
			fmt.Fprint(conn, start)
			want[conn] = fmt.Sprint(c.status, " for ", c.method, " ", c.path, " with ", header)
		}
	}
	for conn, want := range want {
		if reply, err := io.ReadAll(conn); errors.Is(err, os.ErrDeadlineExceeded) || !strings.HasPrefix(string(reply), "HTTP/1.1 "+want[:3]) {
			t.Errorf("got %.40q and %v; want %s, and then the end", reply, err, want)
		}
	}
	equal(t, "the memory that a stalled DELETE named", s.Do("GET", "memories/m", nil).Status, 200)
}

func TestASlowUploadGoesOn(t *testing.T) {
	const timeout, body = time.Second, `{"text":"slow"}`
	s := startWithStallTimeout(t, timeout)
	header := fmt.Sprint("Content-Length: ", len(body))
	conns := []net.Conn{begin(t, s, "POST", "memories", header), begin(t, s, "POST", "import", header)}
	for i := range len(body) {
		time.Sleep(timeout / 10)
		for _, conn := range conns {
			fmt.Fprint(conn, body[i:i+1])
		}
	}
	for _, conn := range conns {
		if response, err := http.ReadResponse(bufio.NewReader(conn), nil); err != nil || response.StatusCode >= 300 {
			t.Errorf("got %+v, %v", response, err)
		}
	}
}

func TestAClientThatStopsReadingIsDropped(t *testing.T) {
	testenv.SkipIfShort(t)
	s := startWithStallTimeout(t, time.Second)
	// It is more than the sockets hold.
	s.Remember(many(120, func(i int) api.Statement { return says("s", name("m", i), "t"+strings.Repeat(" ", 64<<10-1)) })...)
	for _, path := range []string{"memories?limit=1000", "export"} {
		t.Run(path, func(t *testing.T) {
			conn := begin(t, s, "GET", path, "Accept: */*")
			_ = conn.SetReadBuffer(256 << 10)
			response, err := http.ReadResponse(bufio.NewReader(conn), nil)
			if err != nil {
				t.Fatal(err)
			}
			apitest.Await(t, "the service lets go of the reply", func() bool {
				// A running export changes between the two, so one look at each is not enough.
				held := 0.0
				for range 10 {
					held += gauge(s.Client, `stemma_reserved_bytes{use="parked"}`) + gauge(s.Client, `stemma_work_in_flight{queue="stream"}`)
				}
				return held == 0
			})
			if _, err := io.Copy(io.Discard, response.Body); err == nil || errors.Is(err, os.ErrDeadlineExceeded) {
				t.Errorf("the reply ended with %v, and was not cut short", err)
			}
		})
	}
}
