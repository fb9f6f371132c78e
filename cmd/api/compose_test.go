package main

import (
	"cmp"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/stemma-memory/stemma/internal/access"
)

type composeService struct {
	Environment map[string]string
	Ports       []string
	Entrypoint  []string
}

// compose reads the Compose file, and fills in the variables of a .env file as Compose does.
func compose(t *testing.T, env map[string]string) map[string]composeService {
	content, err := os.ReadFile("../../docker-compose.yml")
	if err != nil {
		t.Fatal(err)
	}
	variable := regexp.MustCompile(`\$\$|\$\{(\w+):([-+])([^}]*)\}`)
	filled := variable.ReplaceAllStringFunc(string(content), func(text string) string {
		match := variable.FindStringSubmatch(text)
		switch value := env[match[1]]; {
		case text == "$$":
			return "$"
		case match[2] == "-":
			return cmp.Or(value, match[3])
		case value != "":
			return match[3]
		}
		return ""
	})
	var file struct{ Services map[string]composeService }
	if err := yaml.Unmarshal([]byte(filled), &file); err != nil {
		t.Fatal(err)
	}
	for _, service := range file.Services {
		for name, value := range service.Environment {
			service.Environment[name] = cmp.Or(value, env[name])
		}
	}
	return file.Services
}

func TestComposeFitsTheSettings(t *testing.T) {
	services := compose(t, nil)
	var entries []string
	for name, value := range services["api"].Environment {
		entries = append(entries, name+"="+value)
	}
	s, unknown, err := withEnv(t, entries...)
	if err != nil || len(unknown) > 0 {
		t.Fatalf("got %v, and unknown settings %v", err, unknown)
	}
	if got := services["neo4j"].Environment["NEO4J_AUTH"]; s.Neo4jURI != "bolt://neo4j:7687" || got != s.Neo4jUser+"/"+s.Neo4jPassword {
		t.Errorf("Neo4j has the login %q, and the service has %+v", got, s)
	}
	if got := services["qdrant"].Environment["QDRANT__SERVICE__API_KEY"]; s.QdrantAddr != "qdrant:6334" || got != s.QdrantAPIKey {
		t.Errorf("Qdrant has the key %q, and the service has %+v", got, s)
	}
	if keys, err := access.ParseKeys(s.APIKeys); err != nil || !keys.Grants("stemma-dev").AllowsEverywhere(access.Admin) {
		t.Errorf("the development key does not work: %v", err)
	} else if _, err := listenAddr(s.Addr, keys); err != nil {
		t.Error(err)
	}
	for name, service := range services {
		for _, port := range service.Ports {
			if !strings.HasPrefix(port, "127.0.0.1:") {
				t.Errorf("%s publishes %s beyond loopback", name, port)
			}
		}
	}
}

func TestComposePassesEverySettingOn(t *testing.T) {
	inContainer := map[string]string{"STEMMA_ADDR": "0.0.0.0:8080", "STEMMA_RULES_FILE": "/etc/stemma/rules.yaml", "STEMMA_FACTS_FILE": "/etc/stemma/facts.yaml"}
	for _, name := range settingNames() {
		got := compose(t, map[string]string{name: "chosen"})["api"].Environment[name]
		if want := cmp.Or(inContainer[name], "chosen"); got != want {
			t.Errorf("%s reaches the service as %q, want %q; list it in docker-compose.yml", name, got, want)
		}
	}
}

func TestComposeExplainsAPasswordThatNeo4jCannotTake(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("the check is a bash script")
	}
	good := []string{"", "12345678", "a b$c*d-e'f"}
	for _, password := range append([]string{"1234567", "with/a/slash", "longenough/true", "-dash-first"}, good...) {
		check := compose(t, map[string]string{"STEMMA_NEO4J_PASSWORD": password})["check-password"]
		cmd := exec.Command(check.Entrypoint[0], check.Entrypoint[1:]...)
		cmd.Env = []string{"PASSWORD=" + check.Environment["PASSWORD"]}
		output, err := cmd.CombinedOutput()
		explained := strings.Contains(string(output), "STEMMA_NEO4J_PASSWORD") && !strings.Contains(string(output), password)
		if passes := slices.Contains(good, password); passes != (err == nil) || passes == explained {
			t.Errorf("%q: got %v and %q", password, err, output)
		}
	}
}
