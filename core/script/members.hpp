#pragma once

#include "sandpit/core/script/session.hpp"

/// The functions and fields that scripts can use in any scene with trees, and what a scene's own share.
namespace sandpit::script {

/// Those of `sandpit` that declare parameters, leaves, metrics and layers.
Members declaring_members();
Members port_members();
Members draw_members();
Members joined(std::initializer_list<Members> parts);

/// Reads a table, which may have only those fields.
Value read_table(Call& call, const Names& known);
/// For a member that takes a function to call at some time: reads it, and adds it to that list.
void declare_rule(Call& call, std::vector<int> Declarations::* rules);
/// For a scene whose rewards come from a script.
void declare_task(Call& call);
/// Charges for a shape, or `cost` instructions. Throws InputError unless a layer is being drawn.
sim::Pen& pen_of(const Call& call, std::int64_t cost = 20);
/// Reads a hue's name and an opacity, each of which may be missing.
sim::Color read_color(Call& call);
/// Reads a short text, such as a name.
std::string read_words(Call& call);
void give_datum(Call& call, const bt::Datum& datum);

}  // namespace sandpit::script
