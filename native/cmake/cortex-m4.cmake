# Debian's arm-none-eabi GCC 12 lacks C23's constexpr and nullptr, so clang compiles the C sources.
# GCC's driver assembles XKCP, which uses GNU-only syntax, and links with its newlib and libgcc.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR cortex-m4)
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_C_COMPILER_TARGET arm-none-eabi)
set(CMAKE_ASM_COMPILER arm-none-eabi-gcc)
set(CMAKE_AR arm-none-eabi-ar)
set(CMAKE_RANLIB arm-none-eabi-ranlib)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(cpu_flags "-mcpu=cortex-m4 -mthumb -mfloat-abi=soft")
# -fshort-enums is GCC's ABI on this target, so newlib and firmware built by GCC require this flag.
set(CMAKE_C_FLAGS_INIT
  "${cpu_flags} -fshort-enums -fomit-frame-pointer -ffunction-sections -fdata-sections")
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES /usr/include/newlib)
set(CMAKE_ASM_FLAGS_INIT "${cpu_flags}")
# Suppresses GNU ld's warning that newlib's objects, unlike clang's objects, lack a .note.GNU-stack
# section.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-z noexecstack")
set(CMAKE_C_LINK_EXECUTABLE
  "arm-none-eabi-gcc ${cpu_flags} <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
