# The examples and the C++ test, as a project that uses libquake: the installed one, or else the source above.
cmake_minimum_required(VERSION 3.24)
project(libquake_examples LANGUAGES C CXX)

include(FetchContent)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
FetchContent_Declare(libquake SOURCE_DIR "${root}" FIND_PACKAGE_ARGS CONFIG)
FetchContent_MakeAvailable(libquake)

add_executable(picture c/examples/picture.c)
target_link_libraries(picture PRIVATE libquake::static)

find_package(SDL2 REQUIRED)
add_executable(walk c/examples/walk.c)
target_compile_definitions(walk PRIVATE "BUILT_IN_GAME=\"${root}/tools/sample/game\"")
# Windows finds a DLL only beside the program or on PATH, and starts an SDL program through SDL2main.
if(WIN32)
    target_link_libraries(walk PRIVATE libquake::static SDL2::SDL2main SDL2::SDL2)
else()
    target_link_libraries(walk PRIVATE libquake::shared SDL2::SDL2)
endif()

add_executable(cpp_test cpp/test.cpp)
target_compile_features(cpp_test PRIVATE cxx_std_17)
target_link_libraries(cpp_test PRIVATE libquake::static)
