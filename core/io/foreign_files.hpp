#pragma once

#include "sandpit/core/base/value.hpp"

/// Files of kinds that people try to open, and that are not read. Each function throws an InputError that
/// names the kind and says what to do, and otherwise returns.
namespace sandpit::io {

/// `bytes` are the file's own, or its decoded text.
void refuse_foreign_start(std::string_view bytes);
void refuse_foreign_json(const Value& file);
/// `root` is the name of the outermost element.
void refuse_foreign_xml(std::string_view root);

}  // namespace sandpit::io
