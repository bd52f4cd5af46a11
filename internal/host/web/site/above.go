package site

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/framestep/internal/host/web/site/folder"
	"example.com/framestep/internal/host/web/site/rewrite"
)

// A browser resolves ../x.js at the root to /x.js, so a request does not show that the page reached above the
// root. The page's own text does. Nothing here reads a file above the root; it only asks whether one exists.

// checkLoads fails if a tag of page names a file that exists above the root. It names the farthest one, so
// that the root in the error serves them all.
func (p *project) checkLoads(page *rewrite.Page, address *url.URL) error {
	if page.Base != "" {
		return nil // checkMiss takes these
	}
	farthest, farthestClimb := "", 0
	for _, load := range page.Loads {
		reference, err := parseURL(load)
		if err != nil || reference.IsAbs() || strings.HasPrefix(load, "/") {
			continue
		}
		name := path.Join(path.Dir(fileName(address)), reference.Path)
		file := filepath.Join(p.files.Path(), name)
		if _, inside := p.files.Name(file); !inside && strings.Count(name, "../") > farthestClimb && isFile(file) {
			farthest, farthestClimb = file, strings.Count(name, "../")
		}
	}
	if farthest == "" {
		return nil
	}
	return p.files.AboveRoot(farthest)
}

// checkMiss fails if the missing file called name exists above the root, and a file that was served climbs
// towards it: it holds "../" followed by the first part of name or by the end of a string.
func (p *project) checkMiss(name string) error {
	if !filepath.IsLocal(name) || name == "favicon.ico" {
		return nil
	}
	for directory := p.files.Path(); directory != filepath.Dir(directory); {
		directory = filepath.Dir(directory)
		if file := filepath.Join(directory, name); isFile(file) {
			if p.climbsTo(name) {
				return p.files.AboveRoot(file)
			}
			break
		}
	}
	return nil
}

func (p *project) climbsTo(name string) bool {
	first, _, _ := strings.Cut(strings.ToValidUTF8(name, ""), "/")
	climb := regexp.MustCompile(`\.\./(` + regexp.QuoteMeta(first) + `|` + regexp.QuoteMeta(url.PathEscape(first)) + "|[\"'`$])")
	for served := range p.texts.Range {
		if content, err := p.files.Read(served.(string)); err == nil && climb.Match(content) {
			return true
		}
	}
	return false
}

// noteText remembers a served file for checkMiss, if it is of a kind that names other files.
func (p *project) noteText(name string) {
	mediaType := folder.MediaType(name)
	if strings.HasPrefix(mediaType, "text/") || strings.HasSuffix(mediaType, "json") || strings.HasSuffix(mediaType, "xml") {
		p.texts.Store(name, true)
	}
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
