package devstack

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const neo4jPOM = `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>stemma</groupId>
  <artifactId>devstack</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>` + neo4jVersion + `</version>
    </dependency>
  </dependencies>
</project>
`

// onJava prepares the server to run as a Java process.
func (n *Neo4j) onJava(ctx context.Context, options Neo4jOptions) error {
	java, err := findTool("Java 17 or 21, or start Docker", "java")
	if err != nil {
		return err
	}
	jars, err := neo4jJars(ctx, options.Options)
	if err != nil {
		return err
	}
	conf := filepath.Join(n.Home, "conf")
	if err := os.MkdirAll(conf, 0o755); err != nil {
		return err
	}
	settings := append(options.settings(),
		"server.default_listen_address=127.0.0.1",
		"server.bolt.enabled=true",
		"server.bolt.listen_address="+loopback(options.Port),
		"server.http.enabled=true",
		"server.http.listen_address="+loopback(options.HTTPPort),
		"dbms.security.auth_enabled=true",
	)
	if err := os.WriteFile(filepath.Join(conf, "neo4j.conf"), []byte(strings.Join(settings, "\n")+"\n"), 0o644); err != nil {
		return err
	}
	classPath := filepath.Join(jars, "*")
	if options.Browser {
		var browser string
		if browser, n.BrowserErr = browserJar(ctx, options.Options); n.BrowserErr == nil {
			classPath += string(filepath.ListSeparator) + browser
		}
	}
	flags := []string{"-cp", classPath}
	if options.ForTests {
		flags = append(flags, "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m") // The first alone shrinks the cache.
	}
	command := func(args ...string) *exec.Cmd {
		cmd := exec.Command(java, slices.Concat(flags, args)...)
		cmd.Env = append(os.Environ(), "NEO4J_HOME="+n.Home, "NEO4J_CONF="+conf)
		return cmd
	}
	n.Description = "Neo4j " + neo4jVersion + " from Maven Central"
	n.command = func() *exec.Cmd {
		// Only Neo4j's own launcher reads the heap size from neo4j.conf.
		return command(
			fmt.Sprintf("-Xms%dm", options.HeapMiB), fmt.Sprintf("-Xmx%dm", options.HeapMiB), "-XX:+UseG1GC",
			"--add-opens=java.base/java.nio=ALL-UNNAMED",
			"--add-opens=java.base/java.io=ALL-UNNAMED",
			"--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
			"org.neo4j.server.CommunityEntryPoint", "--home-dir="+n.Home, "--config-dir="+conf, "--console-mode",
		)
	}
	n.admin = func(args ...string) *exec.Cmd {
		return command(append([]string{"org.neo4j.cli.AdminTool"}, args...)...)
	}
	// The password can be set only before the first start.
	if _, err := os.Stat(filepath.Join(n.Home, "data", "databases", "system")); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return n.Admin(ctx, "dbms", "set-initial-password", "--", n.Password)
}

// Admin runs a command of neo4j-admin on the server's home. Most need the server stopped.
func (n *Neo4j) Admin(ctx context.Context, args ...string) error {
	if n.admin == nil {
		return errors.New("neo4j-admin needs a server that was started with NoDocker")
	}
	return runQuietly(ctx, n.admin(args...))
}

// neo4jJars returns the folder with Neo4j's jars, which it downloads once.
func neo4jJars(ctx context.Context, options Options) (string, error) {
	dir, err := cached(ctx, "neo4j-"+neo4jVersion, func(dir string) error {
		maven, err := findTool("Maven, or start Docker", "mvn")
		if err != nil {
			return err
		}
		options.report("Downloading Neo4j %s from Maven Central to %s", neo4jVersion, dir)
		if err := os.WriteFile(filepath.Join(dir, "pom.xml"), []byte(neo4jPOM), 0o644); err != nil {
			return err
		}
		cmd := exec.Command(maven, "--batch-mode", "--quiet", "--strict-checksums",
			"org.apache.maven.plugins:maven-dependency-plugin:2.8:copy-dependencies",
			"-DincludeScope=runtime", "-DoutputDirectory=lib", "-Dmdep.prependGroupId=true")
		cmd.Dir = dir
		return runQuietly(ctx, cmd)
	})
	return filepath.Join(dir, "lib"), err
}
