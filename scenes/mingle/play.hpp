#pragma once

#include "scenes/mingle/mingle.hpp"

namespace sandpit::scenes::mingle {

/// The names by which leaves and scripts find their way about the hall, in the order of `Landmark`.
inline const Names landmark_names{"target", "leader", "partner", "nearest", "guard",
                                  "centre", "muster", "ring",    "door"};
enum class Landmark : std::uint8_t { target, leader, partner, nearest, guard, centre, muster, ring, door };

/// The hall for the length of one tick, one edit or one look. It is open floor, and its crowd moves by
/// forces.
class Play final : public runtime::Play {
 public:
  explicit Play(Scene::Context context, bool changes = true);
  explicit Play(Scene::ConstContext context) : Play(runtime::as_changing(context), false) {}

  /// It lasts until the next spawn.
  Player& spawn(Role role, Vec2 position, Vec2 facing);
  /// Nothing if it stands for an agent, and there is none.
  std::optional<agents::Target> find_landmark(Landmark landmark, const Player& asker) const;

  bool has_place(std::string_view name) const override;
  std::optional<agents::Target> find_place(std::string_view name,
                                           const agents::Character& asker) const override;

  const Scene::Context scene;

 private:
  void note_removal(int id, std::size_t index) override;
};

double usual_speed(const Params& params, const Player& player);
const script::Dialect& dialect();

}  // namespace sandpit::scenes::mingle
