#include "sandpit/core/bt/node_type.hpp"

#include <algorithm>
#include <utility>

#include "sandpit/core/bt/detail/kinds.hpp"
#include "sandpit/core/bt/detail/machine_nodes.hpp"
#include "sandpit/core/bt/source.hpp"

namespace sandpit::bt {

template <class T>
void Ports::bind(In<T>& port, ParamSpec spec, ParamType type) {
  spec.type = type;
  if (port.default_key != nullptr) {
    spec.default_value = cat("{", port.default_key, "}");
  } else if constexpr (std::is_same_v<T, int>) {
    spec.default_value = port.value;
  } else {
    spec.default_value = datum_value(port.value);
  }
  if (binder_ == nullptr) return specs_.push_back(std::move(spec));

  port.min = spec.min;
  port.max = spec.max;
  const Value constant = binder_->input(spec, port.slot);
  if (port.slot) return;
  if constexpr (std::is_same_v<T, int>) {
    port.value = static_cast<int>(constant.as_integer());
  } else if constexpr (std::is_same_v<T, Datum>) {
    port.value = datum_from(constant);
  } else {
    port.value = std::get<T>(datum_from(constant));
  }
}

template void Ports::bind(In<bool>&, ParamSpec, ParamType);
template void Ports::bind(In<int>&, ParamSpec, ParamType);
template void Ports::bind(In<double>&, ParamSpec, ParamType);
template void Ports::bind(In<Vec2>&, ParamSpec, ParamType);
template void Ports::bind(In<std::string>&, ParamSpec, ParamType);
template void Ports::bind(In<Datum>&, ParamSpec, ParamType);

void Ports::operator()(Key& port, ParamSpec spec) {
  spec.type = ParamType::text;
  spec.required = port.default_name == nullptr;
  spec.default_value = spec.required ? "" : port.default_name;
  if (binder_ == nullptr) return specs_.push_back(std::move(spec));
  const bool is_optional = !spec.required && spec.default_value.as_text().empty();
  if (is_optional && binder_->constant(spec).as_text().empty()) return;
  port.slot = binder_->key(spec);
}

void Ports::operator()(Loose& port, ParamSpec spec) {
  spec.type = spec.choices.empty() ? ParamType::any : ParamType::choice;
  spec.default_value = datum_value(port.value);
  if (binder_ == nullptr) return specs_.push_back(std::move(spec));
  ParamSpec unchecked = spec;
  unchecked.type = ParamType::any;
  const bool names_key = key_in(binder_->constant(unchecked)).has_value();
  const Value given = binder_->constant(names_key ? unchecked : spec);
  at_place(spec.name, [&] {
    const std::optional<std::string> key = key_in(given);
    port = key ? Loose{{}, binder_->named(*key == "=" ? spec.name : *key)} : Loose{datum_from(given)};
  });
}

void Ports::operator()(Code& port, ParamSpec spec) {
  spec.type = ParamType::text;
  spec.default_value = port.example;
  spec.is_script = true;
  if (binder_ == nullptr) return specs_.push_back(std::move(spec));
  const Value given = binder_->constant(spec);
  port.expression = at_place(spec.name, [&] { return binder_->expression(given.as_text()); });
}

void Ports::operator()(Formula& port, ParamSpec spec) {
  spec.type = ParamType::any;
  spec.default_value = port.value;
  spec.is_script = true;
  if (binder_ == nullptr) return specs_.push_back(std::move(spec));
  const Value given = binder_->constant(spec);
  at_place(spec.name, [&] {
    if (const std::optional<double> number = as_number(datum_from(given))) {
      port.value = *number;
      return;
    }
    port.expression = binder_->expression(key_in(given).value_or(given.as_text()));
    port.sole_key = port.expression.sole_key();
    if (port.expression.assigns()) throw InputError("it may not write a key; to compare, use ==");
  });
}

void Ports::operator()(KeyValues& port, ParamSpec spec) {
  spec.type = ParamType::any;
  spec.default_value = Value::Object();
  spec.is_constant = true;
  if (binder_ == nullptr) return specs_.push_back(std::move(spec));
  const Value given = binder_->constant(spec);
  at_place(spec.name, [&] {
    for (const auto& [key, value] : given.as_object())
      port.items.push_back({key, binder_->named(key), value});
  });
}

void Ports::operator()(double& port, ParamSpec spec) {
  spec.type = ParamType::number;
  spec.default_value = port;
  spec.is_constant = true;
  if (binder_ == nullptr) return specs_.push_back(std::move(spec));
  port = binder_->constant(spec).as_number();
}

std::size_t Ports::choose(std::size_t initial, ParamSpec spec) {
  spec.type = ParamType::choice;
  spec.default_value = spec.choices[initial];
  if (binder_ != nullptr) return index_of_name("choice", binder_->constant(spec).as_text(), spec.choices);
  specs_.push_back(std::move(spec));
  return initial;
}

bool NodeType::takes(std::size_t children) const {
  if (kind != Kind::composite) return children == (kind == Kind::leaf ? 0 : 1);
  return std::cmp_greater_equal(children, fewest_children) && std::cmp_less_equal(children, most_children);
}

std::string NodeType::children_text() const {
  if (kind != Kind::composite) return kind == Kind::leaf ? "none" : "one";
  if (most_children < std::numeric_limits<int>::max())
    return fewest_children == most_children ? cat(most_children)
                                            : cat(fewest_children, " to ", most_children);
  if (fewest_children == 0) return "any number";
  return fewest_children == 1 ? "one or more" : cat(fewest_children, " or more");
}

Library Library::standard() {
  Library library;
  add_composites(library);
  add_decorators(library);
  add_leaves(library);
  detail::add_machine_nodes(library);
  detail::add_utility_nodes(library);
  detail::add_planner_nodes(library);
  detail::add_scripted_nodes(library);
  detail::add_comparing_nodes(library);
  detail::add_nav2_nodes(library);
  return library;
}

void Library::add(NodeType type) {
  const auto known = std::ranges::find(types, type.name, &NodeType::name);
  (known != types.end() ? *known : types.emplace_back()) = std::move(type);
}

const NodeType* Library::find(std::string_view name) const {
  const auto found = std::ranges::find(types, name, &NodeType::name);
  return found == types.end() ? nullptr : &*found;
}

const NodeType* Library::find(const Node& node) const {
  if (node.placeholder.empty()) return find(node.type);
  return find(node.placeholder == "sequence"   ? "Sequence"
              : node.placeholder == "fallback" ? "Fallback"
                                               : "Mock");
}

std::optional<std::string> key_in(const Value& value) {
  const std::string_view text = value.is_text() ? trim(value.as_text()) : "";
  if (text.size() < 2 || text.front() != '{' || text.back() != '}') return std::nullopt;
  return std::string(trim(text.substr(1, text.size() - 2)));
}

}  // namespace sandpit::bt
