#!/usr/bin/env bash
# Installs what is missing for each named need. It takes what is on PATH where that suits, then conda-forge where
# micromamba exists, and otherwise rustup and cargo. Tools live in $RINGSIZE_TOOLS, outside the checkout, and the
# Makefile puts them on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
tools="${RINGSIZE_TOOLS:?run this through make}"

OLDEST_RUST=95
CONDA_RUST=1.96
TRUNK=0.21.14
BINARYEN=121
CARGO_FUZZ=0.13.1
CQLSH=6.2.2
LATTE=0.29.0

has() { command -v "$1" >/dev/null; }
fail() { echo "setup: $*" >&2; exit 1; }

conda_install() {
  local verb=create
  [[ -d "$tools/conda/conda-meta" ]] && verb=install
  echo "setup: installing $* from conda-forge"
  micromamba "$verb" --yes --quiet --prefix "$tools/conda" --channel conda-forge "$@"
  hash -r
}

cargo_install() {
  echo "setup: building $1 $2, which takes a few minutes the first time"
  cargo install --quiet --locked --force --root "$tools/cargo" "$1" --version "$2"
}

system_install() {
  if has apt-get; then
    local as_root=()
    [[ $EUID -eq 0 ]] || as_root=(sudo)
    echo "setup: installing $* with apt-get"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
  else
    fail "please install $*"
  fi
}

rust_is_recent() { has rustc && [[ $(rustc --version | cut -d. -f2) -ge $OLDEST_RUST ]]; }
rust_targets_wasm() { [[ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ]]; }

need_rust() {
  rust_is_recent && rust_targets_wasm && return
  if has micromamba; then
    conda_install "rust=$CONDA_RUST" "rust-std-wasm32-unknown-unknown=$CONDA_RUST"
  elif has rustup; then
    rust_is_recent || fail "Rust 1.$OLDEST_RUST or later is needed: run 'rustup update'"
    rustup target add wasm32-unknown-unknown
  else
    fail "Rust 1.$OLDEST_RUST or later is needed, with its wasm32-unknown-unknown target: see https://rustup.rs"
  fi
}

need_node_packages() {
  has npm || fail "Node.js 20 or later is needed"
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --loglevel=error
}

need_build() {
  need_rust
  need_node_packages
  if ! trunk --version 2>/dev/null | grep -q ' 0\.21\.'; then
    if has micromamba; then conda_install "trunk=$TRUNK"; else cargo_install trunk "$TRUNK"; fi
  fi
  if [[ $(wasm-opt --version 2>/dev/null | awk '{print $3 + 0}') -lt $BINARYEN ]]; then
    if has micromamba; then
      conda_install "binaryen=$BINARYEN"
    else
      npm install --global --prefix "$tools/cargo" --loglevel=error "binaryen@$BINARYEN"
    fi
  fi
  # The command must be of the very version that the crate links.
  local bindgen
  bindgen=$(awk -F'"' '/^name = "wasm-bindgen"$/ { getline; print $2 }' Cargo.lock)
  [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $bindgen" ]] || cargo_install wasm-bindgen-cli "$bindgen"
  # Trunk runs offline, so that it never downloads tools of its own.
  cargo fetch --quiet --locked
}

need_browser() {
  node scripts/browsers.mjs chromium >/dev/null && return
  if has apt-get && grep -qs '^ID=debian' /etc/os-release; then system_install chromium; else playwright install chromium; fi
}

need_firefox() {
  node scripts/browsers.mjs firefox >/dev/null || system_install firefox-esr
}

need_webkit() {
  [[ $(uname) != Linux ]] || { has WebKitWebDriver && has xvfb-run; } || system_install webkit2gtk-driver xvfb xauth
}

need_cassandra() {
  node tests/cassandra/java.mjs >/dev/null || system_install openjdk-17-jdk-headless
  if ! cmp -s tests/cassandra/pom.xml "$tools/cassandra/pom.xml"; then
    has mvn || system_install maven
    echo "setup: fetching Apache Cassandra from Maven Central"
    rm -rf "$tools/cassandra"
    mvn --quiet --batch-mode --file tests/cassandra/pom.xml dependency:copy-dependencies "-DoutputDirectory=$tools/cassandra"
    cp tests/cassandra/pom.xml "$tools/cassandra/"
  fi
  if [[ ! -x "$tools/cqlsh/bin/cqlsh" ]]; then
    python3 -c 'import ensurepip' 2>/dev/null || system_install python3-venv
    python3 -m venv "$tools/cqlsh"
    "$tools/cqlsh/bin/pip" install --quiet "cqlsh==$CQLSH"
  fi
}

need_latte() {
  has latte || cargo_install latte-cli "$LATTE"
}

need_fuzz() {
  has cargo-fuzz || cargo_install cargo-fuzz "$CARGO_FUZZ"
}

need_lint() {
  if ! cargo clippy --version >/dev/null 2>&1 || ! cargo fmt --version >/dev/null 2>&1; then
    rustup component add clippy rustfmt
  fi
  if ! has actionlint; then
    if has micromamba; then conda_install actionlint; else fail "please install actionlint"; fi
  fi
  has shellcheck || system_install shellcheck
}

for need in "$@"; do "need_$need"; done
