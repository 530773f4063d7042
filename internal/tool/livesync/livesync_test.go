package livesync

import (
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestARedirectIsNotFollowed(t *testing.T) {
	editor := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			t.Error("the redirect was followed")
			return
		}
		http.Redirect(w, r, "/elsewhere", http.StatusFound)
	}))
	defer editor.Close()
	if _, err := dial(t.Context(), uint16(editor.Listener.Addr().(*net.TCPAddr).Port)); err == nil {
		t.Error("it connected")
	}
}

func TestOnlyAFolderOfThisMachineIsAnExport(t *testing.T) {
	for _, path := range []string{"", "story", `\\host\share`, "//host/share"} {
		if dir, ok := exportOf(path); ok {
			t.Errorf("%q gives %s", path, dir)
		}
	}
}
