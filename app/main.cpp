#include "app/program.hpp"

int main(int argc, char** argv) { return sandpit::run_program(argc, argv); }
