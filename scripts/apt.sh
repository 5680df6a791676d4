# Functions for scripts that install system packages. Read it with `.` from the checkout.

has() {
    command -v "$1" >/dev/null
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    else
        has sudo && sudo -n "$@"
    fi
}

install() {
    has apt-get && as_root true 2>/dev/null || return 1
    echo "Installing $1" >&2
    as_root apt-get -qq update && as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install "$1"
}
