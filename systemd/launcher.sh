#!/bin/sh
# Installed as the `ur-pi` command: every command, and the service, then use the same config and games.
here=$(readlink -f "$0")
case $here in
    */usr/local/bin/ur-pi) root=${here%/usr/local/bin/ur-pi} program=/opt/ur-pi/current ;;
    *) root=${here%/usr/bin/ur-pi} program=/usr/lib/ur-pi ;;
esac

case ${1-} in
    # A simulated game must not replace the board's, and a trace must read the same everywhere.
    sim | replay) ;;
    *)
        export UR_PI_CONFIG="${UR_PI_CONFIG:-$root/etc/ur-pi/config.toml}"
        export UR_PI_DATA_DIR="${UR_PI_DATA_DIR:-$root/var/lib/ur-pi}"
        # What one member of the group ur-pi writes, the others must be able to change.
        umask 002
        if [ -d "$UR_PI_DATA_DIR" ] && [ ! -r "$UR_PI_DATA_DIR" ] && [ "${1-}" != doctor ]; then
            echo "Note: you may not open $UR_PI_DATA_DIR. Log out and in again, or run: ur-pi doctor" >&2
        fi
        ;;
esac
exec "$root$program/bin/ur-pi" "$@"
