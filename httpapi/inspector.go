package httpapi

import (
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/stemma-memory/stemma/inspector"
	"github.com/stemma-memory/stemma/internal/problem"
)

// inspectorRoutes serves the inspector's files. They hold no data, so they need
// no key, and they are no part of the OpenAPI document.
func (s *server) inspectorRoutes(engine *gin.Engine) {
	s.declare(http.MethodGet, "/ui", need{open: true})
	engine.GET("/ui", func(c *gin.Context) {
		// A relative address also works behind a proxy that adds a prefix.
		c.Header("Location", "ui/")
		c.Status(http.StatusFound)
	})

	s.declare(http.MethodGet, "/ui/*file", need{open: true})
	engine.GET("/ui/*file", func(c *gin.Context) {
		if !inspector.Serve(c.Writer, c.Request, strings.TrimPrefix(c.Param("file"), "/")) {
			refuse(c, problem.New(problem.NotFound, "path: the inspector has no such file; open /ui/"))
		}
	})
}
