#pragma once

#include "sandpit/core/base/text.hpp"

namespace sandpit::app::cli {

inline std::string code(const std::string& text) { return cat("`", text, "`"); }

inline std::string table(const Names& columns, const std::vector<Names>& rows) {
  std::string text =
      cat("\n| ", join(columns, " | "), " |\n|", join(Names(columns.size(), "---"), "|"), "|\n");
  for (const Names& row : rows) {
    for (const std::string& cell : row) {
      text += "| ";
      for (const char letter : cell) text += letter == '|' ? "\\|" : std::string(1, letter);
      text += " ";
    }
    text += "|\n";
  }
  return text;
}

}  // namespace sandpit::app::cli
