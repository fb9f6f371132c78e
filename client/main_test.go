package client_test

import (
	"testing"

	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// serviceURL is where the examples find a service.
var serviceURL string

func TestMain(m *testing.M) { apitest.RunWithService(m, &serviceURL) }
