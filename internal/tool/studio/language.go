package studio

import (
	"io/fs"

	"go.lsp.dev/jsonrpc2"

	"github.com/weft/weft/internal/tool/lsp"
)

// maxWaiting is how many of a page's messages may wait for the language server.
const maxWaiting = 256

// serveLanguage starts the page's own language server, and returns the page's end of the stream to it.
func (p *page) serveLanguage() jsonrpc2.Stream {
	near, far := jsonrpc2.NewChannelStreamPair(maxWaiting)
	go func() {
		defer far.Close()
		host := &lsp.Host{Files: p.files, Changes: p.languageStale}
		_ = lsp.ServeMessages(p.ctx, far, lsp.Options{Load: p.options, Dir: p.dir, Host: host}) // the page's next message then fails
	}()
	go func() {
		for {
			m, _, err := near.Read(p.ctx)
			if err != nil {
				return
			}
			if text, err := jsonrpc2.EncodeMessage(m); err == nil {
				p.send(message{Event: "language", Result: string(text)})
			}
		}
	}()
	return near
}

// tellLanguageServer passes on a message of the Language Server Protocol. Its answers go to the page as news.
func (p *page) tellLanguageServer(text string) error {
	m, err := jsonrpc2.DecodeMessage([]byte(text))
	if err != nil {
		return err
	}
	if p.language == nil {
		p.language = p.serveLanguage()
	}
	_, err = p.language.Write(p.ctx, m)
	return err
}

// files returns the project's files as they are being edited.
func (p *page) files() fs.FS {
	p.documents.Lock()
	defer p.documents.Unlock()
	return p.edited.Over(p.folder.FS())
}
