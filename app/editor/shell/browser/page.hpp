#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "app/editor/model/file_group.hpp"

/// What packaging/web/bridge.js offers.
extern "C" {

/// Fills in the kind, x, y, code, letter, action and modifiers of the oldest input; 0 if there is none.
int page_take_event(double* fields);
int page_has_events();
int page_is_on_a_mac();
int page_has_stale_work();
/// The canvas's width and height in CSS pixels, and then in the device's.
void page_measure(double* sizes);
/// Of a `PageText`: its length in bytes, or -1 if there is none. `page_copy_text` then has its bytes.
int page_fetch_text(int which);
void page_copy_text(char* bytes);
void page_set_clipboard(const char* text);
void page_set_title(const char* title);
void page_set_tab_note(const char* text);
/// `cursor` is CSS's name.
void page_show_state(const char* cursor, int is_typing);
/// `extensions` has commas between them.
void page_pick(const char* extensions, int wants_folder);
}

namespace sandpit::app::editor {

enum class PageText : std::uint8_t {
  address,
  clipboard,
  dropped_files,  ///< Each drop is given once.
  picked_files,   ///< Empty if the user has cancelled.
  kept_pick,      ///< The files of an earlier pick or drop. Each is given once.
  files_folder,   ///< The page puts the user's files there, and downloads whatever is saved there.
  tab_note,
};

inline std::optional<std::string> page_text(PageText which) {
  const int length = page_fetch_text(static_cast<int>(which));
  if (length < 0) return std::nullopt;
  std::string text(length, '\0');
  page_copy_text(text.data());
  return text;
}

/// For a text that is a list of paths, with a zero byte between them.
inline std::optional<Names> page_paths(PageText which) {
  const std::optional<std::string> text = page_text(which);
  if (!text) return std::nullopt;
  if (text->empty()) return Names();
  const std::vector<std::string_view> paths = split(*text, '\0');
  return Names(paths.begin(), paths.end());
}

/// What the picker's dialog leaves for the window's next input.
inline FileGroup files_from_picker;

}  // namespace sandpit::app::editor
