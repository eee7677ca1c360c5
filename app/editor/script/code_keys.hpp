#pragma once

#include "app/editor/model/code_text.hpp"
#include "app/editor/shell/window.hpp"

namespace sandpit::app::editor {

/// Does what that key does in a text editor. Returns whether it does anything there. A page has `page_lines`.
bool press_in_code(CodeText& code, Chord chord, int page_lines);
/// The letters that were typed in this frame, each as UTF-8.
Names typed_letters();

}  // namespace sandpit::app::editor
