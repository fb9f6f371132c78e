package devstack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

var errWrongPassword = errors.New("the password is not the one that this home folder was first started with")

// Neo4jOptions configure StartNeo4j.
type Neo4jOptions struct {
	Options
	// Password has at least 8 characters. The default is "stemma-test".
	Password string
	// HeapMiB is the size of the Java heap. The default is 1024.
	HeapMiB int
	// PageCacheMiB is the size of the page cache. The default is 512.
	PageCacheMiB int
	// Browser asks for Neo4j Browser. The server starts without it if it can't be had.
	Browser bool
	// ForTests suits a server that lives for minutes and is emptied often. Optimising
	// its Java, and planning each statement anew, would then cost more than they save.
	ForTests bool
}

// Neo4j is a Neo4j Community server.
type Neo4j struct {
	*Server
	URI      string
	User     string
	Password string
	HTTPAddr string
	// BrowserErr says why Browser was asked for and is not served.
	BrowserErr error

	admin func(args ...string) *exec.Cmd // nil in a container
}

// StartNeo4j starts Neo4j in Docker if an engine answers, and otherwise on
// Java, with jars from Maven Central. The caller closes it.
func StartNeo4j(ctx context.Context, options Neo4jOptions) (*Neo4j, error) {
	options.Password = cmp.Or(options.Password, "stemma-test")
	options.HeapMiB = cmp.Or(options.HeapMiB, 1024)
	options.PageCacheMiB = cmp.Or(options.PageCacheMiB, 512)
	if err := options.choosePorts(); err != nil {
		return nil, err
	}
	server, err := newServer("neo4j", options.Options)
	if err != nil {
		return nil, err
	}
	n := &Neo4j{
		Server: server, URI: "bolt://" + loopback(options.Port), HTTPAddr: loopback(options.HTTPPort),
		User: "neo4j", Password: options.Password,
	}
	n.probe = n.query
	err = n.launch(ctx, func() error {
		if options.useDocker(ctx) {
			return n.inContainer(ctx, options.Options, options.image())
		}
		return n.onJava(ctx, options)
	})
	if err != nil {
		return nil, err
	}
	return n, nil
}

// settings returns the lines of neo4j.conf that hold however the server runs.
func (o Neo4jOptions) settings() []string {
	settings := []string{
		fmt.Sprintf("server.memory.heap.initial_size=%dm", o.HeapMiB),
		fmt.Sprintf("server.memory.heap.max_size=%dm", o.HeapMiB),
		fmt.Sprintf("server.memory.pagecache.size=%dm", o.PageCacheMiB),
		"server.bolt.advertised_address=" + loopback(o.Port),
		"dbms.usage_report.enabled=false",
		"client.allow_telemetry=false",
		"dbms.cypher.forbid_exhaustive_shortestpath=true",
	}
	if o.ForTests {
		settings = append(settings, "dbms.cypher.min_replan_interval=1h")
	}
	return settings
}

func (o Neo4jOptions) image() image {
	env := []string{"NEO4J_AUTH=neo4j/" + o.Password}
	toVariable := strings.NewReplacer("_", "__", ".", "_")
	for _, setting := range o.settings() {
		key, value, _ := strings.Cut(setting, "=")
		env = append(env, "NEO4J_"+toVariable.Replace(key)+"="+value)
	}
	return image{name: neo4jImage, port: 7687, httpPort: 7474, dataPath: "/data", env: env}
}

// query succeeds once the database is online, which is after Bolt opens.
func (n *Neo4j) query(ctx context.Context) error {
	driver, err := neo4j.NewDriverWithContext(n.URI, neo4j.BasicAuth(n.User, n.Password, ""))
	if err != nil {
		return err
	}
	defer driver.Close(ctx)
	session := driver.NewSession(ctx, neo4j.SessionConfig{DatabaseName: "neo4j"})
	defer session.Close(ctx)
	result, err := session.Run(ctx, "RETURN 1", nil)
	if refusal, ok := errors.AsType[*neo4j.Neo4jError](err); ok && refusal.IsAuthenticationFailed() {
		return errWrongPassword
	}
	if err != nil {
		return err
	}
	_, err = result.Consume(ctx)
	return err
}
