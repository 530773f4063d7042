package studio

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/verb"
)

func listen(t *testing.T, files ...string) *Server {
	dir := t.TempDir()
	if err := os.CopyFS(dir+"/game", sketch.Folder(files...)); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(dir+"/outside.svg", []byte("private"), 0o666); err != nil {
		t.Fatal(err)
	}
	_ = os.Symlink("../outside.svg", dir+"/game/link.svg") // where there are no links, it is missing
	s, err := Listen(dir+"/game", project.Options{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- s.Serve(t.Context()) }()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return s
}

func serve(t *testing.T, files ...string) *url.URL {
	address, _ := url.Parse(listen(t, files...).URL())
	return address
}

func TestTheAddressThatStartsABrowserWorksOnce(t *testing.T) {
	s := listen(t)
	for _, c := range []struct {
		address string
		want    int
	}{{s.LaunchURL() + "/index.js", 403}, {s.LaunchURL(), 200}, {s.LaunchURL(), 403}} {
		response, err := http.Get(c.address)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if reached := response.Request.URL.String(); response.StatusCode != c.want || (reached == s.URL()) != (c.want == 200) {
			t.Errorf("%s led to %s with %d, want %d", c.address, reached, response.StatusCode, c.want)
		}
	}
}

func TestOnlyTheStudiosOwnPageIsLetIn(t *testing.T) {
	address := serve(t, "a.svg", "<svg/>", "a.html", "private", "a.js", "private", ".hidden/a.svg", "private")
	if other := serve(t); address.Hostname() != "127.0.0.1" || len(address.Path) < 26 || other.Path == address.Path {
		t.Errorf("two studios are at %s and %s", address, other)
	}
	base, own := address.Path, "http://"+address.Host
	for _, c := range []struct {
		path, host, origin, body string
		want                     int
	}{
		{path: base, want: 200},
		{path: base + "index.js", origin: own, want: 200},
		{path: base, host: "localhost:" + address.Port(), want: 200},
		{path: base + "project/a.svg", want: 200},
		{path: "/", want: 403},
		{path: "/index.js", want: 403},
		{path: base[:len(base)-2] + "/", want: 403},
		{path: base, host: "other.test:" + address.Port(), want: 403},
		{path: base, origin: "http://other.test", want: 403},
		{path: base, origin: "null", want: 403},
		{path: base + "socket", want: 403},
		{path: base + "socket", origin: "http://127.0.0.1:1", want: 403},
		{path: base + "socket", host: "other.test", origin: "http://other.test", want: 403},
		{path: "/wrong/socket", origin: own, want: 403},
		{path: base, body: "x", want: 405},
		{path: base + "project/a.html", want: 404},
		{path: base + "project/a.js", want: 404},
		{path: base + "project/.hidden/a.svg", want: 404},
		{path: base + "project/../outside.svg", want: 404},
		{path: base + "project/link.svg", want: 404},
	} {
		r, _ := http.NewRequest(http.MethodGet, own+c.path, strings.NewReader(c.body))
		r.Host = c.host
		if c.origin != "" {
			r.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(r)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if response.StatusCode != c.want || string(body) == "private" {
			t.Errorf("%+v: got %d", c, response.StatusCode)
		}
		if policy := response.Header.Get("Content-Security-Policy"); c.path == base+"project/a.svg" && !strings.HasSuffix(policy, "sandbox") {
			t.Errorf("a picture may run scripts: %q", policy)
		}
	}
}

func TestBadMessagesAreAnsweredAndHugeOnesRefused(t *testing.T) {
	address := serve(t)
	ctx := context.Background()
	socket, _, err := websocket.Dial(ctx, address.String()+"socket", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://" + address.Host}}}) //nolint:bodyclose // Dial owns it
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = socket.CloseNow() }()
	exchange := func(request []byte) (string, error) {
		for err := socket.Write(ctx, websocket.MessageText, request); ; {
			var data []byte
			if err == nil {
				_, data, err = socket.Read(ctx)
			}
			if !bytes.HasPrefix(data, []byte(`{"event"`)) {
				return string(data), err
			}
		}
	}
	for _, request := range []string{
		`{`, `{"id": 1, "op": "dance"}`, `{"id": 2, "op": "seek", "moment": "x"}`, `{"id": 3, "op": "open", "path": "../outside.txt"}`,
		`{"id": 4, "op": "save", "path": "a.esgraph", "value": true, "origin": "{}", "text": "{"}`, `{"id": 5, "op": "start"}`,
		`{"id": 6, "op": "save", "path": "a.esgraph", "value": true, "origin": "{}", "text": "` + strings.Repeat("[", 1<<20) + `"}`,
	} {
		if reply, err := exchange([]byte(request)); !strings.Contains(reply, `"error":`) {
			t.Errorf("%.100s: got %q, %v", request, reply, err)
		}
	}
	if reply, err := exchange(make([]byte, maxRequest+2)); err == nil {
		t.Errorf("a message past the limit was answered: %s", reply)
	}
}

func TestNodesAreDrawnFromThePresentDeclaration(t *testing.T) {
	files := sketch.Folder("g.esgraph", "a = door.openSlowly\nb = gone.verb", "weft.json", `{"verbs": {"door.openSlowly": {"params": {"force": "number"}}}}`)
	pins := func(o project.Options) (shape, analysis) {
		a := analyse(files, o, []string{"g.esgraph"})
		d := a.Drawings["g.esgraph"]
		return d.Shapes[d.Nodes["a"]], a
	}
	s, a := pins(project.Options{})
	if s.Title != "Door open slowly" || s.Group != "Actions" || !slices.Equal(s.In, verb.Ports("force")) {
		t.Errorf("from weft.json: %+v", s)
	}
	if !strings.Contains(a.Problems.Error(), `no verb "gone.verb"`) {
		t.Errorf("the problems are %v", a.Problems)
	}
	own := new(verb.Registry)
	own.Add(&verb.Verb{Name: "door.openSlowly", Title: "Is it open?", Pure: true, Outputs: verb.Ports("result:bool")})
	s, _ = pins(project.Options{Verbs: own})
	if s.Title != "Is it open?" || s.Group != "Queries" || s.In != nil || !s.AnyOutput {
		t.Errorf("from the game's registry: %+v", s)
	}
	files["weft.json"].Data = []byte("{")
	_, a = pins(project.Options{})
	if len(a.Files) != 2 || a.Problems[0].File != "weft.json" {
		t.Errorf("with broken settings: files %v, problems %v", a.Files, a.Problems)
	}
}
