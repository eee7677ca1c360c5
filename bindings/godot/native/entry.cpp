#include "bindings/godot/native/runtime.hpp"

// Registers SandpitRuntime with the engine.
namespace sandpit::godot {
namespace {

constexpr const char* class_name = "SandpitRuntime";
constexpr const char* parent_name = "RefCounted";
constexpr std::uint32_t usage_of_any_variant = 1U << 17;  // PROPERTY_USAGE_NIL_IS_VARIANT.

GDExtensionClassLibraryPtr library = nullptr;

GDExtensionObjectPtr create(void* /*class_data*/, GDExtensionBool /*notifies*/) {
  GDExtensionObjectPtr object = engine.classdb_construct_object2(StringName(parent_name).address());
  engine.object_set_instance(object, StringName(class_name).address(), new Runtime());
  return object;
}

void destroy(void* /*class_data*/, GDExtensionClassInstancePtr instance) {
  delete static_cast<Runtime*>(instance);
}

/// With arguments that are all Variants, this is the same as a call by name.
void call_directly(void* method, GDExtensionClassInstancePtr instance,
                   const GDExtensionConstTypePtr* arguments, GDExtensionTypePtr result) {
  Variant returned = static_cast<const Method*>(method)->call(*static_cast<Runtime*>(instance),
                                                              reinterpret_cast<Arguments>(arguments));
  if (result != nullptr) *static_cast<Variant*>(result) = std::move(returned);
}

void call_by_name(void* method, GDExtensionClassInstancePtr instance,
                  const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                  GDExtensionVariantPtr result, GDExtensionCallError* error) {
  const auto expected = static_cast<std::int32_t>(static_cast<const Method*>(method)->argument_count);
  if (count == expected) return call_directly(method, instance, arguments, result);
  *error = {
      count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
      0, expected};
}

void register_method(const Method& method) {
  const StringName name(method.name);
  const StringName no_name("");
  const String no_hint("");
  GDExtensionPropertyInfo any{
      GDEXTENSION_VARIANT_TYPE_NIL, no_name.address(), no_name.address(), 0, no_hint.address(),
      usage_of_any_variant};
  std::vector<GDExtensionPropertyInfo> arguments(method.argument_count, any);
  std::vector metadata(method.argument_count, GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
  const GDExtensionClassMethodInfo info{.name = name.address(),
                                        .method_userdata = const_cast<Method*>(&method),
                                        .call_func = call_by_name,
                                        .ptrcall_func = call_directly,
                                        .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                        .has_return_value = 1,
                                        .return_value_info = &any,
                                        .argument_count = method.argument_count,
                                        .arguments_info = arguments.data(),
                                        .arguments_metadata = metadata.data()};
  engine.classdb_register_extension_class_method(library, StringName(class_name).address(), &info);
}

void start(void* /*user*/, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  const GDExtensionClassCreationInfo4 info{
      .is_exposed = 1, .create_instance_func = create, .free_instance_func = destroy};
  engine.classdb_register_extension_class4(library, StringName(class_name).address(),
                                           StringName(parent_name).address(), &info);
  for (const Method& method : runtime_methods()) register_method(method);
}

void stop(void* /*user*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE)
    engine.classdb_unregister_extension_class(library, StringName(class_name).address());
}

}  // namespace
}  // namespace sandpit::godot

#ifdef _WIN32
#define SANDPIT_EXPORTED __declspec(dllexport)
#else
#define SANDPIT_EXPORTED
#endif

extern "C" SANDPIT_EXPORTED GDExtensionBool sandpit_godot_entry(GDExtensionInterfaceGetProcAddress address_of,
                                                                GDExtensionClassLibraryPtr loaded,
                                                                GDExtensionInitialization* initialization) {
  namespace godot = sandpit::godot;
  if (!godot::load_engine(address_of)) return 0;
  godot::library = loaded;
  *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, godot::start, godot::stop};
  return 1;
}
