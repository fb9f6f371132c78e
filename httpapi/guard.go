package httpapi

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/problem"
)

// need is what a route asks of a key. The zero need is that of a route that
// was never declared, so forgetting to declare one can't open it.
type need struct {
	// open needs no key.
	open bool
	// role is needed in the route's namespace. Outside one, any key may read, and other roles need the glob *.
	role access.Role
	// anywhere makes the role enough in any one namespace, for a route that spans those in which the key has it.
	anywhere bool
}

func (s *server) declare(method, path string, n need) {
	s.needs[method+" "+strings.NewReplacer("{", ":", "}", "").Replace(path)] = n
}

type grantsKey struct{}

func grantsOf(ctx context.Context) access.Grants {
	grants, _ := ctx.Value(grantsKey{}).(access.Grants)
	return grants
}

// guard runs before anything reads a body.
func (s *server) guard(c *gin.Context) {
	grants, actor, err := s.authenticate(c.Request)
	noteOf(c.Request.Context()).actor = actor
	n, declared := s.needs[c.Request.Method+" "+c.FullPath()]
	namespace, inNamespace := c.Params.Get("ns")
	switch {
	case n.open && s.keys.Any():
		return
	case err != nil:
	case c.FullPath() == "": // The reply is 404 or 405.
	case !declared:
		err = problem.New(problem.Forbidden, "path: no role may use this route")
	case inNamespace && !grants.Allows(n.role, namespace):
		err = problem.New(problem.Forbidden, "Authorization: this key lacks the role %s in the namespace %q; name another namespace, or use a key that has it", n.role, namespace)
	case n.anywhere && !grants.AllowsAnywhere(n.role):
		err = problem.New(problem.Forbidden, "Authorization: this route needs a key with the role %s", n.role)
	case !inNamespace && !n.anywhere && n.role > access.Read && !grants.AllowsEverywhere(n.role):
		err = problem.New(problem.Forbidden, "Authorization: this route needs a key with the role %s and the glob *", n.role)
	}
	if err != nil {
		refuse(c, err)
		return
	}
	c.Request = c.Request.WithContext(context.WithValue(access.WithActor(c.Request.Context(), actor), grantsKey{}, grants))
}

func (s *server) authenticate(r *http.Request) (_ access.Grants, actor string, _ error) {
	if !s.keys.Any() {
		return access.Everything, access.Local, checkLocal(r)
	}
	scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if grants := s.keys.Grants(strings.TrimSpace(key)); grants != nil && strings.EqualFold(scheme, "Bearer") {
		return grants, s.keys.Actor(strings.TrimSpace(key)), nil
	}
	return nil, "", problem.New(problem.Unauthenticated, "Authorization: the key is missing or unknown; send one of STEMMA_API_KEYS as a bearer token")
}

// checkLocal keeps web pages out of a service that has no keys. A page can reach
// loopback, but it then sends its own Origin, or through DNS rebinding its own Host.
func checkLocal(r *http.Request) error {
	host := (&url.URL{Host: r.Host}).Hostname()
	if !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback() {
		return problem.New(problem.Forbidden, "Host: a service without keys answers only as localhost or a loopback address; set STEMMA_API_KEYS to use another name")
	}
	if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
		return problem.New(problem.Forbidden, "Origin: a service without keys does not answer other sites' pages; set STEMMA_API_KEYS")
	}
	return nil
}

// checkOrigin keeps other sites' pages out, whatever key they have. Through DNS
// rebinding a page can share its name with the service, but only over plain HTTP.
func checkOrigin(r *http.Request) error {
	origin := r.Header.Get("Origin")
	host := (&url.URL{Host: r.Host}).Hostname()
	fixed := strings.EqualFold(host, "localhost") || net.ParseIP(host) != nil
	if origin == "" || strings.EqualFold(origin, "https://"+r.Host) || fixed && strings.EqualFold(origin, "http://"+r.Host) {
		return nil
	}
	return problem.New(problem.Forbidden, "Origin: this route does not answer other sites' pages; call it from a program, which sends no Origin")
}
