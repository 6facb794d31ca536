# shellcheck shell=sh
# The kernel's command line hides it.
setterm --cursor on
