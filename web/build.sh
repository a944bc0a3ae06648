#!/usr/bin/env bash
# Writes the npm package to web/dist. It needs `rustup target add wasm32-unknown-unknown`.
set -euo pipefail
cd "$(dirname "$0")"

# The versions that the native build is locked to.
cp ../Cargo.lock Cargo.lock
# The weights stay out of the module, so that a page fetches only those of its game.
flags='-C target-feature=+simd128 -C link-arg=-zstack-size=16777216 --cfg octello_external_weights'
RUSTFLAGS=$flags cargo build --release --target wasm32-unknown-unknown --target-dir target

rm -rf dist
cp -R package dist
# Not every host compresses. The name is not .gz, which some hosts would have the browser unpack.
gzip -9 -n <target/wasm32-unknown-unknown/release/octello_web.wasm >dist/octello.wasmz
cp ../src/*/evaluation/*.weights ../LICENSE-* dist
cp ../src/review/page/board.js example
version=$(sed -n 's/^version = //p' ../Cargo.toml | head -n 1)
sed "s/\"version\": \"[^\"]*\"/\"version\": $version/" package/package.json >dist/package.json
