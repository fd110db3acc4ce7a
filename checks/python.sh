#!/usr/bin/env bash
# Builds the Python wheel, installs it in a fresh virtual environment, and lints and tests it against
# the command, which `cargo build --release` must have made. The wheel is not optimised, to save time.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_DIR=$PWD/target/wheel CARGO_INCREMENTAL=0
export CARGO_PROFILE_DEV_OPT_LEVEL=0

rm -rf target/wheel/venv target/wheel/wheels
python3 -m venv target/wheel/venv
export PATH=$PWD/target/wheel/venv/bin:$PATH
pip install -q --no-compile maturin mypy open_spiel==2.0.2 pandas pytest ruff
# An earlier run's test of `export!` has left a library of the same name, without the module.
cargo clean -q -p plyward-python
maturin build -q
pip install -q --no-index target/wheel/wheels/*.whl

ruff check --cache-dir target/ruff crates/python benches/python.py
ruff format --check --cache-dir target/ruff crates/python
mypy --strict --cache-dir target/wheel/mypy crates/python/python/plyward benches/python.py
(cd target/wheel && python -m mypy.stubtest plyward._native)
pytest -q "$@"
