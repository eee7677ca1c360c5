#pragma once

#include <deque>

#include "app/editor/model/editor_model.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {

using namespace app::editor;

/// Keeps the questions, for a test to answer.
struct Asked final : Questions {
  struct Question {
    std::string title;
    std::vector<Choice> choices;
    std::function<void(const std::string&)> chosen;
    std::string message;
  };
  std::deque<Question> open;

  void ask(std::string title, std::string message, std::vector<Choice> choices) override {
    open.push_back({title, choices, {}, message});
  }
  void choose(std::string title, std::string /*message*/, Names /*choices*/,
              std::function<void(const std::string&)> chosen) override {
    open.push_back({title, {}, chosen});
  }
  void choose_file(FileRequest request, std::function<void(const std::string&)> chosen) override {
    open.push_back({request.title, {}, chosen});
  }
};

inline constexpr const char* guard_xml =
    R"(<root BTCPP_format="4"><BehaviorTree ID="Guard"><Sequence name="patrol"><Look/><Walk/></Sequence></BehaviorTree></root>)";

class ModelTest : public testing::Test {
 protected:
  ~ModelTest() override { asked.open.clear(); }

  void start() {
    model.emplace(catalog(), settings, asked, EditorModel::Folders{home / "autosaves", home / "scores"},
                  [] {});
  }
  void SetUp() override {
    start();
    model->opener.reopen_last();
    settle();
  }
  Workspace& work() { return model->documents.current(); }

  void settle() {
    const auto is_at_rest = [](const auto& one) {
      return one->frame && one->session.is_current(*one->frame) && !one->frame->seek_target;
    };
    ASSERT_TRUE(eventually([&] {
      model->mailbox.deliver();
      model->documents.refresh();
      return std::ranges::all_of(model->documents.all(), is_at_rest) && model->mailbox.is_idle();
    }));
  }
  template <class Action>
  void act(const Action& action) {
    action();
    settle();
  }
  void open(const std::string& file) {
    act([&] { model->opener.open(file); });
  }
  void save() {
    act([&] { model->saver.save(work()); });
  }
  void go_to(sim::Tick tick) {
    act([&] { work().pause_at(tick); });
  }
  void paint(Cell cell) {
    act([&] { work().edit(sim::command("paint", {{"cells", Value::Array{value_of(cell)}}})); });
  }
  void rename_child(int child, const char* name) {
    act([&] {
      work().trees.edit([&](bt::Source& /*source*/, bt::Node& root) { root.children[child].name = name; });
    });
  }
  void save_as(const std::string& path) {
    model->saver.save_as(work());
    answer(path);
  }
  /// Ends the editor as a crash would, and starts another.
  void restart() {
    asked.open.clear();
    SetUp();
  }
  /// The title and message of the first that is open; empty if there is none.
  std::string question() const {
    return asked.open.empty() ? "" : cat(asked.open.front().title, " ", asked.open.front().message);
  }
  /// A button's label, or a file's path.
  void answer(const std::string& text) {
    ASSERT_FALSE(asked.open.empty());
    const Asked::Question first = asked.open.front();
    asked.open.pop_front();
    if (first.chosen) first.chosen(text);
    ASSERT_TRUE(first.chosen || std::ranges::count(first.choices, text, &Questions::Choice::label) == 1)
        << first.title << " has no choice " << text;
    for (const Questions::Choice& choice : first.choices) {
      if (choice.label == text && choice.run) choice.run();
    }
    settle();
  }

  TemporaryFolder home;
  Settings settings;
  Asked asked;
  std::optional<EditorModel> model;
};

}  // namespace sandpit::test
