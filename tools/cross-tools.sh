# Finds or installs what builds for other targets need, and puts it on the PATH. Other scripts read this with `source`,
# from the project's root.
#
# Those builds compile Rust's standard library from its source, because a browser needs it to unwind panics.

readonly RUST_VERSION=1.95.0 EMSCRIPTEN_VERSION=4.0.9
readonly CROSS_TOOLS=${SILTWORKS_CROSS_TOOLS:-$PWD/target/cross-tools}

has_rust_source() {
  [ -d "$(rustc --print sysroot)/lib/rustlib/src/rust/library" ]
}

if [ ! -x "$CROSS_TOOLS/bin/em++" ] && ! { command -v em++ >/dev/null && has_rust_source; }; then
  if ! command -v micromamba >/dev/null; then
    cat >&2 <<END
This build needs Emscripten $EMSCRIPTEN_VERSION (em++, on the PATH) and Rust's source (rustup component add rust-src).
Install those two, or else micromamba, with which this script installs them in $CROSS_TOOLS.
END
    exit 1
  fi
  echo "Installing Rust's source and Emscripten in $CROSS_TOOLS" >&2
  micromamba create --yes --quiet --prefix "$CROSS_TOOLS" --channel conda-forge \
    "rust=$RUST_VERSION" "rust-src=$RUST_VERSION" "emscripten=$EMSCRIPTEN_VERSION" >&2
fi
if [ -x "$CROSS_TOOLS/bin/em++" ]; then
  export PATH=$CROSS_TOOLS/bin:$PATH CONDA_PREFIX=$CROSS_TOOLS
fi
# `-Zbuild-std` is not stable yet.
export RUSTC_BOOTSTRAP=1
