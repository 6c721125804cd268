package main

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
)

const crossOriginMessage = "This request comes from a page of another origin, and is refused. " +
	"If that page is this server behind a proxy, start spanplan serve with --allow-host and the name in its address."

// guard keeps the pages of other sites from using the server through a visitor's browser.
type guard struct {
	// names are those of --allow-host, without their ports.
	names   []string
	origins *http.CrossOriginProtection
}

// newGuard takes the values of --allow-host.
func newGuard(allowed []string) (guard, error) {
	g := guard{origins: http.NewCrossOriginProtection()}
	g.origins.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, http.StatusForbidden, crossOriginMessage)
	}))
	for _, host := range allowed {
		parsed, err := url.Parse("//" + host)
		if err != nil || parsed.Host != host || parsed.Hostname() == "" || strings.ContainsAny(host, "*,") {
			return g, fmt.Errorf("--allow-host takes one name, as in plan.example.org or login1:8443, not %q", host)
		}
		g.names = append(g.names, hostName(host))
		// A proxy may rewrite Host, which then differs from the Origin of the server's own pages.
		for _, scheme := range []string{"http://", "https://"} {
			if err := g.origins.AddTrustedOrigin(scheme + strings.ToLower(host)); err != nil {
				return g, err
			}
		}
	}
	return g, nil
}

// protect guards a handler that is served on an address.
func (g guard) protect(next http.Handler, address net.Addr) http.Handler {
	next = g.origins.Handler(next)
	if len(g.names) == 0 && !isLoopback(hostName(address.String())) {
		// Nothing tells which names the network has for this machine.
		return next
	}
	// Any site can point a name of its own at this address, and its pages could then read the cluster.
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := hostName(r.Host)
		if isLoopback(name) || slices.Contains(g.names, name) {
			next.ServeHTTP(w, r)
			return
		}
		message := "This server does not answer to the name " + phrase.Quote(name) + ". " +
			"If that name is yours, start spanplan serve with --allow-host and the name."
		refuse(w, http.StatusForbidden, message)
	})
}

// hostName drops the port, and what else may differ between spellings of one name.
func hostName(host string) string {
	name := (&url.URL{Host: host}).Hostname()
	return strings.ToLower(strings.TrimSuffix(name, "."))
}

func isLoopback(name string) bool {
	if address, err := netip.ParseAddr(name); err == nil {
		return address.IsLoopback()
	}
	return name == "localhost" || strings.HasSuffix(name, ".localhost")
}
