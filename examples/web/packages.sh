# shellcheck shell=bash
# Sourced by the scripts beside it: installs the npm packages, unless they are current.

if ! command -v npm >/dev/null; then
    echo 'Node.js 20 or later is needed, with npm.' >&2
    exit 1
fi
if [[ package-lock.json -nt node_modules/.package-lock.json ]]; then
    npm ci --ignore-scripts --no-audit --no-fund
fi
