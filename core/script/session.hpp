#pragma once

#include "sandpit/core/script/program.hpp"
#include "sandpit/core/sim/scripts.hpp"

namespace sandpit::script {

struct RunningLeaf;

/// A scene's scripts for the length of one tick, one edit or one look.
///
/// A script's error does not break off what is under way, which would leave half a state. No script runs
/// after it, and `finish` throws it.
class Session : public Host {
 public:
  /// `loaded` is a part of the scene's Scratch.
  Session(const Dialect& dialect, sim::Scripting scripts, std::shared_ptr<Program>& loaded, sim::Tick tick)
      : dialect_(dialect), scripts_(scripts), loaded_(loaded), tick_(tick) {}

  const Declarations& declarations();
  /// Says whether it ran to its end.
  bool call(int function, int agent, const Machine::Exchange& give, const Machine::Exchange& take = {});
  /// Keeps the scripts' memories. Throws ScriptError if any call has failed.
  void finish();

  /// To the built-in ones. Both finish the session.
  void add_metrics(std::vector<double>& values);
  void draw_layers(sim::Canvas& target);

  /// Reads whatever the scene takes for a place.
  virtual Vec2 read_place(Call& call) = 0;
  /// One of the agent's scripted leaves has been halted.
  virtual void note_halted(int /*agent*/) {}

  Value params() const override;
  void print(const std::string& line) override;

  // What the script that is running has been given, if anything.
  const RunningLeaf* leaf = nullptr;
  sim::Canvas* canvas = nullptr;
  sim::Pen* pen = nullptr;

 private:
  Program& program();

  const Dialect& dialect_;
  sim::Scripting scripts_;
  std::shared_ptr<Program>& loaded_;
  sim::Tick tick_;
  Machine* machine_ = nullptr;  ///< Once its turn has begun.
  std::optional<Fault> fault_;
};

/// A script gets the objects that have members only from a Session.
inline Session& session_of(const Call& call) { return call.host<Session>(); }
inline Vec2 read_place(Call& call) { return session_of(call).read_place(call); }
inline void give_world(Call& call) { call.give_object(of_world); }
/// Throws InputError if the script only looks.
void check_may_change(const Call& call);

}  // namespace sandpit::script
