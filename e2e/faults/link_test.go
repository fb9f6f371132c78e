package faults

import (
	"fmt"
	"strings"
	"time"

	"github.com/Shopify/toxiproxy/v2"
	"github.com/rs/zerolog"

	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// link is one replica's way to a store. Its methods break it for a while.
type link struct {
	*toxiproxy.Proxy
	stack *stack
}

func (s *stack) proxy(upstream string) link {
	proxy := toxiproxy.NewProxy(toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop()), upstream, "127.0.0.1:0", upstream)
	s.must(proxy.Start())
	s.t.Cleanup(proxy.Stop)
	return link{proxy, s}
}

// cut closes all connections and refuses new ones.
func (l link) cut(d draw) { l.cutWhile(lasting(d.spell)) }

func (l link) cutWhile(meanwhile func()) {
	l.Stop()
	meanwhile()
	apitest.Await(l.stack.t, "the proxy has its port back", func() bool { return l.Start() == nil })
}

// truncate closes each connection once the store has sent so many bytes.
func (l link) truncate(d draw) {
	l.poison("limit_data", "downstream", fmt.Sprintf(`{"bytes": %d}`, d.bytes), lasting(d.spell))
}

func (l link) delay(d draw) {
	l.poison("latency", d.direction, fmt.Sprintf(`{"latency": %d}`, d.spell.Milliseconds()/2), lasting(d.spell))
}

// stall swallows what is sent, and closes the connections at the end. Downstream,
// the store does what it was asked and the service never hears of it.
func (l link) stall(d draw) {
	l.poison("timeout", d.direction, `{"timeout": 0}`, lasting(d.spell))
}

func lasting(spell time.Duration) func() { return func() { time.Sleep(spell) } }

func (l link) poison(toxic, direction, attributes string, meanwhile func()) {
	_, err := l.Toxics.AddToxicJson(strings.NewReader(fmt.Sprintf(`{"type": %q, "stream": %q, "attributes": %s}`, toxic, direction, attributes)))
	l.stack.must(err)
	meanwhile()
	l.Toxics.ResetToxics(l.stack.t.Context())
}
