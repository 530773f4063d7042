package export

import (
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

// Handler serves a site to this machine. It calls build whenever the page is loaded, so a reload shows the project's edits.
func Handler(first *Site, build func() (*Site, error)) http.Handler {
	var current atomic.Pointer[Site]
	current.Store(first)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Under any other name, the request is from a web page that has pointed its own domain here.
		if host, _, _ := net.SplitHostPort(r.Host); host != "localhost" && !net.ParseIP(host).IsLoopback() {
			http.Error(w, "This game is served only as localhost.", http.StatusForbidden)
			return
		}
		name := strings.TrimPrefix(r.URL.Path, "/")
		caching := "max-age=3600" // every other address carries a checksum
		if !r.URL.Query().Has("v") {
			caching = "no-store"
		}
		if name == "" || name == "index.html" {
			site, err := build()
			if err != nil {
				http.Error(w, err.Error(), http.StatusInternalServerError)
				return
			}
			current.Store(site)
			name = "index.html"
		}
		f, found := current.Load().files[name]
		content, err := f.open()
		if !found || err != nil {
			http.NotFound(w, r)
			return
		}
		defer content.Close()
		w.Header().Set("Cache-Control", caching)
		http.ServeContent(w, r, name, time.Time{}, content)
	})
}
