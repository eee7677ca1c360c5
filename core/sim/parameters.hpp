#pragma once

#include "sandpit/core/sim/part.hpp"

namespace sandpit::sim {

/// The values of a world's parameters: the scene's own, and then those that its scripts declare.
class Parameters final : public Part {
 public:
  Parameters(const ParamValues& own, const Value& of_scripts)
      : values_(std::make_shared<const ParamValues>(own)),
        of_scripts_(std::make_shared<const Value>(of_scripts)) {}

  const ParamValues& values() const { return *values_; }
  /// {name: value}, with those of scripts that have been taken out or edited since.
  const Value& of_scripts() const { return *of_scripts_; }
  /// Gives a value to each parameter that the scripts now declare.
  void follow_scripts(const SceneInfo& info);

  bool apply(const Event& event, World& world, Scratch& scratch) override;
  void before_loading(const Value& saved, World& world) override;

 private:
  std::shared_ptr<const ParamValues> values_;
  std::shared_ptr<const Value> of_scripts_;
};

}  // namespace sandpit::sim
