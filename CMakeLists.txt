# Builds libquake's C library with Cargo, and installs it. See docs/c.md.
cmake_minimum_required(VERSION 3.24)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(libquake VERSION ${version} LANGUAGES C
        DESCRIPTION "Quake's formats, collision, movement, mixer and software renderer")

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(QUAKE_FEATURES full CACHE STRING "full, or a list of: formats, collision, pmove, mixer, renderer, quake2")
set(QUAKE_CARGO_PROFILE release CACHE STRING "Cargo's profile, whatever the build type: release or dev")
set(QUAKE_CARGO_TARGET "" CACHE STRING "Rust's name for the machine to build for, if it is not Cargo's default")
set(QUAKE_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
set(QUAKE_ARCHIVE "" CACHE FILEPATH "A static library that Cargo has built already, to use instead of running Cargo")
option(QUAKE_INSTALL "Install libquake" ${PROJECT_IS_TOP_LEVEL})

# Before 1.0, each minor version may change the ABI.
set(abi_version ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set(archive_name ${CMAKE_STATIC_LIBRARY_PREFIX}quake${CMAKE_STATIC_LIBRARY_SUFFIX})
# What Rust's standard library needs.
if(WIN32)
    set(system_libraries kernel32 ntdll userenv ws2_32 dbghelp)
elseif(NOT APPLE)
    set(system_libraries pthread dl m)
endif()

add_library(quake_static INTERFACE)
if(QUAKE_ARCHIVE)
    set(archive "${QUAKE_ARCHIVE}")
else()
    find_program(QUAKE_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
    string(REGEX REPLACE "^dev$" debug profile_folder "${QUAKE_CARGO_PROFILE}")
    string(JOIN "," features std ${QUAKE_FEATURES})
    cmake_path(APPEND QUAKE_CARGO_TARGET_DIR ${QUAKE_CARGO_TARGET} ${profile_folder} ${archive_name}
               OUTPUT_VARIABLE archive)
    list(TRANSFORM QUAKE_CARGO_TARGET PREPEND --target= OUTPUT_VARIABLE target_option)
    # It runs every time, since only Cargo knows what is out of date.
    add_custom_target(quake_cargo
        COMMAND "${QUAKE_CARGO}" rustc --locked --package quake-ffi --crate-type staticlib ${target_option}
                --profile ${QUAKE_CARGO_PROFILE} --no-default-features --features ${features}
                --target-dir "${QUAKE_CARGO_TARGET_DIR}"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        BYPRODUCTS "${archive}"
        USES_TERMINAL VERBATIM)
    add_dependencies(quake_static quake_cargo)
endif()
target_link_libraries(quake_static INTERFACE
    "$<BUILD_INTERFACE:${archive}>"
    "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/${archive_name}>"
    ${system_libraries})
set(kinds static)

# Linked here from the archive, because Cargo's own shared library has no soname. Microsoft's linker cannot export
# by a pattern.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF OR APPLE OR MINGW)
    file(CONFIGURE OUTPUT shared.c CONTENT "#include <quake.h>\n")
    add_library(quake_shared SHARED "${PROJECT_BINARY_DIR}/shared.c")
    add_dependencies(quake_shared quake_static)
    target_include_directories(quake_shared PRIVATE include)
    target_link_libraries(quake_shared PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,${archive}>" ${system_libraries})
    if(APPLE)
        target_link_options(quake_shared PRIVATE "LINKER:-exported_symbol,_quake_*" LINKER:-dead_strip)
    else()
        set(exports "${PROJECT_SOURCE_DIR}/bindings/cmake/exports.map")
        target_link_options(quake_shared PRIVATE "LINKER:--version-script=${exports}" LINKER:--gc-sections)
        set_target_properties(quake_shared PROPERTIES LINK_DEPENDS "${exports}")
    endif()
    set_target_properties(quake_shared PROPERTIES OUTPUT_NAME quake VERSION ${PROJECT_VERSION} SOVERSION ${abi_version})
    list(APPEND kinds shared)
endif()

foreach(kind IN LISTS kinds)
    add_library(libquake::${kind} ALIAS quake_${kind})
    set_target_properties(quake_${kind} PROPERTIES EXPORT_NAME ${kind})
    target_include_directories(quake_${kind} INTERFACE
        "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endforeach()

if(QUAKE_INSTALL)
    list(TRANSFORM kinds PREPEND quake_ OUTPUT_VARIABLE targets)
    install(TARGETS ${targets} EXPORT libquake)
    install(FILES "${archive}" TYPE LIB RENAME ${archive_name})
    install(FILES include/quake.h include/quake.hpp include/quake_host.h TYPE INCLUDE)

    set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/libquake)
    write_basic_package_version_file(libquake-config-version.cmake COMPATIBILITY SameMinorVersion)
    install(EXPORT libquake NAMESPACE libquake:: FILE libquake-targets.cmake DESTINATION ${package_folder})
    install(FILES bindings/cmake/libquake-config.cmake "${PROJECT_BINARY_DIR}/libquake-config-version.cmake"
            DESTINATION ${package_folder})

    # Paths are relative to the file, so that `cmake --install --prefix` works and the prefix can be moved.
    file(RELATIVE_PATH headers_from_libraries "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    list(TRANSFORM system_libraries PREPEND -l)
    list(JOIN system_libraries " " private_libraries)
    configure_file(bindings/cmake/libquake.pc.in libquake.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/libquake.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
