# shellcheck shell=sh

# has_display succeeds where a window can open. On Linux that takes X11, which Wayland desktops offer too.
has_display() {
	case $(uname -s) in
	Darwin | MINGW* | MSYS* | CYGWIN*) true ;;
	*) [ -n "${DISPLAY:-}" ] ;;
	esac
}
