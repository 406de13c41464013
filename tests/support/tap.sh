#!/usr/bin/env bash
# For shell tests to source: `check NAME COMMAND...` reports in TAP, and `finish` comes last.

failures=0

check() {
    local output
    if output=$("${@:2}" 2>&1); then
        echo "ok - $1"
    else
        printf '%s\nnot ok - %s\n' "$(tail -n 40 <<<"$output")" "$1"
        failures=$((failures + 1))
    fi
}

finish() {
    ((failures == 0))
}
