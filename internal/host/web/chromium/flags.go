package chromium

import (
	"fmt"
	"os"
	"strings"
)

// NoProxy is a proxy that can never be reached. What is sent to it is blocked.
const NoProxy = "blocked.invalid"

// Settings are what cannot differ between the pages of one browser.
type Settings struct {
	Headed bool
	GPU    bool
	DPR    float64
	// IsViewer is for one bare window that runs no game, and keeps the desktop's own scale and GPU.
	IsViewer bool
}

var disabledFeatures = []string{
	// Frames of every origin share the page's process, and so its requests and its watchdog.
	"IsolateOrigins", "site-per-process", "IsolateSandboxedIframes",
	// A page that is handed over by interception has no address, and would be kept from local servers.
	"LocalNetworkAccessChecks", "BlockInsecurePrivateNetworkRequests",
	// These make a load or an input wait for real time.
	"PaintHolding", "BackForwardCache", "DeferRendererTasksAfterInput", "HttpsUpgrades",
	// These only cost time.
	"SpareRendererForSitePerProcess", "Translate", "MediaRouter", "OptimizationHints", "AutofillServerCommunication",
	// A full browser would load two pages of its own for the address bar of each game's window.
	"WebUIOmniboxPopup", "WebUIOmniboxAimPopup",
}

func (s Settings) flags(profile string) []string {
	flags := []string{
		"--user-data-dir=" + profile, "--remote-debugging-pipe",

		// Nothing of the browser's own leaves the machine, asks a question or makes a sound.
		"--proxy-server=" + NoProxy, "--host-resolver-rules=MAP " + NoProxy + " ~NOTFOUND", "--disable-quic",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-breakpad",
		"--disable-crash-reporter", "--disable-extensions", "--disable-default-apps", "--no-first-run",
		"--no-default-browser-check", "--password-store=basic", "--use-mock-keychain", "--mute-audio",
		"--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium refuses to start its sandbox as root
	}
	if s.IsViewer {
		return append(flags, "--app=data:,", "--test-type") // the second hides its warnings about flags
	}
	return append(flags, s.gameFlags()...)
}

func (s Settings) gameFlags() []string {
	flags := []string{
		"--no-startup-window",

		// A page runs at full speed whether or not it is in front.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
		"--disable-renderer-backgrounding", "--disable-ipc-flooding-protection", "--disable-hang-monitor",
		"--disable-gpu-watchdog", "--disable-dev-shm-usage", "--disable-site-isolation-trials",
		"--autoplay-policy=no-user-gesture-required", "--allow-pre-commit-input",
		"--disable-features=" + strings.Join(disabledFeatures, ","),

		// Without the first, a full browser stops answering after many pictures of a page that does not
		// change. The second saves starting a process.
		"--enable-features=CDPScreenshotNewSurface,NetworkServiceInProcess2",

		// Ticks make garbage far faster than real frames do, and by default it would pile up to hundreds of MB.
		"--js-flags=--incremental-marking-hard-trigger=25 --max-semi-space-size=8",

		// A picture depends on the page alone.
		"--force-color-profile=srgb", "--hide-scrollbars", "--disable-smooth-scrolling", "--disable-lcd-text",
		"--font-render-hinting=none", "--disable-partial-raster", "--disable-checker-imaging",
		"--disable-threaded-animation", "--disable-image-animation-resync",
		fmt.Sprintf("--force-device-scale-factor=%g", s.DPR),

		"--enable-unsafe-swiftshader", "--enable-unsafe-webgpu",
	}
	if s.GPU {
		flags = append(flags, "--enable-gpu", "--ignore-gpu-blocklist")
	} else {
		flags = append(flags, "--disable-gpu")
	}
	blink := "imageAnimationPolicy=2" // animated images and SVG stand still
	if !s.Headed {
		// A picture does not wait for the display's next refresh.
		flags = append(flags, "--headless", "--disable-frame-rate-limit")
		blink += ",primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"
	}
	return append(flags, "--blink-settings="+blink)
}
