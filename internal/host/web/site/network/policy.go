// Package network fetches what a page may have from beyond its own folder.
package network

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"example.com/framestep/internal/suggest"
)

// The modes of a policy.
const (
	Libraries = "libraries"
	All       = "all"
	None      = "none"
)

// LibraryHosts are the well-known library and font CDNs.
var LibraryHosts = []string{
	"ajax.aspnetcdn.com", "ajax.googleapis.com", "cdn.babylonjs.com", "cdn.jsdelivr.net", "cdn.phaser.io",
	"cdn.skypack.dev", "cdn.tailwindcss.com", "cdnjs.cloudflare.com", "code.createjs.com", "code.jquery.com",
	"code.playcanvas.com", "d3js.org", "esm.run", "esm.sh", "fastly.jsdelivr.net", "fonts.bunny.net",
	"fonts.googleapis.com", "fonts.gstatic.com", "ga.jspm.io", "maxcdn.bootstrapcdn.com", "pixijs.download",
	"stackpath.bootstrapcdn.com", "threejs.org", "unpkg.com", "use.fontawesome.com", "aframe.io",
}

// Access is how a URL may be reached.
type Access int

// The kinds of access.
const (
	Blocked Access = iota
	Direct         // fetched each time
	Cached         // fetched once
)

// Policy says which hosts a page may reach. This machine is always among them.
type Policy struct {
	mode  string
	hosts []string
}

// NewPolicy gives the policy of a mode, where "" stands for Libraries. Each of hosts is a name, a name with a
// port, "*.name" or a URL. They count for nothing under None.
func NewPolicy(mode string, hosts []string) (Policy, error) {
	modes := []string{Libraries, All, None}
	if mode == "" {
		mode = Libraries
	}
	if !slices.Contains(modes, mode) {
		return Policy{}, fmt.Errorf(`network: %q is not "libraries", "all", "none" or a list of hosts such as ["api.example.com"]. %s`,
			mode, suggest.Hint(mode, modes))
	}
	policy := Policy{mode: mode}
	for _, host := range hosts {
		text := host
		if !strings.Contains(text, "//") {
			text = "//" + text
		}
		parsed, err := url.Parse(text)
		if err != nil || parsed.Hostname() == "" || strings.ContainsAny(parsed.Host, ",;") {
			return Policy{}, fmt.Errorf(`network: %q is not a host; write "api.example.com", "example.com:8080" or "*.example.com"`, host)
		}
		if mode != None {
			policy = policy.With(parsed.Host)
		}
	}
	return policy, nil
}

// With gives a policy that also allows host, whatever the mode.
func (p Policy) With(host string) Policy {
	return Policy{p.mode, append(slices.Clip(p.hosts), strings.ToLower(host))}
}

// Access says how target may be reached, and if not at all, which option would allow it.
func (p Policy) Access(target *url.URL) (Access, string) {
	name := strings.ToLower(target.Hostname())
	switch {
	case p.lists(target):
		return Direct, ""
	case p.mode != None && slices.Contains(LibraryHosts, name) && strings.HasPrefix(target.Scheme, "http"):
		return Cached, ""
	case p.mode == All || isThisMachine(name):
		return Direct, ""
	case p.mode == None:
		return Blocked, fmt.Sprintf(`%s is blocked by network: "none", which --offline sets; allow it with network: [%q], or serve it from disk with routes: { "//%s/": "./folder" }`,
			name, name, target.Host)
	default:
		return Blocked, fmt.Sprintf(`%s is blocked; allow it with network: [%q]`, name, name)
	}
}

// BypassRules are Chromium's proxy-bypass rules for the hosts that have Direct access.
func (p Policy) BypassRules() []string {
	if p.mode == All {
		return []string{"*"}
	}
	return append([]string{"localhost", "*.localhost", "127.0.0.0/8", "[::1]"}, p.hosts...)
}

func (p Policy) lists(target *url.URL) bool {
	name, port := strings.ToLower(target.Hostname()), target.Port()
	if port == "" {
		port = map[string]string{"http": "80", "ws": "80", "https": "443", "wss": "443"}[target.Scheme]
	}
	return slices.ContainsFunc(p.hosts, func(host string) bool {
		listed := url.URL{Host: host}
		suffix, wild := strings.CutPrefix(listed.Hostname(), "*")
		return (listed.Port() == "" || listed.Port() == port) && (name == suffix || wild && strings.HasSuffix(name, suffix))
	})
}

func isThisMachine(name string) bool {
	address, err := netip.ParseAddr(name)
	return err == nil && address.IsLoopback() || name == "localhost" || strings.HasSuffix(name, ".localhost")
}
