cmake_minimum_required(VERSION 3.20)
project(peers CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_FLAGS_DISTRIBUTION "-O3") # "Distribution" is the configuration that Jolt is packaged in

find_package(Jolt REQUIRED)
add_executable(jolt jolt.cpp)
target_link_libraries(jolt Jolt::Jolt)

add_executable(voro voro.cpp)
target_link_libraries(voro voro++)
