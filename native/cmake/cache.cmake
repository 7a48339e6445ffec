# Sets `headsign_cache` to the toolchain cache. scripts/lib/paths.ts selects the same directory.
if(DEFINED ENV{HEADSIGN_CACHE})
  set(headsign_cache $ENV{HEADSIGN_CACHE})
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(headsign_cache $ENV{XDG_CACHE_HOME}/headsign)
else()
  set(headsign_cache $ENV{HOME}/.cache/headsign)
endif()
