# The kernels and sources that Rainier and Banquet share.
set(scheme_kernels gf2 gf2n)
set(scheme_shared_sources
  schemes/rainier_banquet/hash_buffer.c schemes/rainier_banquet/field.c
  schemes/rainier_banquet/parties.c schemes/rainier_banquet/transcript.c
  schemes/rainier_banquet/seed_trees.c)
