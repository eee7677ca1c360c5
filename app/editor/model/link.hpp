#pragma once

#include "sandpit/core/files/catalog.hpp"

namespace sandpit::app::editor {

/// What the fragment of a URL asks for. docs/browser.md has the form.
struct Link {
  /// In characters, with the address. Browsers take more, but mail and chat programs often do not.
  static constexpr std::size_t longest = 32'000;

  sim::Document document;
  std::string preset;           ///< Empty if it carries a scene of its own.
  std::optional<Names> layers;  ///< To show, and no others.
  bool is_embedded = false;     ///< Only the viewport and the timeline show.

  static bool is_one(std::string_view text);
  /// It is a stranger's input, and can name no file. Throws InputError.
  static Link read(std::string_view url, const sim::Catalog& catalog, Warnings& warnings);
  /// For the site at `address`. Nothing if it would be too long.
  std::optional<std::string> text(std::string_view address) const;
};

}  // namespace sandpit::app::editor
