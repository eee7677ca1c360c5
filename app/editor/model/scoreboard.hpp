#pragma once

#include "sandpit/core/sim/document.hpp"

namespace sandpit::app::editor {

struct Score {
  std::string scene;
  std::string name;
  int player = 0;
  int score = 0;
  sim::Tick since = 0;
  sim::Tick until = 0;
  std::string date;
  Names marks;  ///< Why it does not compare with the others: "changed", "rewound", "slowed", "autopilot" or
                ///< "match".
  std::string replay;  ///< The path of its scene file.

  Value to_value() const;
  /// Throws InputError.
  static Score from_value(const Value& file);
};

/// The best scores, in a folder. Each is two files of its own, a replay and then an entry, and no file is
/// ever changed. So a crash can at worst leave a replay unlisted, and two editors need no lock.
class Scoreboard {
 public:
  static constexpr std::size_t kept = 20;  ///< Of each game's unmarked scores, and as many marked ones.

  explicit Scoreboard(std::string folder) : folder_(std::move(folder)) {}

  /// Best first. An entry that cannot be read is left alone, with a warning.
  std::vector<Score> list(std::string_view scene, Warnings& warnings) const;
  /// Throws InputError.
  void add(Score score, const sim::Document& replay) const;

 private:
  std::string folder_;
};

}  // namespace sandpit::app::editor
