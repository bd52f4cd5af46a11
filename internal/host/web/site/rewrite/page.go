package rewrite

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Page is what an HTML document says about its scripts and the files that it loads.
type Page struct {
	Base       string   // the href of its <base>
	Modules    []Module // its module scripts, in order
	Mapped     []string // the specifiers and prefixes that its import maps cover
	Loads      []string // the URLs, as written, that its tags load
	HasCharset bool     // it names its own encoding
	Start      int      // the offset at which a script would run before any other

	source []byte
	edits  []Edit
}

// Module is a <script type="module">.
type Module struct {
	Src  string // "" if it is inline
	Text string // its code, after enough blank lines that each line has its number in the page

	start, end int // from its start tag up to its end tag
}

type tag struct {
	name       string
	start, end int
	attributes map[string]attribute
}

type attribute struct {
	value      string
	start, end int
}

var (
	attributeText = regexp.MustCompile(`([^\s/>=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?`)
	classicType   = regexp.MustCompile(`^$|^(text|application)/(x-)?(java|ecma|j)script`)
	loadedLink    = regexp.MustCompile(`(?i)stylesheet|preload`)
	integrityKey  = regexp.MustCompile(`"integrity"\s*:\s*\{`)
)

// Parse reads an HTML document in any encoding that agrees with ASCII.
func Parse(source []byte) *Page {
	page := &Page{source: source, Start: -1}
	tokenizer := html.NewTokenizer(bytes.NewReader(source))
	offset, templates := 0, 0
	var script *tag
	for kind := tokenizer.Next(); kind != html.ErrorToken; kind = tokenizer.Next() {
		start := offset
		offset += len(tokenizer.Raw())
		name, _ := tokenizer.TagName()
		switch {
		case kind == html.StartTagToken || kind == html.SelfClosingTagToken:
			opened := parseTag(source, string(name), start, offset)
			page.readTag(opened)
			switch opened.name {
			case "script":
				script = opened
			case "template":
				templates++
			}
		case kind == html.EndTagToken && string(name) == "template":
			templates = max(templates-1, 0)
		case kind == html.EndTagToken && script != nil:
			page.readScript(script, start, templates > 0)
			script = nil
		}
	}
	if page.Start < 0 {
		page.Start = len(source)
	}
	return page
}

func parseTag(source []byte, name string, start, end int) *tag {
	parsed := &tag{name: name, start: start, end: end, attributes: map[string]attribute{}}
	from := min(start+len("<")+len(name), end)
	text := source[from:end]
	for _, match := range attributeText.FindAllSubmatchIndex(text, -1) {
		key := strings.ToLower(string(text[match[2]:match[3]]))
		if _, repeated := parsed.attributes[key]; !repeated {
			value := attributeText.Expand(nil, []byte("$2$3$4"), text, match)
			parsed.attributes[key] = attribute{
				strings.TrimSpace(html.UnescapeString(string(value))), from + match[0], from + match[1],
			}
		}
	}
	return parsed
}

func (t *tag) value(name string) string { return t.attributes[name].value }

func (p *Page) readTag(t *tag) {
	switch t.name {
	case "base":
		if p.Base == "" {
			p.Base = t.value("href")
		}
	case "meta":
		header := strings.ToLower(t.value("http-equiv"))
		if t.value("charset") != "" || header == "content-type" && strings.Contains(strings.ToLower(t.value("content")), "charset") {
			p.HasCharset = true
		}
		if header == "content-security-policy" {
			p.replace(t, "http-equiv", "")
		}
	case "link":
		if loadedLink.MatchString(t.value("rel")) {
			p.Loads = append(p.Loads, t.value("href"))
		}
		p.replace(t, "integrity", "")
	case "script":
		if p.Start < 0 {
			p.Start = t.start
		}
		p.replace(t, "integrity", "")
	}
	if src := t.value("src"); src != "" {
		p.Loads = append(p.Loads, src)
	}
}

// readScript takes in the script whose start tag is t and whose end tag is at end.
func (p *Page) readScript(t *tag, end int, inert bool) {
	text := p.source[t.end:end]
	switch kind := strings.ToLower(t.value("type")); {
	case kind == "importmap":
		p.readImportMap(text, t.end)
		return
	case kind == "module":
		p.replace(t, "async", "")
		if !inert {
			padding := strings.Repeat("\n", bytes.Count(p.source[:t.end], newline))
			p.Modules = append(p.Modules, Module{t.value("src"), padding + string(text), t.start, end})
		}
	case classicType.MatchString(kind):
		p.replace(t, "async", "defer")
	default:
		return
	}
	for _, edit := range Imports(text) {
		p.edits = append(p.edits, Edit{t.end + edit.Start, t.end + edit.End, edit.Text})
	}
}

func (p *Page) readImportMap(text []byte, offset int) {
	var importMap struct {
		Imports map[string]any
		Scopes  map[string]map[string]any
	}
	if json.Unmarshal(text, &importMap) != nil {
		return // the browser reports it
	}
	for specifier := range importMap.Imports {
		p.Mapped = append(p.Mapped, specifier)
	}
	for _, scope := range importMap.Scopes {
		for specifier := range scope {
			p.Mapped = append(p.Mapped, specifier)
		}
	}
	if match := integrityKey.FindIndex(text); match != nil {
		p.edits = append(p.edits, Edit{offset + match[0], offset + match[0] + len(`"integrity"`), `"unchecked"`})
	}
}

// replace puts text in the place of an attribute, if t has it.
func (p *Page) replace(t *tag, name, text string) {
	if old, ok := t.attributes[name]; ok {
		padding := strings.Repeat(" ", max(old.end-old.start-len(text), 0))
		p.edits = append(p.edits, Edit{old.start, old.end, text + padding})
	}
}

// Replace gives the edit that makes a module script load src, or do nothing if src is "".
func (m Module) Replace(src string) Edit {
	if src == "" {
		return Edit{m.start, m.end, `<script type="module">`}
	}
	return Edit{m.start, m.end, `<script type="module" src="` + html.EscapeString(src) + `">`}
}

// Render gives the document with its async scripts deferred, its dynamic imports tracked, and the checks
// taken out that would refuse an edited script. Each of extra overrides the edits that lie within it.
func (p *Page) Render(extra ...Edit) ([]byte, Shifts) {
	edits := slices.Clone(extra)
	for _, edit := range p.edits {
		if !slices.ContainsFunc(extra, func(other Edit) bool { return other.Start <= edit.Start && edit.End <= other.End }) {
			edits = append(edits, edit)
		}
	}
	return Apply(p.source, edits)
}
