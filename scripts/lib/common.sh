# shellcheck shell=bash
# Shared by the scripts: strict mode, the repository as working folder, and ways to install things.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
root=$PWD
tools=${MEMHTML_TEST_TOOLS:-$root/target/tools}
target=${CARGO_TARGET_DIR:-$root/target}
export tools target

say() { printf '==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# at_least VERSION MINIMUM
at_least() { printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet; }

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif have sudo; then
    sudo "$@"
  else
    fail "sudo is missing. Run this as root, then try again: $*"
  fi
}

# Installs those of the Debian packages that are missing.
apt_install() {
  if ! have apt-get; then
    say "This is not Debian or Ubuntu, so install the equivalents of these yourself: $*"
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "Installing ${missing[*]}"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  # One unreachable source fails the update, though the packages may come from another.
  as_root "${apt[@]}" update || true
  as_root "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs the packages of a folder's lock file, unless they are there already.
npm_packages() {
  [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] ||
    (cd "$1" && npm ci --include=dev --no-audit --no-fund --loglevel=error)
}

# Puts on PATH all that `cargo build` needs. A missing or old Rust or Node is left as it is, and a
# private one goes under $tools.
prepare_build() {
  [ "$(uname -s)" != Linux ] ||
    apt_install build-essential ca-certificates pkg-config libwebkit2gtk-4.1-dev libgtk-3-dev libdbus-1-dev

  have cargo || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  local rust node
  rust=$(rustc --version 2>/dev/null | cut -d' ' -f2) || rust=0
  if ! have cargo || ! at_least "$rust" "$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)"; then
    use_private rust
  fi

  # The same versions as src-tauri/build/ui.rs.
  node=$(node --version 2>/dev/null) || node=v0
  if ! have npm || ! { at_least "$node" v22.12 || { [[ $node == v20.* ]] && at_least "$node" v20.19; }; }; then
    use_private node
  fi
}

# use_private TOOL: installs one of scripts/test-tools' programs and puts it first on PATH.
use_private() {
  scripts/test-tools "$1"
  PATH=$tools/$1/bin:$PATH
}
