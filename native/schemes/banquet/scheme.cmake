set(scheme_uses_coins 0)
include(schemes/rainier_banquet/sources.cmake)
set(scheme_field_bytes 6)
set(scheme_narrow_fields 1)

# Banquet's gzipped bundle size limit is tighter than the speed target, so the scheme is optimized
# for size.
set(scheme_for_size TRUE)
