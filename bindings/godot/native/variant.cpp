#include "bindings/godot/native/variant.hpp"

#include <algorithm>
#include <vector>

namespace sandpit::godot {

Engine engine;

bool load_engine(GDExtensionInterfaceGetProcAddress address_of) {
  bool has_all = true;
  const auto load = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(address_of(name));
    has_all = has_all && function != nullptr;
  };
#define SANDPIT_LOAD(name) load(engine.name, #name)
  SANDPIT_LOAD(variant_new_copy);
  SANDPIT_LOAD(variant_destroy);
  SANDPIT_LOAD(variant_get_type);
  SANDPIT_LOAD(variant_construct);
  SANDPIT_LOAD(variant_call);
  SANDPIT_LOAD(variant_get);
  SANDPIT_LOAD(variant_set);
  SANDPIT_LOAD(variant_booleanize);
  SANDPIT_LOAD(variant_stringify);
  SANDPIT_LOAD(variant_get_object_instance_id);
  SANDPIT_LOAD(string_new_with_utf8_chars);
  SANDPIT_LOAD(string_to_utf8_chars);
  SANDPIT_LOAD(string_name_new_with_utf8_chars);
  SANDPIT_LOAD(packed_byte_array_operator_index);
  SANDPIT_LOAD(packed_byte_array_operator_index_const);
  SANDPIT_LOAD(packed_int32_array_operator_index_const);
  SANDPIT_LOAD(packed_vector2_array_operator_index);
  SANDPIT_LOAD(object_get_instance_from_id);
  SANDPIT_LOAD(object_call_script_method);
  SANDPIT_LOAD(object_method_bind_ptrcall);
  SANDPIT_LOAD(object_set_instance);
  SANDPIT_LOAD(classdb_get_method_bind);
  SANDPIT_LOAD(classdb_construct_object2);
  SANDPIT_LOAD(classdb_register_extension_class4);
  SANDPIT_LOAD(classdb_register_extension_class_method);
  SANDPIT_LOAD(classdb_unregister_extension_class);
#undef SANDPIT_LOAD
  GDExtensionInterfaceGetVariantFromTypeConstructor constructor_for = nullptr;
  GDExtensionInterfaceGetVariantGetInternalPtrFunc accessor_for = nullptr;
  GDExtensionInterfaceVariantGetPtrDestructor destructor_for = nullptr;
  load(constructor_for, "get_variant_from_type_constructor");
  load(accessor_for, "variant_get_ptr_internal_getter");
  load(destructor_for, "variant_get_ptr_destructor");
  for (int index = GDEXTENSION_VARIANT_TYPE_BOOL; has_all && index < GDEXTENSION_VARIANT_TYPE_VARIANT_MAX;
       ++index) {
    const auto type = static_cast<GDExtensionVariantType>(index);
    engine.variant_from[type] = constructor_for(type);
    engine.content_of[type] = accessor_for(type);
    engine.destructor_of[type] = destructor_for(type);
  }
  return has_all;
}

template <class Content>
Variant Variant::of(GDExtensionVariantType type, Content content) {
  Variant made;
  engine.variant_from[type](&made, &content);
  return made;
}

Variant::Variant(bool flag) : Variant(of(GDEXTENSION_VARIANT_TYPE_BOOL, flag)) {}
Variant::Variant(std::int64_t number) : Variant(of(GDEXTENSION_VARIANT_TYPE_INT, number)) {}
Variant::Variant(double number) : Variant(of(GDEXTENSION_VARIANT_TYPE_FLOAT, number)) {}
Variant::Variant(sandpit_vec2 point) : Variant(of(GDEXTENSION_VARIANT_TYPE_VECTOR2, vector_of(point))) {}

Variant::Variant(const char* text) {
  engine.variant_from[GDEXTENSION_VARIANT_TYPE_STRING](this, String(text != nullptr ? text : "").address());
}

Variant::Variant(const sandpit_value& value) {
  switch (value.type) {
    case SANDPIT_FLAG: *this = value.number != 0; break;
    case SANDPIT_NUMBER: *this = value.number; break;
    case SANDPIT_POINT: *this = sandpit_vec2{value.x, value.y}; break;
    case SANDPIT_POINT_3D:
      *this =
          of(GDEXTENSION_VARIANT_TYPE_VECTOR3,
             Vector3{static_cast<float>(value.x), static_cast<float>(value.y), static_cast<float>(value.z)});
      break;
    case SANDPIT_TEXT: *this = value.text; break;
    case SANDPIT_AGENT: *this = dictionary({{"agent", static_cast<int>(value.number)}}); break;
    case SANDPIT_LIST: *this = dictionary({{"list", value.text}}); break;
    default: break;
  }
}

Variant Variant::empty(GDExtensionVariantType type) {
  Variant made;
  GDExtensionCallError error{};
  engine.variant_construct(type, &made, nullptr, 0, &error);
  return made;
}

Variant Variant::resized(GDExtensionVariantType type, std::size_t size) {
  Variant made = empty(type);
  made.call("resize", {static_cast<std::int64_t>(size)});
  return made;
}

Variant Variant::dictionary(std::initializer_list<std::pair<const char*, Variant>> members) {
  Variant made = empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  for (const auto& [name, value] : members) {
    const Variant key(name);
    GDExtensionBool is_valid = 0;
    engine.variant_set(&made, &key, &value, &is_valid);
  }
  return made;
}

Variant Variant::array(std::span<const Variant> items) {
  Variant made = resized(GDEXTENSION_VARIANT_TYPE_ARRAY, items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Variant index(static_cast<std::int64_t>(i));
    GDExtensionBool is_valid = 0;
    engine.variant_set(&made, &index, &items[i], &is_valid);
  }
  return made;
}

Variant Variant::packed(std::span<const sandpit_vec2> points) {
  Variant made = resized(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY, points.size());
  if (!points.empty())
    std::ranges::transform(
        points, static_cast<Vector2*>(engine.packed_vector2_array_operator_index(made.content(), 0)),
        vector_of);
  return made;
}

Variant Variant::packed(std::span<const std::uint8_t> bytes) {
  Variant made = resized(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, bytes.size());
  if (!bytes.empty()) std::ranges::copy(bytes, engine.packed_byte_array_operator_index(made.content(), 0));
  return made;
}

std::int64_t Variant::as_integer() const {
  if (type() == GDEXTENSION_VARIANT_TYPE_BOOL) return as_flag() ? 1 : 0;
  return type() == GDEXTENSION_VARIANT_TYPE_INT ? *static_cast<const std::int64_t*>(content()) : 0;
}

double Variant::as_number() const {
  return type() == GDEXTENSION_VARIANT_TYPE_FLOAT ? *static_cast<const double*>(content())
                                                  : static_cast<double>(as_integer());
}

std::string Variant::as_text() const {
  if (is_nil()) return "";
  const String string("");
  engine.variant_stringify(this, string.address());
  std::string text(engine.string_to_utf8_chars(string.address(), nullptr, 0), '\0');
  engine.string_to_utf8_chars(string.address(), text.data(), std::ssize(text));
  return text;
}

sandpit_vec2 Variant::as_point() const {
  if (type() == GDEXTENSION_VARIANT_TYPE_VECTOR2) {
    const auto [x, y] = *static_cast<const Vector2*>(content());
    return {x, y};
  }
  return type() == GDEXTENSION_VARIANT_TYPE_VECTOR2I
             ? sandpit_vec2{(*this)[0].as_number(), (*this)[1].as_number()}
             : sandpit_vec2{};
}

sandpit_value Variant::as_value(std::string& text) const {
  constexpr int no_type = -1;
  switch (type()) {
    case GDEXTENSION_VARIANT_TYPE_NIL: return {};
    case GDEXTENSION_VARIANT_TYPE_BOOL: return sandpit_of_flag(as_flag() ? 1 : 0);
    case GDEXTENSION_VARIANT_TYPE_INT:
    case GDEXTENSION_VARIANT_TYPE_FLOAT: return sandpit_of_number(as_number());
    case GDEXTENSION_VARIANT_TYPE_VECTOR2:
    case GDEXTENSION_VARIANT_TYPE_VECTOR2I: return sandpit_of_point(as_point().x, as_point().y);
    case GDEXTENSION_VARIANT_TYPE_VECTOR3: {
      const auto [x, y, z] = *static_cast<const Vector3*>(content());
      return sandpit_of_point_3d(x, y, z);
    }
    case GDEXTENSION_VARIANT_TYPE_STRING:
    case GDEXTENSION_VARIANT_TYPE_STRING_NAME: text = as_text(); return sandpit_of_text(text.c_str());
    case GDEXTENSION_VARIANT_TYPE_DICTIONARY: break;
    default: return {.type = no_type};
  }
  if (const Variant agent = (*this)["agent"]; !agent.is_nil())
    return sandpit_of_agent(static_cast<int>(agent.as_integer()));
  text = (*this)["list"].as_text();
  return {.type = text.empty() ? no_type : SANDPIT_LIST, .text = text.c_str()};
}

std::span<const std::uint8_t> Variant::as_bytes() const {
  const int count = type() == GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY ? size() : 0;
  if (count == 0) return {};
  return {engine.packed_byte_array_operator_index_const(content(), 0), static_cast<std::size_t>(count)};
}

std::span<const std::int32_t> Variant::as_integers() const {
  const int count = type() == GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY ? size() : 0;
  if (count == 0) return {};
  return {engine.packed_int32_array_operator_index_const(content(), 0), static_cast<std::size_t>(count)};
}

Variant Variant::operator[](const Variant& key) const {
  Variant item;
  GDExtensionBool is_valid = 0;
  engine.variant_get(this, &key, &item, &is_valid);
  return item;
}

Variant Variant::call(const char* method, std::initializer_list<Variant> arguments) const {
  std::vector<GDExtensionConstVariantPtr> addresses;
  for (const Variant& argument : arguments) addresses.push_back(&argument);
  Variant result;
  GDExtensionCallError error{};
  engine.variant_call(const_cast<Variant*>(this), StringName(method).address(), addresses.data(),
                      std::ssize(addresses), &result, &error);
  return result;
}

}  // namespace sandpit::godot
