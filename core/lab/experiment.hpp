#pragma once

#include "sandpit/core/files/catalog.hpp"
#include "sandpit/core/grid/generators.hpp"

namespace sandpit::lab {

inline constexpr std::string_view experiment_format = "sandpit.experiment";
inline constexpr std::int64_t max_runs = 100'000'000;

/// What is varied, and the values that it takes.
struct Axis {
  /// In the order in which they are applied, but that parameters come last.
  enum class Kind : std::uint8_t { parameter, preset, script, tree, network, map };

  std::string name;
  Value::Array values;  ///< Of a parameter; or the names of the variants.

  // For all kinds but a parameter, one for each value.
  Kind kind = Kind::parameter;
  Value::Array contents;  ///< What was read from its file, so that a saved experiment needs no other.
  std::vector<sim::Overrides> overrides;

  /// A parameter's, from "A,B,C" or "LO:HI:STEP". Throws InputError.
  static Axis parse(const sim::SceneInfo& info, std::string_view parameter, std::string_view text);
  std::string text() const;
  Value to_value() const;
};

/// One entry of an experiment's "expect".
struct Criterion {
  std::string test;  ///< Such as "mean(hider_won) > 0.4".
  std::string name;  ///< Empty if it has none.
  double points = 1;

  const std::string& title() const { return name.empty() ? test : name; }
  /// From just the test, or an object. Throws InputError.
  static Criterion from_value(const Value& given, Warnings& warnings);
  Value to_value() const;
};

/// Every combination of the axes' values, with every seed. Runs count from 1; the seed changes fastest, and
/// then the last axis.
struct Experiment {
  /// Each run starts it at tick 0, with its newest trees and scripts, and plays its other events.
  sim::Document scene;
  std::vector<Axis> axes;
  std::int64_t seeds = 1;
  std::int64_t first_seed = 1;
  sim::Tick ticks = 0;
  /// A condition that ends a run early, as the scene's own end does.
  std::string stop_when;
  /// Gives each seed a map of its own.
  std::optional<GeneratorSettings> maps;
  std::string question;
  std::string metric;  ///< The one to plot first.
  std::vector<Criterion> expect;
  /// `stop_when` as a file of version 1 had it. The fingerprint keeps to that, so that old rows still fit.
  std::string unmigrated_stop_when;

  const sim::SceneInfo& info() const { return scene.scene->info; }
  /// The same, with what its scripts declare.
  std::shared_ptr<const sim::SceneInfo> declared() const;
  /// Throws InputError if it cannot be run. The rest take it that it can.
  void check() const;
  std::int64_t run_count() const;
  std::int64_t seed_of(std::int64_t run) const { return first_seed + (run - 1) % seeds; }
  /// One for each axis.
  Value::Array values_of(std::int64_t run) const;
  sim::Document document_of(std::int64_t run) const;
  /// The scene with one variant of each axis that has any, and no parameter set. `places` has one for each
  /// axis.
  sim::Document variant(const std::vector<std::size_t>& places) const;
  /// An axis that is read against this can name the parameters of the scripts that are varied before it.
  sim::Document first_variant() const { return variant(std::vector<std::size_t>(axes.size())); }
  /// A hash of all that decides the rows, a dash, and the number of runs. See `Columns` for what scripts add.
  std::string fingerprint() const;

  Value to_value() const;
  /// Throws InputError.
  static Experiment from_value(const Value& file, const sim::Catalog& catalog, Warnings& warnings);
  /// The same for the file at `path`, beside which the files that it names are looked for.
  static Experiment from_value(const Value& file, const sim::Catalog& catalog, Warnings& warnings,
                               const std::string& path);

 private:
  /// False once another condition has taken the place of the one that was migrated.
  bool has_migrated_stop_when() const;
  std::vector<std::size_t> places_of(std::int64_t run) const;
};

/// "maze", or "maze:64x48". Throws InputError.
GeneratorSettings parse_generator(std::string_view text);
std::string generator_text(const GeneratorSettings& settings);
/// "640x480". Throws InputError.
Cell parse_size(std::string_view text, int longest_side);

}  // namespace sandpit::lab
