# Every target first installs what it lacks: see scripts/setup.sh.
SHELL := /bin/bash
export RINGSIZE_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/ringsize
export PATH := $(RINGSIZE_TOOLS)/cargo/bin:$(RINGSIZE_TOOLS)/conda/bin:$(CURDIR)/node_modules/.bin:$(PATH)
PORT ?= 8080

.PHONY: run dist test test-native test-browser lint bench

run: dist
	node scripts/serve.mjs dist $(PORT)

dist:
	@scripts/setup.sh build
	trunk build

test: test-native test-browser

test-native:
	@scripts/setup.sh build
	cargo test --locked

test-browser: dist
	@scripts/setup.sh browser
	playwright test

lint:
	@scripts/setup.sh build lint
	cargo fmt --check
	cargo clippy --locked --all-targets --all-features -- -D warnings
	cargo clippy --locked --target wasm32-unknown-unknown --features app -- -D warnings
	eslint .
	tsc
	stylelint 'static/**/*.css'
	shellcheck scripts/*.sh .ci/run

bench: dist
	@scripts/setup.sh browser
	node bench/run.mjs
