#include "sandpit/core/record/detail/recorded_tree.hpp"

#include "sandpit/core/record/detail/frame_fields.hpp"

namespace sandpit::record {
namespace {

class Expander {
 public:
  explicit Expander(const bt::Source& source) : source_(source) {}

  bt::Node expanded(const bt::Node& node, int depth = 1) {
    if (++count_ > bt::max_nodes || depth > bt::max_depth)
      throw InputError(cat("with its subtrees it is past the limit of ", bt::max_nodes, " nodes or ",
                           bt::max_depth, " levels"));
    bt::Node copy{.type = node.type, .name = node.name, .params = node.params};
    for (const bt::Node& child : node.children) copy.children.push_back(expanded(child, depth + 1));
    const Value* name = node.type == bt::subtree_type && node.children.empty() ? node.param("tree") : nullptr;
    const bt::Node* body = name != nullptr && name->is_text() ? source_.root_of(name->as_text()) : nullptr;
    if (body != nullptr) copy.children.push_back(expanded(*body, depth + 1));
    return copy;
  }

 private:
  const bt::Source& source_;
  int count_ = 0;
};

bt::Status status_of(char one) {
  switch (one) {
    case letter::running:
    case letter::restarted: return bt::Status::running;
    case letter::success:
    case letter::old_success: return bt::Status::success;
    case letter::failure:
    case letter::old_failure: return bt::Status::failure;
    case letter::skipped: return bt::Status::skipped;
    default: return bt::Status::idle;
  }
}

std::uint16_t flags_of(char now, char before) {
  const bool was_ticked = letter::is_running(now) || now == letter::success || now == letter::failure;
  std::uint16_t flags = 0;
  if (now == letter::restarted || (was_ticked && !letter::is_running(before)))
    flags |= bt::NodeState::entered;
  if (now == letter::success) flags |= bt::NodeState::succeeded;
  if (now == letter::failure) flags |= bt::NodeState::failed;
  return flags;
}

Value as_tree_file(const Value& value) {
  return value.find("root") != nullptr ? value : Value::Object{{"root", value}};
}

}  // namespace

RecordedTree::RecordedTree(bt::Source source, std::uint64_t digest) : digest_(digest) {
  tree_.source = std::make_shared<const bt::Source>(std::move(source));
  tree_.origins.push_back(&tree_.source->root);
  // Breadth first, so that children follow each other.
  for (std::size_t step = 0; step < tree_.origins.size(); ++step) {
    const std::vector<bt::Node>& children = tree_.origins[step]->children;
    tree_.steps.push_back({.first_child = static_cast<int>(tree_.origins.size()),
                           .child_count = static_cast<int>(children.size())});
    for (const bt::Node& child : children) tree_.origins.push_back(&child);
  }
  tree_.find_parents();
  add_places(0, -1);
}

void RecordedTree::add_places(int step, int parent) {
  const auto place = static_cast<int>(places_.size());
  places_.push_back({step, parent});
  places_by_label_.emplace(tree_.origins[step]->label(), place);
  for (int child = 0; child < tree_.steps[step].child_count; ++child)
    add_places(tree_.steps[step].first_child + child, place);
}

RecordedTree RecordedTree::from_value(const Value& value, Warnings& warnings) {
  const bt::Source given = bt::Source::from_value(as_tree_file(value), warnings);
  return {{.root = Expander(given).expanded(given.root), .models = given.models}, digest_of(value)};
}

std::uint64_t RecordedTree::digest_of(const Value& value) {
  Value file = as_tree_file(value);
  file.erase("format");
  file.erase("version");
  return content_digest(file);
}

std::string RecordedTree::letters_of(const Actor& actor, std::string& problem) const {
  if (actor.status.size() == size()) return actor.status;
  if (!actor.status.empty())
    problem = cat("the tree ", quote(actor.tree), " has ", size(), " nodes, but a status has ",
                  actor.status.size(), " letters");
  std::string letters(size(), letter::idle);
  for (const auto& [label, one] : actor.status_by_name) {
    if (const std::size_t namesakes = places_by_label_.count(label); namesakes != 1) {
      problem = cat("the tree ", quote(actor.tree), " has ", namesakes == 0 ? "no node" : "several nodes",
                    " called ", quote(label));
      continue;
    }
    letters[places_by_label_.find(label)->second] = one;
  }
  for (std::size_t place = size() - 1; place > 0; --place) {
    char& parent = letters[places_[place].parent];
    if (letters[place] == letter::running && parent == letter::idle) parent = letter::running;
  }
  return letters;
}

bt::Mind RecordedTree::mind_of(std::string_view letters, std::string_view before, bt::Stamp now) const {
  bt::Mind mind(tree_);
  mind.nodes[0].visited = now;
  for (std::size_t place = 0; place < std::min(size(), letters.size()); ++place) {
    const char earlier = before.size() == size() ? before[place] : letter::idle;
    // One that has gone from running to idle was halted, and so counts as visited.
    if (letters[place] == letter::idle && !letter::is_running(earlier)) continue;
    const int step = step_at(place);
    mind.nodes[step] = {
        .status = status_of(letters[place]), .flags = flags_of(letters[place], earlier), .visited = now};
    if (letters[place] == letter::idle) continue;
    const bool has_running_leaf = mind.leaf >= 0 && mind.nodes[mind.leaf].status == bt::Status::running;
    if (tree_.steps[step].child_count == 0 && (letter::is_running(letters[place]) || !has_running_leaf))
      mind.leaf = step;
  }
  return mind;
}

}  // namespace sandpit::record
