# Sourced by `serve` and `test`: makes .venv and keeps it in step with a requirements file.

root=$(CDPATH= cd -- "$(dirname -- "$0")/.." && pwd)
venv=$root/.venv

find_python() {
    for python in python3 python3.11 python3.12 python3.13 python3.14 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    echo "Twofold needs Python 3.11 or later, and none is on the PATH." >&2
    exit 1
}

install_requirements() {
    if ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        find_python
        "$python" -m venv --clear "$venv"
    fi
    if ! cmp -s "$root/requirements/$1" "$venv/$1"; then
        echo "Installing the packages of requirements/$1 into .venv ..."
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$root/requirements/$1"
        cp "$root/requirements/$1" "$venv/$1"
    fi
}
