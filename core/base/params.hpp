#pragma once

#include <functional>
#include <optional>
#include <span>
#include <type_traits>

#include "sandpit/core/base/value.hpp"
#include "sandpit/core/math/cell.hpp"

namespace sandpit {

enum class ParamType : std::uint8_t { boolean, integer, number, choice, text, cell, point, cells, any };
inline const Names param_type_names{"bool", "int",   "number", "choice", "text",
                                    "cell", "point", "cells",  "any"};

/// The one declaration of a setting: of a scene, of a command or of a tree node. It gives the widget, the
/// tooltip, the JSON, the validation and the reference page.
struct ParamSpec {
  std::string name;
  std::string help;
  double min = 0;  ///< Numbers only.
  double max = 0;
  std::string unit;
  Names choices;
  bool restarts = false;     ///< A change starts the scene anew.
  bool shapes_map = false;   ///< With `restarts`: a map that the scene made itself is made anew too.
  bool logarithmic = false;  ///< For the slider.
  bool required = false;     ///< In a command or node: it must be given.
  /// "model=flock|vector-map": the editor shows it only then.
  std::string when;

  // The Declarer fills these in.
  ParamType type = ParamType::number;
  std::string group;
  Value default_value;

  /// The kinds of thing on the map that its value can name, and "place" for a plain point. The editor then
  /// offers to pick one.
  Names picks;
  bool is_script = false;    ///< Its text is code, which needs a wide box and cannot come from a key.
  bool is_constant = false;  ///< In a node: it is fixed when the tree is loaded, and cannot come from a key.

  /// `value` in its normal form. Throws InputError, naming this parameter, for a wrong type or range.
  Value checked(const Value& value) const;
  /// The same from text, as typed after --set.
  Value parse(std::string_view text) const;
  Value describe() const;
};

using ParamSpecs = std::vector<ParamSpec>;
/// One for each spec, in the same order.
using ParamValues = std::vector<Value>;

ParamValues defaults_of(const ParamSpecs& specs);
std::size_t index_of_param(const ParamSpecs& specs, std::string_view name);
Value params_object(const ParamSpecs& specs, const ParamValues& values);
/// Applies the members of `object` to `values`. Unknown ones get a warning.
void read_params(const ParamSpecs& specs, const Value& object, ParamValues& values, Warnings& warnings);
/// Whether a `when`, such as "model=flock|vector-map", holds; an empty one does. `value_of_name` gives a
/// setting's value.
bool when_holds(std::string_view when, const std::function<Value(std::string_view)>& value_of_name);
bool when_holds(std::string_view when, const ParamSpecs& specs, const ParamValues& values);

Value value_of(Cell cell);
Value value_of(Vec2 point);
Cell cell_from(const Value& value);
Vec2 point_from(const Value& value);
/// "3,4". Throws InputError.
Cell parse_cell(std::string_view text);
/// As the user would type it: no quotes round text, and "3,4" for a cell.
std::string plain_text(const Value& value);

/// What a struct's `declare(Declarer&)` is given. Each call ties a member to its spec; the member's initial
/// value is the default. The same function then serves to list the specs and to fill in the struct.
class Declarer {
 public:
  template <class Struct>
  static ParamSpecs specs_of() {
    Declarer declarer;
    Struct().declare(declarer);
    return std::move(declarer.specs_);
  }

  /// `values` must have passed `ParamSpec::checked`.
  template <class Struct>
  static Struct fill(const ParamValues& values) {
    Declarer declarer;
    declarer.values_ = &values;
    Struct filled;
    filled.declare(declarer);
    return filled;
  }

  /// A heading for the members that follow.
  void group(std::string heading) { group_ = std::move(heading); }

  void operator()(bool& member, ParamSpec spec);
  void operator()(int& member, ParamSpec spec);
  void operator()(double& member, ParamSpec spec);
  /// A choice if the spec has `choices`.
  void operator()(std::string& member, ParamSpec spec);
  void operator()(Cell& member, ParamSpec spec);
  void operator()(Vec2& member, ParamSpec spec);
  void operator()(std::vector<Cell>& member, ParamSpec spec);
  void operator()(Value& member, ParamSpec spec);

  /// The spec's `choices` name the enumerators, in order.
  template <class Enum>
    requires std::is_enum_v<Enum>
  void operator()(Enum& member, ParamSpec spec) {
    member = static_cast<Enum>(choose(static_cast<std::size_t>(member), std::move(spec)));
  }

 private:
  /// The value to load, or null while specs are being listed.
  const Value* bind(ParamSpec&& spec, ParamType type, Value initial);
  std::size_t choose(std::size_t initial, ParamSpec spec);

  ParamSpecs specs_;
  std::string group_;
  const ParamValues* values_ = nullptr;
  std::size_t next_ = 0;
};

}  // namespace sandpit
