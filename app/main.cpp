#include "app/cli/command.hpp"
#include "scenes/scenes.hpp"

int main(int argc, char** argv) { return sandpit::app::cli::main(argc, argv, sandpit::scenes::catalog()); }
