package devstack

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"time"
)

const (
	browserVersion  = "5.24.0"
	browserArtifact = "org.neo4j.client:neo4j-browser:" + browserVersion
	browserTimeout  = 2 * time.Minute
)

// browserJar returns a class path entry for Neo4j Browser, which it downloads once.
func browserJar(ctx context.Context, options Options) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, browserTimeout)
	defer cancel()
	dir, err := cached(ctx, "neo4j-browser-"+browserVersion, func(dir string) error {
		maven, err := findTool("Maven", "mvn")
		if err != nil {
			return err
		}
		options.report("Looking for Neo4j Browser %s on Maven Central", browserVersion)
		cmd := exec.Command(maven, "--batch-mode", "--quiet", "--strict-checksums",
			"org.apache.maven.plugins:maven-dependency-plugin:2.8:copy", "-Dartifact="+browserArtifact, "-DoutputDirectory="+dir)
		cmd.Dir = dir
		if Run(ctx, cmd) != nil {
			return fmt.Errorf("%s could not be downloaded", browserArtifact)
		}
		return nil
	})
	return filepath.Join(dir, "*"), err
}
