# shellcheck shell=bash
# Installs the programs that CI needs. The scripts beside it source this file.

tools=${ROBOTS_LSP_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/robots-lsp-ci}

# conda_bin PACKAGE[=VERSION] installs a conda-forge package and prints its bin folder.
conda_bin() {
  local prefix=$tools/${1/=/-}
  if [ ! -e "$prefix/.complete" ]; then
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$1" >&2 || return
    touch "$prefix/.complete"
  fi
  echo "$prefix/bin"
}

# apt_install PACKAGE... installs those of Debian's packages that are missing.
apt_install() {
  dpkg --status "$@" >/dev/null 2>&1 && return
  local sudo=sudo
  [ "$(id -u)" != 0 ] || sudo=
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@"
}
