#pragma once

#include "sandpit/core/files/catalog.hpp"

namespace sandpit::app::cli {

/// What the scenes' scripts can use: as Markdown, and as a definition file for Lua's language server.
std::string lua_page(const sim::Catalog& catalog);
std::string lua_annotations(const sim::Catalog& catalog);

}  // namespace sandpit::app::cli
