// Package standin holds the source of the Qdrant stand-in: a Python bridge
// from Qdrant's gRPC API to its embedded engine, for tests on machines that
// have no Qdrant server. No figure measured on it is a Qdrant figure.
package standin

import "embed"

// Source holds the bridge. Its entry point is server.py.
//
//go:embed *.py
var Source embed.FS

// Requirements lists the Python packages that the bridge needs, for pip.
//
//go:embed requirements.txt
var Requirements string
