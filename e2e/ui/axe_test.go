package ui

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

const axeVersion = "4.14.1"

// axeSource returns the script of axe-core, which npm fetches once into the user's cache folder.
var axeSource = sync.OnceValues(func() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	kept := filepath.Join(cache, "stemma", "axe-core-"+axeVersion+".js")
	if script, err := os.ReadFile(kept); err == nil {
		return string(script), nil
	}
	if err := os.MkdirAll(filepath.Dir(kept), 0o755); err != nil {
		return "", err
	}
	folder, err := os.MkdirTemp(filepath.Dir(kept), "axe")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	install := exec.Command("npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "axe-core@"+axeVersion)
	if output, err := install.CombinedOutput(); err != nil {
		return "", fmt.Errorf("npm install axe-core: %w\n%s", err, output)
	}
	if err := os.Rename(filepath.Join(folder, "node_modules", "axe-core", "axe.min.js"), kept); err != nil {
		return "", err
	}
	script, err := os.ReadFile(kept)
	return string(script), err
})

// audit fails the test on a serious finding of axe, or if the screen is wider than the window.
func (p *page) audit() {
	p.t.Helper()
	p.await("the screen has loaded", "true")
	if !eval[bool](p, `"axe" in window`) {
		script, err := axeSource()
		if err != nil {
			p.t.Fatal(err)
		}
		eval[bool](p, script+";true")
	}
	findings := eval[[]string](p, `axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) => violations
		.filter((v) => v.impact === "serious" || v.impact === "critical")
		.map((v) => v.id + ": " + v.nodes[0].html.slice(0, 200) + " " + v.nodes[0].failureSummary))`)
	if eval[bool](p, `document.documentElement.scrollWidth > innerWidth`) {
		findings = append(findings, "the screen is wider than the window")
	}
	for _, finding := range findings {
		p.t.Errorf("%s: %s", p.address(), finding)
	}
}
