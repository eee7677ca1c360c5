#pragma once

#include <map>
#include <set>

#include "sandpit/core/sim/timeline.hpp"

/// Trees, scripts, keys and locks refer to things by name. This finds those places, and changes them.
namespace sandpit::sim {

using NameSet = std::set<std::string, std::less<>>;

/// A place that holds a thing's name.
struct Reference {
  enum class Certainty : std::uint8_t {
    sure,
    likely,    ///< It is that text, in a place that may take other words too.
    unlikely,  ///< It is that text, in a place that is known to mean something else.
    fixed,     ///< Only the user can change it, as when a script puts the name together from parts.
  };

  std::string name;
  Certainty certainty = Certainty::sure;
  std::string place;  ///< Such as "Script main, line 12".
  std::string text;   ///< What stands there.
  /// The same in each version of a tree or script, so that one choice holds for them all.
  std::string id;

  bool is_changed_by_default() const { return certainty <= Certainty::likely; }
};

/// Whether to change a reference, by its id. One that is not listed goes by its certainty.
using Choices = std::map<std::string, bool, std::less<>>;
bool is_chosen(const Reference& reference, const Choices& choices);

/// Hears of each reference, and answers with another name, with null to clear it, or with nothing to leave
/// it. A node is cleared by disabling it. Code cannot be cleared.
using Redirect = std::function<std::optional<Value>(const Reference&)>;
/// Returns a script's text with its references to `names` redirected. This folder knows no Lua.
using ScriptRedirector = std::string (*)(const std::string& script, const std::string& source,
                                         const NameSet& names, const Redirect& redirect);

/// Whether any text in `value` is one of `names`.
bool mentions(const Value& value, const NameSet& names);

/// Each function changes its first argument as `redirect` says, and returns whether it did.
class ReferenceFinder {
 public:
  /// Without `scripts`, those are left alone.
  ReferenceFinder(Timeline& timeline, NameSet names, ScriptRedirector scripts, Redirect redirect);

  const NameSet& names() const { return names_; }

  bool in_tree(Value& tree, const std::string& tree_name) const;
  bool in_script(Value& source, const std::string& script_name) const;
  bool in_script_param(Value& value, const std::string& parameter) const;
  /// `field` is a thing's property or an event's field, and `owner` says whose.
  bool in_field(Value& value, const ParamSpec& field, const std::string& owner) const;
  /// Not the things that it is done to: only the names that it leaves behind, as in a key or a lock.
  bool in_event(Event& event) const;

 private:
  struct Site {
    std::string place;
    std::string label;
    Reference::Certainty certainty = Reference::Certainty::sure;
    bool takes_only_items = false;
  };

  bool in_value(Value& value, const Site& site) const;
  bool in_expression(Value& script, const Site& site) const;
  bool in_node(bt::Node& node, const std::string& place, const Value& tree) const;
  bool in_port(Value& value, const bt::Node& node, Site site, const Value& tree) const;

  std::shared_ptr<const SceneInfo> info_;
  NameSet names_;
  NameSet kinds_;      ///< Of items. A node takes one in place of a name, so it may mean either.
  NameSet own_kinds_;  ///< Names of items that are of the kind of that name, and so go on answering to it.
  ScriptRedirector scripts_;
  Redirect redirect_;
};

}  // namespace sandpit::sim
