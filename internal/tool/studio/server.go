// Package studio serves the editor and debugger of web/studio for one project.
//
// The page holds the documents that are being edited, and no rules: over one
// WebSocket it asks for pins, problems and completions, saves files, and plays
// the game, which runs here. web/studio/src/protocol.ts describes the messages.
package studio

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/studio/folder"
	"github.com/weft/weft/internal/tool/watch"
)

//go:embed dist
var built embed.FS

// pagePolicy lets the page run its own scripts and no others. React Flow and CodeMirror write styles.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; media-src 'self' blob:; " +
	"font-src 'self'; connect-src 'self'; frame-src 'self'; frame-ancestors 'self'; base-uri 'none'; form-action 'none'"

// assetTypes is the files of a project that the player may fetch. No type here is one that a browser runs.
var assetTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp", ".avif": "image/avif",
	".svg": "image/svg+xml", ".mp3": "audio/mpeg", ".ogg": "audio/ogg", ".oga": "audio/ogg", ".opus": "audio/ogg", ".wav": "audio/wav",
	".m4a": "audio/mp4", ".aac": "audio/aac", ".flac": "audio/flac", ".webm": "video/webm", ".mp4": "video/mp4",
	".css":   "text/css; charset=utf-8",
	".woff2": "font/woff2", ".woff": "font/woff", ".ttf": "font/ttf", ".otf": "font/otf",
}

// pageTypes is given here because the system's table, on Windows, can be wrong about scripts.
var pageTypes = map[string]string{".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": assetTypes[".css"]}

// Server is a studio that is listening.
type Server struct {
	dir      string
	folder   *folder.Folder
	options  project.Options
	listener net.Listener
	watcher  *watch.Watcher
	token    string
	ticket   string
	spent    atomic.Bool // the ticket has been used

	mu      sync.Mutex
	pages   map[*page]bool
	changes []*folder.Change // that can be undone, by their numbers

	exporting sync.Mutex
	scratch   string // the folder of the last export, or ""
}

// Listen opens a project's folder and a port of the loopback interface: any free one if port is 0.
func Listen(dir string, o project.Options, port int) (*Server, error) {
	s := &Server{dir: dir, options: o, token: rand.Text(), ticket: rand.Text(), pages: map[*page]bool{}}
	var err error
	s.folder, err = folder.Open(dir)
	if err != nil {
		return nil, err
	}
	s.watcher, err = watch.New(dir)
	if err != nil {
		s.folder.Close()
		return nil, err
	}
	s.listener, err = net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		s.watcher.Close()
		s.folder.Close()
		return nil, err
	}
	return s, nil
}

// URL returns the studio's address. Whoever knows it can read and write the project.
// The token is in the path because a cookie would go to every other port of this host too.
func (s *Server) URL() string { return fmt.Sprintf("http://%s/%s/", s.listener.Addr(), s.token) }

// LaunchURL returns an address that leads to the studio once. It is the one to start a browser with,
// since every user of the machine can read a program's arguments.
func (s *Server) LaunchURL() string { return fmt.Sprintf("http://%s/%s", s.listener.Addr(), s.ticket) }

// Serve answers requests until ctx ends, and then releases everything.
func (s *Server) Serve(ctx context.Context) error {
	defer s.folder.Close()
	defer s.watcher.Close()
	defer s.dropExport()
	go s.tellOfChanges()
	server := &http.Server{
		Handler: http.HandlerFunc(s.handle), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second, MaxHeaderBytes: 64 << 10,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *Server) tellOfChanges() {
	for paths := range s.watcher.Changes {
		s.mu.Lock()
		for p := range s.pages {
			go p.changed(paths)
		}
		s.mu.Unlock()
	}
}

// admit returns the path of a request below the token, if it comes from the studio's own page or address.
func (s *Server) admit(r *http.Request) (string, bool) {
	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	token, rest, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	origin := r.Header.Get("Origin")
	return rest, (r.Host == "127.0.0.1:"+port || r.Host == "localhost:"+port) &&
		(origin == "http://"+r.Host || origin == "" && rest != "socket") &&
		(same(token, s.token) || same(r.URL.Path, "/"+s.ticket) && s.spent.CompareAndSwap(false, true))
}

func same(given, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

func (s *Server) handle(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", pagePolicy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "no-referrer")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Cache-Control", "no-cache")
	name, admitted := s.admit(r)
	asset, isAsset := strings.CutPrefix(name, "project/")
	switch {
	case !admitted:
		http.Error(w, "Open the address that weft studio printed. It is another on each run.", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead || r.ContentLength != 0:
		http.Error(w, "The studio takes only GET requests, with no body.", http.StatusMethodNotAllowed)
	case name == "socket":
		s.connect(w, r)
	case name == zipName:
		s.serveExport(w, r)
	case isAsset:
		h.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox") // an SVG may hold scripts
		serveFile(w, r, s.folder.FS(), asset, assetTypes)
	case name == "" && !strings.HasSuffix(r.URL.Path, "/"):
		http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
	case name == "":
		serveFile(w, r, built, "dist/index.html", pageTypes)
	default:
		serveFile(w, r, built, "dist/"+name, pageTypes)
	}
}

func serveFile(w http.ResponseWriter, r *http.Request, fsys fs.FS, name string, types map[string]string) {
	kind := types[strings.ToLower(path.Ext(name))]
	info, err := fs.Stat(fsys, name)
	var f fs.File
	if err == nil && kind != "" && folder.Visible(name) && info.Mode().IsRegular() {
		f, _ = fsys.Open(name) // nil if it fails
	}
	content, ok := f.(io.ReadSeekCloser)
	if !ok {
		http.NotFound(w, r)
		return
	}
	defer content.Close()
	w.Header().Set("Content-Type", kind)
	http.ServeContent(w, r, "", info.ModTime(), content)
}
