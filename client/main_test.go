package client_test

import (
	"context"
	"log"
	"os"
	"testing"

	"github.com/stemma-memory/stemma/internal/standalone"
)

// serviceURL is where the examples find a service.
var serviceURL string

func TestMain(m *testing.M) {
	url, stop, err := standalone.Start(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	serviceURL = url
	code := m.Run()
	if err := stop(); err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}
