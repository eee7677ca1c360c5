#pragma once

#include <gdextension_interface.h>
#include <sandpit/sandpit.h>

#include <array>
#include <span>
#include <string>

/// The Godot extension: one class, SandpitRuntime, whose methods are the C API's functions. The add-on's
/// nodes are scripts over it.
namespace sandpit::godot {

/// The functions of the engine's that are used here.
struct Engine {
  GDExtensionInterfaceVariantNewCopy variant_new_copy;
  GDExtensionInterfaceVariantDestroy variant_destroy;
  GDExtensionInterfaceVariantGetType variant_get_type;
  GDExtensionInterfaceVariantConstruct variant_construct;
  GDExtensionInterfaceVariantCall variant_call;
  GDExtensionInterfaceVariantGet variant_get;
  GDExtensionInterfaceVariantSet variant_set;
  GDExtensionInterfaceVariantBooleanize variant_booleanize;
  GDExtensionInterfaceVariantStringify variant_stringify;
  GDExtensionInterfaceVariantGetObjectInstanceId variant_get_object_instance_id;
  GDExtensionInterfaceStringNewWithUtf8Chars string_new_with_utf8_chars;
  GDExtensionInterfaceStringToUtf8Chars string_to_utf8_chars;
  GDExtensionInterfaceStringNameNewWithUtf8Chars string_name_new_with_utf8_chars;
  GDExtensionInterfacePackedByteArrayOperatorIndex packed_byte_array_operator_index;
  GDExtensionInterfacePackedByteArrayOperatorIndexConst packed_byte_array_operator_index_const;
  GDExtensionInterfacePackedInt32ArrayOperatorIndexConst packed_int32_array_operator_index_const;
  GDExtensionInterfacePackedVector2ArrayOperatorIndex packed_vector2_array_operator_index;
  GDExtensionInterfaceObjectGetInstanceFromId object_get_instance_from_id;
  GDExtensionInterfaceObjectCallScriptMethod object_call_script_method;
  GDExtensionInterfaceObjectMethodBindPtrcall object_method_bind_ptrcall;
  GDExtensionInterfaceObjectSetInstance object_set_instance;
  GDExtensionInterfaceClassdbGetMethodBind classdb_get_method_bind;
  GDExtensionInterfaceClassdbConstructObject classdb_construct_object2;
  GDExtensionInterfaceClassdbRegisterExtensionClass4 classdb_register_extension_class4;
  GDExtensionInterfaceClassdbRegisterExtensionClassMethod classdb_register_extension_class_method;
  GDExtensionInterfaceClassdbUnregisterExtensionClass classdb_unregister_extension_class;

  template <class Function>
  using ByType = std::array<Function, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX>;
  ByType<GDExtensionVariantFromTypeConstructorFunc> variant_from;
  ByType<GDExtensionVariantGetInternalPtrFunc> content_of;
  ByType<GDExtensionPtrDestructor> destructor_of;
};
extern Engine engine;

/// False if this Godot lacks one of them.
bool load_engine(GDExtensionInterfaceGetProcAddress address_of);

using Vector2 = std::array<float, 2>;
using Vector3 = std::array<float, 3>;

inline Vector2 vector_of(sandpit_vec2 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

/// One of Godot's String and StringName, each of which is one pointer.
template <GDExtensionVariantType type>
class Text {
 public:
  explicit Text(const char* utf8) {
    if constexpr (type == GDEXTENSION_VARIANT_TYPE_STRING) {
      engine.string_new_with_utf8_chars(address(), utf8);
    } else {
      engine.string_name_new_with_utf8_chars(address(), utf8);
    }
  }
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;
  ~Text() { engine.destructor_of[type](address()); }

  void* address() const { return &handle_; }

 private:
  mutable std::uintptr_t handle_ = 0;
};
using String = Text<GDEXTENSION_VARIANT_TYPE_STRING>;
using StringName = Text<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;

/// Godot's own, in a build with single precision. Reading one as a type that it does not have gives zero or
/// empty.
class Variant {
 public:
  Variant() = default;
  Variant(bool flag);
  Variant(std::int64_t number);
  Variant(int number) : Variant(std::int64_t{number}) {}
  Variant(double number);
  /// Null gives an empty text.
  Variant(const char* text);
  Variant(sandpit_vec2 point);
  /// An agent is {"agent": id}, and a list {"list": JSON}.
  Variant(const sandpit_value& value);
  Variant(const Variant& other) { engine.variant_new_copy(this, &other); }
  Variant(Variant&& other) noexcept { bytes_.swap(other.bytes_); }
  Variant& operator=(Variant other) noexcept {
    bytes_.swap(other.bytes_);
    return *this;
  }
  ~Variant() { engine.variant_destroy(this); }

  static Variant dictionary(std::initializer_list<std::pair<const char*, Variant>> members);
  static Variant array(std::span<const Variant> items);
  static Variant packed(std::span<const sandpit_vec2> points);
  static Variant packed(std::span<const std::uint8_t> bytes);

  GDExtensionVariantType type() const { return engine.variant_get_type(this); }
  bool is_nil() const { return type() == GDEXTENSION_VARIANT_TYPE_NIL; }
  bool as_flag() const { return engine.variant_booleanize(this) != 0; }
  std::int64_t as_integer() const;
  double as_number() const;
  std::string as_text() const;
  sandpit_vec2 as_point() const;
  /// `text` keeps what the result points to. A type that no key can hold gives one that the C API refuses.
  sandpit_value as_value(std::string& text) const;
  /// These two last as long as the variant.
  std::span<const std::uint8_t> as_bytes() const;
  std::span<const std::int32_t> as_integers() const;

  /// Of an array or a dictionary. It is nil if there is no such item.
  Variant operator[](const Variant& key) const;
  int size() const { return static_cast<int>(call("size").as_integer()); }
  Variant call(const char* method, std::initializer_list<Variant> arguments = {}) const;

 private:
  static Variant empty(GDExtensionVariantType type);
  static Variant resized(GDExtensionVariantType type, std::size_t size);
  template <class Content>
  static Variant of(GDExtensionVariantType type, Content content);
  /// Godot has one accessor, for reading and writing alike.
  void* content() const { return engine.content_of[type()](const_cast<Variant*>(this)); }

  alignas(std::int64_t) std::array<std::byte, 24> bytes_{};  ///< All zero is nil.
};

}  // namespace sandpit::godot
