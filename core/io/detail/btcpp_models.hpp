#pragma once

#include <pugixml.hpp>

#include "sandpit/core/bt/model.hpp"

/// The entries of a TreeNodesModel.
namespace sandpit::io::btcpp {

inline constexpr const char* models_tag = "TreeNodesModel";

/// Nothing for a comment, or anything else that declares no type.
std::optional<bt::Model> model_from(pugi::xml_node entry);
/// Fills an empty element. Throws InputError.
void write_model(pugi::xml_node entry, const bt::Model& model);
/// Whether it declares one of sandpit's own nodes.
bool is_own_model(pugi::xml_node entry);

}  // namespace sandpit::io::btcpp
