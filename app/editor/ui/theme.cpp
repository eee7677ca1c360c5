#include "app/editor/ui/theme.hpp"

#include <map>

#include "app/editor/ui/imgui_backends.hpp"
#include "sandpit/core/platform/folders.hpp"

namespace sandpit::app::editor {
namespace {

using sim::rgb;

Theme current;

/// Null if the machine lacks it.
ImFont* add_font(const std::string& name, float size, ImFontConfig config, const ImWchar* ranges) {
  static std::map<std::string, std::string> files;  // The atlases point into them.
  const auto [file, is_new] = files.try_emplace(name);
  if (is_new) file->second = platform::read_font(name);
  if (file->second.empty()) return nullptr;
  config.FontDataOwnedByAtlas = false;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
      file->second.data(), static_cast<int>(file->second.size()), size, &config, ranges);
}

ImFont* load_font(const char* file, float size, bool with_icons = true) {
  static constexpr std::array<ImWchar, 11> letters{0x20,   0x24F,  0x370,  0x52F,  0x1E00, 0x1EFF,
                                                   0x2010, 0x2026, 0x2190, 0x2265, 0};
  static constexpr std::array<ImWchar, 3> icons{0xF000, 0xF2E0, 0};
  ImFontConfig config;
  config.OversampleH = 2;
  config.SizePixels = size;
  ImFont* font = add_font(file, size, config, letters.data());
  if (font == nullptr) font = ImGui::GetIO().Fonts->AddFontDefault(&config);
  config.MergeMode = true;
  config.GlyphMinAdvanceX = size;
  if (with_icons)
    add_font("truetype/font-awesome/fontawesome-webfont.ttf", size * 0.82F, config, icons.data());
  return font;
}

void load_fonts() {
  // Drawn at the size of the pixels, so that text is sharp where a unit has several.
#if IMGUI_VERSION_NUM < 19200  // Later versions do that themselves.
  const float density = current.density;
  ImGui::GetIO().FontGlobalScale = 1 / density;
#else
  const float density = 1;
#endif
  const float size = std::round(px(16)) * density;
  ImGui::GetIO().Fonts->Clear();
  load_font("opentype/inter/Inter-Regular.otf", size);
  current.bold = load_font("opentype/inter/Inter-SemiBold.otf", size);
  current.title =
      load_font("opentype/inter/Inter-SemiBold.otf", std::round(px(title_points)) * density, false);
  current.code = load_font("truetype/dejavu/DejaVuSansMono.ttf", std::round(px(15)) * density, false);
#if IMGUI_VERSION_NUM < 19200  // Later versions keep the texture up to date themselves.
  if (ImGui::GetFrameCount() == 0) return;
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void pick_colors() {
  const auto pick = [](unsigned dark, unsigned light) { return packed(rgb(current.light ? light : dark)); };
  current.ground = pick(0x15171C, 0xD9DDE3);
  current.panel = pick(0x20242B, 0xF6F7F9);
  current.raised = pick(0x2E343E, 0xE3E7EC);
  current.line = pick(0x3A414D, 0xC5CBD4);
  current.text = pick(0xDFE3EA, 0x1D232C);
  current.muted = pick(0x98A1B0, 0x5C6675);
  current.accent = pick(0x5AA9F0, 0x0A6CB5);
  current.good = pick(0x35C9A0, 0x007A59);
  current.warning = pick(0xF5B43C, 0x9A5B00);
  current.error = pick(0xFF8557, 0xB83A00);
}

ImGuiStyle make_style() {
  ImGuiStyle style;
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {6, 5};
  style.CellPadding = {4, 2};
  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.GrabRounding = 4;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 5;
  style.ScaleAllSizes(current.scale);

  const auto paint = [&style](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
  };
  const Theme& t = current;
  paint(t.text, {ImGuiCol_Text});
  paint(t.muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  paint(t.ground, {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  paint(t.panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
  paint(t.raised, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TableHeaderBg});
  paint(t.line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
                 ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_TableBorderLight,
                 ImGuiCol_TableBorderStrong, ImGuiCol_ResizeGrip});
  paint(t.accent,
        {ImGuiCol_CheckMark, ImGuiCol_SeparatorActive, ImGuiCol_ResizeGripActive, ImGuiCol_DragDropTarget});
  paint(faded(t.accent, 0.45F),
        {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg, ImGuiCol_SeparatorHovered,
         ImGuiCol_ResizeGripHovered, ImGuiCol_PlotHistogram});
  paint(faded(t.accent, 0.24F), {ImGuiCol_Header});
  paint(faded(t.accent, 0.16F), {ImGuiCol_HeaderHovered});
  paint(faded(t.text, 0.035F), {ImGuiCol_TableRowBgAlt});
  paint(IM_COL32(0, 0, 0, 110), {ImGuiCol_ModalWindowDimBg});
  paint(0, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});  // They would lie across the digits.
  paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow});
  return style;
}

}  // namespace

const Theme& theme() { return current; }

void swap_theme(Theme& other) { std::swap(current, other); }

void apply_theme(bool light, double scale, double density) {
  const bool resized =
      static_cast<float>(scale) != current.scale || static_cast<float>(density) != current.density;
  if (!resized && light == current.light) return;
  current.light = light;
  current.scale = static_cast<float>(scale);
  current.density = static_cast<float>(density);
  if (resized) load_fonts();
  pick_colors();
  ImGui::GetStyle() = make_style();
}

ImU32 packed(sim::Rgba color) { return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, color.a}); }

ImU32 faded(ImU32 color, float alpha) {
  ImVec4 parts = ImGui::ColorConvertU32ToFloat4(color);
  parts.w *= alpha;
  return ImGui::ColorConvertFloat4ToU32(parts);
}

}  // namespace sandpit::app::editor
