#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "sandpit/core/bt/detail/machine_nodes.hpp"
#include "sandpit/core/bt/machine_chart.hpp"
#include "sandpit/core/bt/tree.hpp"

namespace sandpit::bt {
namespace {

constexpr std::size_t most_warnings = 100;

struct Broken {
  static constexpr const char* name = "Broken";
  static constexpr const char* help = "Stands in for a node with a problem.";
  static Status tick(Visit& /*visit*/) { return Status::failure; }
};

/// Unlike an InputError, which becomes one node's problem, this ends the load.
struct LimitError {
  std::string message;
};

/// The blackboard of the agent, or of one use of a subtree.
struct Scope {
  Scope* parent = nullptr;
  int step = -1;  ///< Of the SubTree node.
  std::string prefix;
  bool autoremap = false;
  std::map<std::string, Slot, std::less<>> slots;
};

/// Where a node stands. Its path is spelled out only when it is needed.
struct Place {
  const Place* parent = nullptr;  ///< Null at the root of the tree or of a subtree.
  std::string step;
  const Node* holder = nullptr;  ///< The node at `parent`.

  std::string path() const { return parent == nullptr ? step : cat(parent->path(), "/", step); }
};

DatumType datum_type_for(ParamType type) {
  switch (type) {
    case ParamType::boolean: return DatumType::boolean;
    case ParamType::integer:
    case ParamType::number: return DatumType::number;
    case ParamType::point: return DatumType::point;
    case ParamType::text: return DatumType::text;
    default: return DatumType::any;
  }
}

struct Skip {
  static constexpr const char* name = "Skip";
  static constexpr const char* help = "Stands in for a root that is disabled.";
  static Status tick(Visit& /*visit*/) { return Status::skipped; }
};

bool is_foreign_to(const Library& library, const Node& node) {
  const NodeType* namesake = library.find(node.type);
  return namesake == nullptr || (!node.placeholder.empty() && !namesake->replaces_placeholders);
}

/// A node of a declared type is a placeholder, even if nobody has said what it does.
std::string placeholder_of(const Node& node, const Model* model) {
  if (!node.placeholder.empty() || model == nullptr) return node.placeholder;
  return first_guess(node.type, node.children.size());
}

class Compiler final : private Ports::Binder {
 public:
  Compiler(Tree& tree, const Library& library, Keys& shared_keys)
      : tree_(tree), library_(library), shared_keys_(shared_keys) {}

  void run() {
    const Source& source = *tree_.source;
    for (const Subtree& subtree : source.subtrees) subtrees_.emplace(subtree.name, &subtree.root);
    for (const auto& [key, value] : source.blackboard) {
      try {
        at_place(quote(key),
                 [&, &name = key, &given = value] { declare(resolve(top_, name), datum_from(given)); });
      } catch (const InputError& error) {
        tree_.problems.push_back({&source.root, "blackboard", error.what()});
      }
    }
    build(source.root, add_steps(1), top_, {nullptr, "root"}, 1);
    check_unused_subtrees();
    tree_.find_parents();
    detail::link_machines(tree_);
  }

 private:
  /// They are compiled for their problems alone, and then cut off again.
  void check_unused_subtrees() {
    const std::size_t steps = tree_.steps.size();
    const std::size_t keys = tree_.keys.size();
    for (const Subtree& subtree : tree_.source->subtrees) {
      if (!used_.insert(&subtree.root).second) continue;
      Scope scope{&top_};
      open_subtrees_ = {subtree.name};
      build(subtree.root, add_steps(1), scope, {nullptr, subtree.name}, 1);
    }
    tree_.steps.resize(steps);
    tree_.origins.resize(steps);
    tree_.keys.resize(keys);
    std::erase_if(tree_.senses,
                  [keys](const auto& sense) { return std::cmp_greater_equal(sense.first, keys); });
    tree_.tested_keys.erase(tree_.tested_keys.lower_bound(static_cast<int>(steps)), tree_.tested_keys.end());
  }

  int add_steps(std::size_t count) {
    const std::size_t first = tree_.steps.size();
    if (first + count > max_nodes)
      throw LimitError{cat("the tree is past the limit of ", max_nodes, " nodes, subtrees included")};
    tree_.steps.resize(first + count);
    tree_.origins.resize(first + count);
    return static_cast<int>(first);
  }

  void build(const Node& node, int index, Scope& scope, const Place& place, int depth) {
    if (depth > max_depth)
      throw LimitError{cat(place.path().substr(0, 80), "...: the tree is past the limit of ", max_depth,
                           " levels, subtrees included")};
    tree_.origins[index] = &node;
    static const NodeType skip = NodeType::of<Skip>();
    if (is_left_out(node)) return instantiate(index, skip);  // Only a root gets here.
    Scope inner{&scope, index};
    const Node* subtree = nullptr;
    try {
      const bool is_foreign = is_foreign_to(library_, node);
      const Model* model = is_foreign ? tree_.source->model_of(node.type) : nullptr;
      const std::string placeholder = is_foreign ? placeholder_of(node, model) : "";
      const bool stands_in = !placeholder.empty();
      const Node stand_in{.params = stands_in ? Value::Object{{"results", placeholder}} : Value::Object(),
                          .placeholder = placeholder};
      const NodeType& type = stands_in ? *library_.find(stand_in) : type_called(node.type);
      if (model != nullptr) check_against(*model, node, place);
      if (!stands_in && has_lost_all_children(node, type)) {
        scope_ = &scope;
        instantiate(index, skip);
        return add_extras(node, skip, index);
      }
      detail::check_place_in_machine(node, place.holder,
                                     place.parent != nullptr ? place.parent->holder : nullptr);
      if (!stands_in) check_children(node, type);
      check_part(node, type, place.holder);
      if (is_machine(node)) warn(place, detail::unreachable_states(node));
      node_ = stands_in ? &stand_in : &node;
      scope_ = &scope;
      if (type.name == subtree_type) subtree = open_subtree(node, inner, place);
      instantiate(index, type);
      add_extras(node, type, index);
      if (subtree == nullptr && !stands_in) warn_of_unknown_params(node, type, place);
    } catch (const InputError& error) {
      blame(index, place, error);
      subtree = nullptr;
    }
    if (subtree == nullptr) {
      build_children(node, index, scope, place, depth);
      return link(index, place);
    }
    const int root = add_steps(1);
    tree_.steps[index].first_child = root;
    tree_.steps[index].child_count = 1;
    open_subtrees_.push_back(node.param("tree")->as_text());
    build(*subtree, root, inner, {nullptr, open_subtrees_.back()}, depth + 1);
    open_subtrees_.pop_back();
  }

  void blame(int index, const Place& place, const InputError& error) {
    static const NodeType broken = NodeType::of<Broken>();
    Tree::Step& step = tree_.steps[index];
    step = {broken.tick, nullptr, &broken, step.first_child, step.child_count};
    const Node* node = tree_.origins[index];
    if (blamed_.insert(node).second) tree_.problems.push_back({node, place.path(), error.what()});
  }

  void link(int index, const Place& place) {
    const Tree::Step& step = tree_.steps[index];
    if (step.type->link == nullptr) return;
    try {
      // Instances become constant only once the tree is complete.
      step.type->link(const_cast<void*>(step.instance), Children(tree_, index));
    } catch (const InputError& error) {
      blame(index, place, error);
    }
  }

  static void check_part(const Node& node, const NodeType& type, const Node* parent) {
    if (type.belongs_in != nullptr && (parent == nullptr || parent->type != type.belongs_in))
      throw InputError(cat(type.name, " belongs directly in a ", type.belongs_in));
    if (type.is_passive && !node.conditions.empty())
      throw InputError(cat(type.name, " is never ticked, so it cannot have ", node.conditions.front().first));
  }

  const NodeType& type_called(const std::string& name) const {
    if (!library_.why_incomplete.empty() && library_.find(name) == nullptr)
      throw InputError(cat(quote(name), " cannot run, since ", library_.why_incomplete));
    return *find_named("node type", name, library_.types);
  }

  /// Notes the keys that have been bound since `bound_keys_` was cleared as ones that the step tests.
  void note_tested_keys(int index) {
    for (const Slot slot : bound_keys_) tree_.tested_keys[index].push_back(slot);
  }

  void build_children(const Node& node, int index, Scope& scope, const Place& place, int depth) {
    const auto count = std::ssize(node.children) - std::ranges::count_if(node.children, is_left_out);
    int next = add_steps(count);
    tree_.steps[index].first_child = next;
    tree_.steps[index].child_count = static_cast<int>(count);
    const Names steps = child_steps(node);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (!is_left_out(node.children[i]))
        build(node.children[i], next++, scope, {&place, steps[i], &node}, depth + 1);
    }
  }

  static bool keeps_places(const Node& node, const NodeType& type) {
    return type.keeps_places && type.takes(node.children.size());
  }

  /// Such a node is skipped. It is compiled only because it has conditions, which still apply.
  static bool has_lost_all_children(const Node& node, const NodeType& type) {
    return !node.children.empty() && std::ranges::all_of(node.children, is_left_out) &&
           !keeps_places(node, type);
  }

  void add_extras(const Node& node, const NodeType& type, int index) {
    if (node.conditions.empty() && std::ranges::none_of(node.children, is_left_out)) return;
    auto extras = std::make_shared<Extras>();
    for (const auto& [name, script] : node.conditions) {
      const std::size_t which = index_of_name("condition", name, condition_names);
      bound_keys_.clear();
      extras->scripts[which] = at_place(name, [this, &text = script] { return expression(text.as_text()); });
      if (which <= Extras::as_long_as) note_tested_keys(index);
    }
    int next_child = 0;
    for (const Node& child : keeps_places(node, type) ? std::span(node.children) : std::span<const Node>())
      extras->places.push_back(is_left_out(child) ? Extras::disabled : next_child++);
    extras->ends_disabled = !node.children.empty() && is_left_out(node.children.back());
    tree_.steps[index].extras = extras.get();
    tree_.instances.push_back(std::move(extras));
  }

  void check_against(const Model& model, const Node& node, const Place& place) {
    model.check_children(node.children.size());
    if (tree_.warnings.size() < most_warnings && model.kind != Model::Kind::subtree)
      warn(place, model.misfits(node.params));
  }

  void warn(const Place& place, const Warnings& warnings) {
    for (const std::string& warning : warnings) {
      if (tree_.warnings.size() < most_warnings) tree_.warnings.push_back(cat(place.path(), ": ", warning));
    }
  }

  static void check_children(const Node& node, const NodeType& type) {
    if (keeps_places(node, type)) return;
    const auto count =
        std::ranges::count_if(node.children, [](const Node& child) { return !is_left_out(child); });
    if (type.kind == Kind::leaf && count > 0)
      throw InputError(cat(type.name, " takes no children, but has ", count));
    if (type.kind == Kind::decorator && count != 1)
      throw InputError(cat(type.name, " needs exactly one child, but has ", count));
    if (type.kind == Kind::composite && count == 0 && type.fewest_children > 0)
      throw InputError(cat(type.name, " needs at least one child"));
    if (!type.takes(count))
      throw InputError(cat(type.name, " needs ", type.children_text(), " children, but has ", count));
  }

  void warn_of_unknown_params(const Node& node, const NodeType& type, const Place& place) {
    Warnings found;
    if (!node.params.empty() && tree_.warnings.size() < most_warnings)
      Value(node.params).warn_of_unknown_keys(names_of(type.params), found);
    for (const std::string& warning : found)
      tree_.warnings.push_back(cat(place.path(), ": params: ", warning));
  }

  void instantiate(int index, const NodeType& type) {
    const auto first_input = static_cast<int>(tree_.inputs.size());
    named_key_ = {};
    Ports ports(this, type.definition.get());
    bound_keys_.clear();
    tree_.instances.push_back(type.build(ports));
    if (type.tests_keys) note_tested_keys(index);
    tree_.steps[index] = {type.tick,
                          tree_.instances.back().get(),
                          &type,
                          0,
                          0,
                          first_input,
                          static_cast<int>(tree_.inputs.size()) - first_input};
  }

  const Node* open_subtree(const Node& node, Scope& inner, const Place& place) {
    const std::string name = constant({.name = "tree", .required = true, .type = ParamType::text}).as_text();
    if (!subtrees_.contains(name))
      throw InputError("missing subtree: " + unknown_name("subtree", name, names_of(tree_.source->subtrees)));
    if (std::ranges::count(open_subtrees_, name) > 0)
      throw InputError(cat("a cycle of subtrees: ", join(open_subtrees_, " -> "), " -> ", name));
    inner.prefix = cat(scope_->prefix, place.step, ".");
    inner.autoremap =
        constant({.name = "autoremap", .type = ParamType::boolean, .default_value = false}).as_bool();
    Value::Object given = node.params;
    add_port_defaults(name, inner.autoremap, given);
    for (const auto& [key, value] : given) {
      if (key == "tree" || key == "autoremap") continue;
      if (const auto outer = key_in(value)) {
        inner.slots[key] = resolve(*scope_, *outer == "=" ? key : *outer);
      } else {
        declare(inner.slots[key] = add_key(inner, key),
                at_place(key, [&constant = value] { return datum_from(constant); }));
      }
    }
    used_.insert(subtrees_.at(name));
    return subtrees_.at(name);
  }

  /// Those of the subtree's model that the node leaves out, unless it shares its parent's keys.
  void add_port_defaults(const std::string& subtree, bool autoremap, Value::Object& given) const {
    const Model* model = tree_.source->model_of(subtree);
    if (model == nullptr || autoremap) return;
    for (const Model::Port& port : model->ports) {
      if (port.default_text.empty() ||
          std::ranges::count(given, port.name, &Value::Object::value_type::first) > 0)
        continue;
      given.emplace_back(port.name, ParamSpec{.type = ParamType::any}.parse(port.default_text));
    }
  }

  Slot add_key(const Scope& scope, std::string_view name) {
    if (tree_.keys.size() >= 4 * max_nodes)
      throw LimitError{cat("the tree is past the limit of ", 4 * max_nodes, " keys")};
    const std::string wanted =
        cat(scope.prefix.substr(scope.prefix.size() - std::min<std::size_t>(scope.prefix.size(), 80)), name);
    const int uses = ++key_names_[wanted];
    tree_.keys.push_back({.name = uses == 1 ? wanted : cat(wanted, "[", uses, "]"),
                          .subtree_step = scope.step,
                          .name_in_subtree = std::string(name)});
    return {static_cast<int>(tree_.keys.size()) - 1};
  }

  int shared_index_of(std::string_view name) {
    const auto index = std::ranges::find(shared_keys_, name, &KeySpec::name) - shared_keys_.begin();
    if (index == std::ssize(shared_keys_)) shared_keys_.push_back({std::string(name)});
    return static_cast<int>(index);
  }

  Slot resolve_shared(std::string_view name) {
    const std::optional<int> named_team = team_of_key(name);
    if (!name.starts_with(team_prefix)) tree_.common_keys.emplace_back(name);
    if (!named_team && !name.starts_with(team_prefix)) return {shared_index_of(name), true};
    const std::string for_any = cat("$team", name.substr(name.find('.')));
    const int first = shared_index_of(key_for_team(for_any, 0));
    for (int team = 1; team < team_count; ++team) shared_index_of(key_for_team(for_any, team));
    if (named_team) return {first + *named_team, true};
    tree_.team_of = library_.team_of;
    return {.index = first, .shared = true, .of_team = true};
  }

  /// A subtree has the agent's senses too.
  Slot resolve_sense(const Sense& sense) {
    if (const auto known = top_.slots.find(sense.name); known != top_.slots.end()) return known->second;
    const Slot slot = add_key(top_, sense.name);
    tree_.senses.emplace_back(slot.index, &sense);
    tree_.keys[slot.index].may_be_written = true;
    return top_.slots[sense.name] = slot;
  }

  Slot resolve(Scope& scope, std::string_view name) {
    if (name.empty() || name == "$" || name == team_prefix) throw InputError("a key needs a name");
    if (name[0] == '@') return resolve(top_, name.substr(1));
    if (name[0] == '$') return resolve_shared(name);
    if (const auto sense = std::ranges::find(library_.senses, name, &Sense::name);
        sense != library_.senses.end())
      return resolve_sense(*sense);
    if (const auto known = scope.slots.find(name); known != scope.slots.end()) return known->second;
    const bool is_private = name[0] == '_';
    return scope.autoremap && !is_private ? resolve(*scope.parent, name)
                                          : scope.slots[std::string(name)] = add_key(scope, name);
  }

  KeySpec& spec_of(Slot slot) { return (slot.shared ? shared_keys_ : tree_.keys)[slot.index]; }

  void use_as(Slot slot, DatumType type) {
    KeySpec& key = spec_of(slot);
    if (tree_.source->has_loose_keys) return;
    if (key.type == DatumType::any) key.type = type;
    if (type == DatumType::any || key.type == type) return;
    tree_.has_clashing_keys = true;
    throw InputError(cat("the key ", quote(key.name), " holds ", datum_type_names[static_cast<int>(key.type)],
                         " elsewhere, but ", datum_type_names[static_cast<int>(type)], " here"));
  }

  void declare(Slot slot, const Datum& initial) {
    use_as(slot, type_of(initial));
    for (int team = 0; team < (slot.of_team ? team_count : 1); ++team) {
      KeySpec& key = spec_of({slot.index + team, slot.shared});
      key.type = spec_of(slot).type;
      key.initial = initial;
    }
  }

  const Value& given(const ParamSpec& spec) const {
    const Value* value = node_->param(spec.name);
    if (value != nullptr || !spec.required) return value != nullptr ? *value : spec.default_value;
    Names others;
    for (const auto& param : node_->params) others.push_back(quote(param.first));
    throw InputError(cat("the parameter ", quote(spec.name), " is missing",
                         others.empty() ? "" : cat(" (found ", join(others), ")")));
  }

  Value constant(const ParamSpec& spec) override { return spec.checked(given(spec)); }

  Value input(const ParamSpec& spec, Slot& slot) override {
    const auto name = key_in(given(spec));
    Value value = name ? Value() : constant(spec);
    at_place(spec.name, [&] {
      if (name) {
        slot = resolve(*scope_, *name == "=" ? spec.name : *name);
        use_as(slot, datum_type_for(spec.type));
        tree_.inputs.push_back(slot);
        bound_keys_.push_back(slot);
      }
      // An untyped value is for the key that the node names, so the two have one type.
      if (spec.type == ParamType::any && named_key_)
        use_as(named_key_, name ? spec_of(slot).type : type_of(datum_from(value)));
    });
    return value;
  }

  Slot named(std::string_view key) override {
    const Slot slot = resolve(*scope_, key);
    spec_of(slot).may_be_written = true;
    bound_keys_.push_back(slot);
    return slot;
  }

  Expression expression(std::string_view text) override {
    const auto slot_of = [this](std::string_view name) {
      // Where there are no senses, such a name is a plain key, which a game can fill in itself.
      const bool must_be_sense = is_sense_name(name) && !library_.senses.empty();
      return named(must_be_sense ? find_named("sense", name, library_.senses)->name : name);
    };
    return {text, slot_of, library_.functions};
  }

  Slot key(const ParamSpec& spec) override {
    const Value given = constant(spec);
    const std::string name = key_in(given).value_or(given.as_text());
    named_key_ = at_place(spec.name, [&] { return named(name == "=" ? spec.name : name); });
    return named_key_;
  }

  Tree& tree_;
  const Library& library_;
  Keys& shared_keys_;
  Scope top_;
  std::map<std::string, const Node*> subtrees_;
  std::map<std::string, int> key_names_;
  std::set<const Node*> used_;
  std::set<const Node*> blamed_;
  Names open_subtrees_;
  // The node whose parameters are being bound.
  const Node* node_ = nullptr;
  Scope* scope_ = nullptr;
  Slot named_key_;
  std::vector<Slot> bound_keys_;
};

}  // namespace

Tree compile(Source source, const Library& library, Keys& shared_keys) {
  Tree tree = compile_draft(std::move(source), library, shared_keys);
  tree.require_sound();
  return tree;
}

Tree compile_draft(Source source, const Library& library, Keys& shared_keys) {
  Tree tree{.source = std::make_shared<const Source>(std::move(source))};
  try {
    Compiler(tree, library, shared_keys).run();
  } catch (const LimitError& error) {
    throw InputError(error.message);
  }
  return tree;
}

}  // namespace sandpit::bt
