include("${CMAKE_CURRENT_LIST_DIR}/libquake-targets.cmake")
