# The npm package and its page: lints, then tests in Node, in Chromium and from the packed tarball.
if ! command -v chromium >/dev/null; then
    apt-get update -qq
    apt-get install -qq --no-install-recommends chromium
fi
shared=$PWD/../shared
source .ci/cross-rust.sh
cd bindings/web

cargo fmt --check
cargo clippy --locked --package quake-web --target wasm32-unknown-unknown -- -D warnings
cargo clippy --package quake-web-build -- -D warnings

npm ci --no-audit --no-fund
npm run build
npm run lint
npm test
[[ ! -d $shared ]] || npm run vectors "$shared"
