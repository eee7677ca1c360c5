#pragma once

#include "sandpit/core/script/program.hpp"
#include "sandpit/core/sim/scripts.hpp"

namespace sandpit::script {

struct RunningLeaf;

/// A scene's scripts for the length of one tick, one edit or one look.
///
/// A script's error does not break off what is under way, which would leave half a state. No script runs
/// after it, and `finish` throws it. An error of a hand-in's only forfeits that team's game.
class Session : public Host {
 public:
  /// `loaded` is a part of the scene's Scratch.
  Session(const Dialect& dialect, sim::Scripting scripts, std::shared_ptr<Program>& loaded, sim::Tick tick)
      : dialect_(dialect), scripts_(scripts), loaded_(loaded), tick_(tick) {}

  /// Who has a function, and who answers for a call of it. They differ when a hand-in's tree runs a leaf of
  /// the rules.
  struct Parties {
    int owner = the_rules;
    int caller = the_rules;
  };

  /// Those of the rules, or of a team's hand-in.
  const Declarations& declarations(int team = the_rules);
  /// Says whether it ran to its end.
  bool call(int function, int agent, const Machine::Exchange& give, const Machine::Exchange& take = {}) {
    return call_for({}, function, agent, give, take);
  }
  bool call_for(Parties parties, int function, int agent, const Machine::Exchange& give,
                const Machine::Exchange& take = {});
  /// Of the call that is running.
  Parties parties() const { return parties_; }
  /// Keeps the scripts' memories. Throws ScriptError if any call has failed.
  void finish();

  /// To the built-in ones. Both finish the session.
  void add_metrics(std::vector<double>& values);
  void draw_layers(sim::Canvas& target);

  /// Reads whatever the scene takes for a place.
  virtual Vec2 read_place(Call& call) = 0;
  /// One of the agent's scripted leaves has been halted.
  virtual void note_halted(int /*agent*/) {}
  /// The team of the hand-in that is the agent's brain, or else `the_rules`.
  virtual int fence_of(int agent) = 0;
  /// Whether its tree is one that was handed in.
  virtual bool runs_hand_in(int agent) = 0;
  virtual bool has_forfeited(int team) const = 0;
  virtual void forfeit(int team, const std::string& cause) = 0;
  /// What the rules, or a team's hand-in, may spend in this session.
  virtual Allowance allowance_of(int team) = 0;
  /// Only of a hand-in, and if it may change.
  virtual void note_spent(int team, std::int64_t instructions) = 0;

  Value params() const override;
  void print(const std::string& line) override;

  // What the script that is running has been given, if anything.
  const RunningLeaf* leaf = nullptr;
  sim::Canvas* canvas = nullptr;
  sim::Pen* pen = nullptr;

 private:
  Program& program();
  void note_error(const ScriptError& error, int team);

  const Dialect& dialect_;
  sim::Scripting scripts_;
  std::shared_ptr<Program>& loaded_;
  sim::Tick tick_;
  /// The rules have the first, and the teams follow.
  struct Turn {
    Machine* machine = nullptr;  ///< Once it has begun.
    std::optional<Allowance> allowance;
  };
  Turn& turn_of(int team) { return turns_[team - the_rules]; }

  std::array<Turn, 1 + bt::team_count> turns_;
  Parties parties_;
  std::optional<Fault> fault_;
};

/// A script gets the objects that have members only from a Session.
inline Session& session_of(const Call& call) { return call.host<Session>(); }
inline Vec2 read_place(Call& call) { return session_of(call).read_place(call); }
inline void give_world(Call& call) { call.give_object(of_world); }
/// Throws InputError if the script only looks.
void check_may_change(const Call& call);

}  // namespace sandpit::script
