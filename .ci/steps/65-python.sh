# The Python package: its linters, a wheel built from its sdist, and the tests against that wheel in a clean venv.
out=$PWD/target/python
cd bindings/python
rm -rf "$out/dist"
python3 -m venv --clear "$out/venv"
source "$out/venv/bin/activate"
export CARGO_TARGET_DIR=$out/build PIP_DISABLE_PIP_VERSION_CHECK=1
pip install --quiet pip==26.3.1
pip install --quiet --group dev

cargo fmt --check
cargo clippy --locked --all-targets -- -D warnings
ruff format --check
ruff check
mypy

maturin sdist --out "$out/dist"
pip wheel --quiet --no-deps --no-build-isolation --no-cache-dir --wheel-dir "$out/dist" "$out"/dist/libquake-*.tar.gz
pip install --quiet "$out"/dist/libquake-*-abi3-*.whl
pytest --quiet -rs

# Away from the source, so that the installed stubs are found, and only if the wheel has its py.typed.
cd "$out"
python -m mypy.stubtest libquake._native
mypy --strict -c 'import libquake; count: int = libquake.Level.sample().collision.leaf_count'
