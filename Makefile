# Every target first installs what it lacks: see scripts/setup.sh.
SHELL := /bin/bash
export RINGSIZE_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/ringsize
export PATH := $(RINGSIZE_TOOLS)/cargo/bin:$(RINGSIZE_TOOLS)/conda/bin:$(CURDIR)/node_modules/.bin:$(PATH)
PORT ?= 8080
FIRST_RELEASE := 84e22f8

.PHONY: run dist package crate test test-native test-browser test-update test-cassandra test-twcs test-compaction test-ring test-load lint bench fuzz

run: dist
	node scripts/serve.mjs dist $(PORT)

dist:
	@scripts/setup.sh build
	trunk build
	cargo run --quiet --locked --features prerender --bin prerender > target/opening.html
	node scripts/finish-site.mjs < target/opening.html

package: dist
	rm -rf target/package-site && mkdir -p target/package-site && cp -R dist target/package-site/ringsize
	cp LICENSE target/package-site/ringsize/
	tar -czf ringsize-site.tar.gz -C target/package-site ringsize

crate:
	@scripts/setup.sh build
	cargo package --locked --allow-dirty

test: test-native test-browser

test-native:
	@scripts/setup.sh build
	cargo test --locked

test-browser: package
	@scripts/setup.sh browser firefox webkit
	playwright test --grep-invert @update

test-update: dist target/first-release/dist
	@scripts/setup.sh browser
	playwright test --grep @update

target/first-release/dist:
	mkdir -p target/first-release && git archive $(FIRST_RELEASE) | tar -x -C target/first-release
	$(MAKE) -C target/first-release dist

# RECORD=1 also rewrites the fixtures and the table in docs/accuracy.md.
test-cassandra: dist
	@scripts/setup.sh browser cassandra
	playwright test --config tests/cassandra/playwright.config.mjs --grep-invert '@twcs|@compaction|@ring|@load'

test-twcs:
	@scripts/setup.sh build cassandra
	playwright test --config tests/cassandra/playwright.config.mjs --grep @twcs
	cargo test --locked twcs

test-compaction:
	@scripts/setup.sh build cassandra
	playwright test --config tests/cassandra/playwright.config.mjs --grep @compaction
	cargo test --locked compaction_on_a_real_node

test-ring:
	@scripts/setup.sh build cassandra
	playwright test --config tests/cassandra/playwright.config.mjs --grep @ring
	cargo test --locked a_real_ring

# RECORD=1 also rewrites its fixtures.
test-load: dist
	@scripts/setup.sh browser cassandra latte
	playwright test --config tests/cassandra/playwright.config.mjs --grep @load

lint:
	@scripts/setup.sh build lint cassandra
	cargo fmt --check
	cargo clippy --locked --all-targets --all-features -- -D warnings
	cargo clippy --locked --target wasm32-unknown-unknown --features app -- -D warnings
	eslint .
	tsc
	stylelint 'static/**/*.css'
	javac -Xlint:all,-path,-classfile -Werror -proc:none -cp '$(RINGSIZE_TOOLS)/cassandra/*' -d target/java tests/cassandra/*.java
	actionlint
	shellcheck scripts/*.sh .ci/run

bench: dist
	@scripts/setup.sh browser
	node bench/run.mjs

# Needs a nightly toolchain from rustup.
fuzz:
	@scripts/setup.sh fuzz
	mkdir -p target/corpus
	PATH="$(dir $(shell command -v rustup)):$$PATH" cargo +nightly fuzz run --sanitizer none --debug-assertions pastes \
		target/corpus tests/fixtures/cqlsh tests/fixtures/nodetool -- -max_total_time=$(or $(SECONDS_TO_FUZZ),120) -timeout=5
