# Functions that install what the machine lacks, and say so. Sourced from the top of the repository.
# shellcheck shell=bash

say() { echo "==> $*" >&2; }

has() { command -v "$1" >/dev/null; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# install_packages WHAT APT DNF PACMAN BREW: each of the last four lists the packages of one manager.
# shellcheck disable=SC2086 # the lists are split into words on purpose
install_packages() {
  say "Installing $1, which this machine lacks"
  if has apt-get; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $2 >&2
  elif has dnf; then
    as_root dnf install -y $3 >&2
  elif has pacman; then
    as_root pacman -S --needed --noconfirm $4 >&2
  elif has brew; then
    brew install $5 >&2
  else
    say "Found none of apt-get, dnf, pacman and brew. Install $1 yourself, and run this again"
    return 1
  fi
}

build_framestep() {
  say "Building ./framestep"
  CGO_ENABLED=0 go build -o framestep ./cmd/framestep
}

# works NAME asks ./framestep, which knows where each thing is kept.
works() { grep -q "^ok  *$1," <<<"$(./framestep doctor 2>/dev/null)"; }

need_browser() {
  works browser && return
  # The headless shell starts fastest. Debian has it, and most others have only the whole browser.
  install_packages "Chromium" chromium-headless-shell chromium chromium "--cask google-chrome" ||
    install_packages "the whole Chromium browser" chromium chromium chromium "--cask chromium"
  works browser || ./framestep doctor >&2
}

need_ffmpeg() {
  works ffmpeg || install_packages "ffmpeg" ffmpeg ffmpeg-free ffmpeg ffmpeg
}

# A server often has no font at all, and then a page draws no text.
need_fonts() {
  [ "$(uname)" = Linux ] || return 0
  [ -n "$(find /usr/share/fonts -iname 'LiberationSans*' 2>/dev/null)" ] ||
    install_packages "the Liberation fonts" fonts-liberation liberation-sans-fonts ttf-liberation "--cask font-liberation"
}

# Games that are programs draw on a private X server, with Mesa. Ebitengine itself is a Go module.
need_display() {
  [ "$(uname)" = Linux ] || return 0
  has Xvfb && [ "$(PATH=$PATH:/sbin ldconfig -p | grep -oE 'lib(GLX_mesa|Xcursor|Xrandr|Xi|Xinerama)\.so\.' | sort -u | wc -l)" = 5 ] && return
  install_packages "Xvfb and Mesa" \
    "xvfb libgl1 libglx-mesa0 libgl1-mesa-dri libxcursor1 libxrandr2 libxi6 libxinerama1" \
    "xorg-x11-server-Xvfb mesa-libGL mesa-dri-drivers libXcursor libXrandr libXi libXinerama" \
    "xorg-server-xvfb mesa libxcursor libxrandr libxi libxinerama" ""
}

need_love() {
  works love || install_packages "LÖVE 11" love love love "--cask love"
}

# Arch has Godot 3 only in its user repository. There, set FRAMESTEP_GODOT.
need_godot() {
  works godot || install_packages "Godot 3" godot3 godot3 godot3-bin "--cask godot@3"
}

# The tests of framestep record press real keys in a real window.
need_window() {
  [ "$(uname)" = Linux ] || return 0
  has xdotool || install_packages "xdotool" xdotool xdotool xdotool ""
  has chromium || has google-chrome || has chromium-browser ||
    install_packages "the whole Chromium browser" chromium chromium chromium ""
}

need_mono() {
  works mono || install_packages "Mono" mono-devel mono-devel mono mono
}

need_node_modules() {
  { has node && has npm; } || install_packages "Node.js and npm" "nodejs npm" "nodejs npm" "nodejs npm" node
  # npm ci would empty the folder that a link leads to, which belongs to another checkout.
  if [ ! -L node_modules ] && ! npm ls >/dev/null 2>&1; then
    say "Installing the npm packages that the tests use"
    npm ci --no-audit --no-fund >&2
  fi
}
