package chromium

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"example.com/framestep/internal/verdict"
)

// pathVariable names a browser to use in place of any that would be found.
const pathVariable = "FRAMESTEP_BROWSER"

var installAdvice = map[string]string{
	"linux":   "sudo apt-get install chromium-headless-shell",
	"darwin":  "brew install --cask google-chrome",
	"windows": "winget install Google.Chrome",
}

// Find gives the absolute path of the browser to use. A headless shell starts and opens pages several times
// as fast as a full browser, so it is preferred unless a window is wanted.
func Find(headed bool) (string, error) {
	if chosen := os.Getenv(pathVariable); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", verdict.Inconclusivef("no browser: %s is %q, which is not a program. "+
				"Point it at Chromium, Chrome or Edge, or unset it", pathVariable, chosen)
		}
		return filepath.Abs(path)
	}
	candidates := fullBrowsers()
	if !headed {
		candidates = append(headlessShells(), candidates...)
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return filepath.Abs(path)
		}
	}
	advice := installAdvice[runtime.GOOS]
	if headed && runtime.GOOS == "linux" {
		advice = "sudo apt-get install chromium"
	}
	return "", verdict.Inconclusivef("no browser: found no Chromium, Chrome or Edge. Install one (%s), or set %s to its path",
		advice, pathVariable)
}

func headlessShells() []string {
	return slices.Concat(
		[]string{"chromium-headless-shell", "chrome-headless-shell", "/usr/lib64/chromium-browser/headless_shell"},
		playwrightCopies("chromium_headless_shell-*/*/chrome-headless-shell", "chromium_headless_shell-*/*/headless_shell"),
	)
}

func fullBrowsers() []string {
	places := []string{"chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "microsoft-edge", "/opt/google/chrome/chrome"}
	switch runtime.GOOS {
	case "darwin":
		for _, folder := range []string{"/Applications", filepath.Join(os.Getenv("HOME"), "Applications")} {
			for _, name := range []string{"Chromium", "Google Chrome", "Microsoft Edge"} {
				places = append(places, filepath.Join(folder, name+".app", "Contents", "MacOS", name))
			}
		}
	case "windows":
		for _, program := range []string{`Chromium\Application\chrome`, `Google\Chrome\Application\chrome`, `Microsoft\Edge\Application\msedge`} {
			for _, variable := range []string{"LOCALAPPDATA", "ProgramFiles", "ProgramFiles(x86)"} {
				places = append(places, filepath.Join(os.Getenv(variable), program))
			}
		}
	}
	return append(places, playwrightCopies("chromium-*/*/chrome", "chromium-*/*/*.app/Contents/MacOS/*")...)
}

// playwrightCopies lists the programs that match in Playwright's folder, the newest first.
func playwrightCopies(patterns ...string) []string {
	folder := os.Getenv("PLAYWRIGHT_BROWSERS_PATH")
	if cache, err := os.UserCacheDir(); folder == "" && err == nil {
		folder = filepath.Join(cache, "ms-playwright")
	}
	var paths []string
	for _, pattern := range patterns {
		if runtime.GOOS == "windows" {
			pattern += ".exe"
		}
		matches, _ := filepath.Glob(filepath.Join(folder, pattern)) // a folder that is no pattern has no copies
		slices.Reverse(matches)
		paths = append(paths, matches...)
	}
	return paths
}
