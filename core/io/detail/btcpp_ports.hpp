#pragma once

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/io/detail/btcpp_names.hpp"

/// Turns the text of attributes into the values of ports.
namespace sandpit::io::btcpp {

/// Removes that attribute, and gives its text.
std::optional<std::string> take(Value::Object& attributes, std::string_view name);
std::optional<bool> flag_from(std::string_view text);
/// "{=}" is the key that has the port's name.
std::string with_own_name(const std::string& text, std::string_view port);
/// For one of our own nodes, whose lists and objects are written as JSON.
Value own_value(const std::string& text);
/// Moves a port from `attributes` to `params`. False if it is required and missing, or its text cannot be
/// such a value. `spelling` is null for one of our own nodes.
bool read_port(const bt::NodeType& type, const ParamSpec& spec, const Spelling* spelling,
               Value::Object& attributes, Value::Object& params);

}  // namespace sandpit::io::btcpp
