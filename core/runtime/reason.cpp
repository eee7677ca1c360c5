#include "sandpit/core/runtime/reason.hpp"

namespace sandpit::runtime {

void Reason::follow(const bt::Tree& tree, const bt::Mind& mind, const CauseFinder& cause, std::int64_t time) {
  const auto has_status = [&mind](int step, bt::Status status) {
    return step >= 0 && step < std::ssize(mind.nodes) && mind.nodes[step].status == status;
  };
  // One that succeeds again and again, as Chase does beside its quarry, goes on for the reason that it began.
  if (mind.leaf == doing && has_status(mind.leaf, bt::Status::success)) return;
  const int running = has_status(mind.leaf, bt::Status::running) ? mind.leaf : -1;
  if (running == doing) return;
  // A root that has ended starts again on the next tick, for the reason that it ended.
  const bool has_news = cause.rank() >= CauseFinder::Rank::action_ended;
  if (!has_news && has_status(doing, bt::Status::success)) {
    text = tree.origins[doing]->label() + " succeeded";
  } else if (has_news || doing >= 0 || text.empty()) {
    text = cause.text();
  }
  doing = running;
  since = time;
}

std::string Reason::clause(const bt::Tree& tree, const bt::Mind& mind, double seconds_ago) const {
  const std::string node = is_running(mind) ? tree.origins[doing]->label() : "no node is running";
  if (text.empty())
    return is_running(mind) ? cat(" (", node, "), as its tree begins.") : cat(": ", node, ".");
  return cat(" (", node, "), since ", text, " ", fixed_text(seconds_ago, 1), " s ago.");
}

void Reason::fields(Archive& a) {
  a("doing", doing);
  a("reason", text);
  a("since", since);
}

}  // namespace sandpit::runtime
