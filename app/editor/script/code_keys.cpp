#include "app/editor/script/code_keys.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <array>

namespace sandpit::app::editor {
namespace {

using Move = CodeText::Move;

std::optional<Move> move_for(Chord chord) {
  switch (chord.key) {
    case keys::left: return chord.control ? Move::word_left : Move::left;
    case keys::right: return chord.control ? Move::word_right : Move::right;
    case keys::home: return chord.control ? Move::start : Move::line_start;
    case keys::end: return chord.control ? Move::end : Move::line_end;
    default: return std::nullopt;
  }
}

/// With no selection, these take the whole line.
void copy(CodeText& code, bool cuts) {
  const std::size_t cursor = code.cursor();
  const bool takes_line = code.selected().empty();
  const int line = code.line_of(cursor);
  if (takes_line)
    code.select(code.line_start(line),
                line + 1 < code.line_count() ? code.line_start(line + 1) : code.text().size());
  ImGui::SetClipboardText(std::string(code.selected()).c_str());
  if (cuts) return code.insert("");
  if (takes_line) code.move_to(cursor);
}

void paste(CodeText& code) {
  if (const char* text = ImGui::GetClipboardText()) code.insert(with_broken_utf8_replaced(text));
}

bool press_with_control(CodeText& code, Chord chord) {
  switch (chord.key) {
    case 'A': code.select(0, code.text().size()); break;
    case 'C': copy(code, false); break;
    case 'X': copy(code, true); break;
    case 'V': paste(code); break;
    case 'Y': code.redo(); break;
    case 'Z':
      if (chord.shift) {
        code.redo();
      } else {
        code.undo();
      }
      break;
    case '/': code.toggle_comment(); break;
    case keys::backspace: code.erase(Move::word_left); break;
    case keys::erase: code.erase(Move::word_right); break;
    default: return false;
  }
  return true;
}

}  // namespace

bool press_in_code(CodeText& code, Chord chord, int page_lines) {
  if (const std::optional<Move> move = move_for(chord)) {
    code.move(*move, chord.shift);
    return true;
  }
  if (chord.control) return press_with_control(code, chord);
  switch (chord.key) {
    case keys::up: code.move_lines(-1, chord.shift); break;
    case keys::down: code.move_lines(1, chord.shift); break;
    case keys::page_up: code.move_lines(-page_lines, chord.shift); break;
    case keys::page_down: code.move_lines(page_lines, chord.shift); break;
    case keys::enter:
    case keys::keypad_enter: code.break_line(); break;
    case keys::backspace: code.erase(Move::left); break;
    case keys::erase: code.erase(Move::right); break;
    case keys::tab:
      if (chord.shift) {
        code.unindent();
      } else {
        code.indent();
      }
      break;
    default: return false;
  }
  return true;
}

Names typed_letters() {
  Names letters;
  for (const ImWchar letter : ImGui::GetIO().InputQueueCharacters) {
    std::array<char, 5> bytes{};
    if (letter < ' ') continue;
    ImTextCharToUtf8(bytes.data(), letter);
    letters.emplace_back(bytes.data());
  }
  return letters;
}

}  // namespace sandpit::app::editor
