#pragma once

#include "sandpit/core/lab/experiment.hpp"

/// Axes that vary more than a parameter.
namespace sandpit::lab {

/// What can be varied in a scene besides its parameters: "preset", "map", and "tree:NAME", "script:NAME" and
/// "network:NAME" for each that the document has.
Names variant_axes(const sim::Document& scene);

/// Any axis. `given` is a text as after `--vary NAME=`, or a list. A variant in it is a built-in's name, a
/// file, or {"name", "content"} as `Axis::to_value` writes it. A relative path starts beside the file
/// `named_in`, if there is one. Throws InputError.
Axis read_axis(const sim::Document& scene, const sim::Catalog& catalog, const std::string& name,
               const Value& given, const std::string& named_in, Warnings& warnings);

/// Throws InputError if a variant does not fit the scene.
void check_variants(const Experiment& experiment);
/// The scene's info, with what the scripts of any variant declare. A metric that only some have is optional.
std::shared_ptr<const sim::SceneInfo> declared_by_variants(const Experiment& experiment);

}  // namespace sandpit::lab
