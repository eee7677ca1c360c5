#include "sandpit/core/record/detail/contents.hpp"

namespace sandpit::record {

const Contents::Version& Contents::NamedTree::version_at(sim::Tick tick) const {
  const auto later = std::ranges::upper_bound(versions, tick, {}, &Version::from);
  return later == versions.begin() ? *later : *std::prev(later);
}

const RecordedTree* Contents::tree_at(std::string_view name, sim::Tick tick) const {
  const auto named = std::ranges::find(trees_, name, &NamedTree::name);
  if (named == trees_.end() || named->versions[0].from > tick) return nullptr;
  return named->version_at(tick).tree.get();
}

Value::Object Contents::trees_to_compare(sim::Tick tick) const {
  Value::Object trees;
  for (const NamedTree& named : trees_) {
    const Version& version = named.version_at(tick);
    if (version.from > tick) continue;
    Value tree = Value::Object{{"version", hex_text(version.tree->digest())}};
    if (version.from == tick) tree.set("root", bt::node_value(version.tree->tree().source->root));
    trees.emplace_back(named.name, std::move(tree));
  }
  return trees;
}

void Contents::declare_tree(const std::string& name, RecordedTree tree) {
  constexpr std::size_t most_trees = 1000;
  const RecordedTree* known = tree_at(name, frames_);
  if (known != nullptr && known->digest() == tree.digest()) return;
  declared_nodes_ += tree.size();
  if (declared_nodes_ > most_declared_nodes || (known == nullptr && trees_.size() == most_trees))
    throw InputError(cat("the trees are past the limit of ", most_trees, " names, or of ",
                         most_declared_nodes, " nodes in all their versions"));
  if (known == nullptr) trees_.push_back({name});
  std::ranges::find(trees_, name, &NamedTree::name)
      ->versions.push_back({frames_, std::make_shared<const RecordedTree>(std::move(tree))});
  latest_.reset();
}

void Contents::complain(const std::string& problem, Warnings& problems) {
  constexpr std::size_t most_complaints = 20;
  if (complaints_.size() < most_complaints && complaints_.insert(problem).second) problems.push_back(problem);
}

std::size_t Contents::enlist(Names& names, const std::string& name, std::size_t most, const char* what,
                             Warnings& problems) {
  const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (index == most) complain(cat("only the first ", most, " ", what), problems);
  if (index < names.size() || index == most) return index;
  names.push_back(name);
  latest_.reset();
  return index;
}

void Contents::stretch_to(Vec2 point) {
  constexpr double farthest = 1e8;  // Whatever is further has been flung there, and would hide all the rest.
  if (!is_known(point) || std::abs(point.x) + std::abs(point.y) > farthest) return;
  if (!bounds_) bounds_ = {point, point};
  bounds_->min = {std::min(bounds_->min.x, point.x), std::min(bounds_->min.y, point.y)};
  bounds_->max = {std::max(bounds_->max.x, point.x), std::max(bounds_->max.y, point.y)};
}

void Contents::add_actor(const Actor& actor, Warnings& problems) {
  stretch_to(actor.at);
  if (actor.tree.empty()) {
    if (!actor.status.empty() || !actor.status_by_name.empty())
      complain(R"(an agent has a "status" but no "tree")", problems);
    return;
  }
  const auto named = std::ranges::find(trees_, actor.tree, &NamedTree::name);
  if (named == trees_.end())
    return complain(cat("the tree ", quote(actor.tree), " has not been declared"), problems);
  std::string problem;
  named->versions.back().tree->letters_of(actor, problem);
  if (!problem.empty()) complain(problem, problems);
  for (const auto& key : actor.keys)
    enlist(named->keys, key.first, most_keys, "keys of a tree are on its blackboard", problems);
}

void Contents::add_notes(const Names& log) {
  constexpr std::size_t most_notes = 300;
  constexpr std::size_t longest_note = 200;
  if (log.empty()) return;
  const auto add = [this](sim::Tape::Note note) {
    if (notes_.empty() || notes_.back().tick / note_spacing_ != note.tick / note_spacing_) {
      notes_.push_back(std::move(note));
    } else {
      notes_.back().count = std::min(notes_.back().count + note.count, std::numeric_limits<int>::max() / 2);
    }
  };
  add({frames_, with_broken_utf8_replaced(std::string_view(log[0]).substr(0, longest_note)),
       static_cast<int>(log.size())});
  while (notes_.size() > most_notes) {
    note_spacing_ *= 2;
    for (sim::Tape::Note& note : std::exchange(notes_, {})) add(std::move(note));
  }
}

void Contents::add(const Frame& frame, Warnings& problems) {
  for (const Actor& actor : frame.actors) add_actor(actor, problems);
  for (const Figure& figure : frame.figures) {
    if (!figure.is_whole) continue;
    enlist(layers_, figure.layer, most_layers, "layers are shown", problems);
    if (figure.points.empty()) stretch_to(figure.at);
    for (const Vec2 point : figure.points) stretch_to(point);
  }
  for (const Explanation& explanation : frame.explanations) {
    for (const Figure& figure : explanation.figures)
      enlist(layers_, figure.layer, most_layers, "layers are shown", problems);
  }
  std::vector<double> sample;
  for (const auto& [name, value] : frame.metrics) {
    const std::size_t index = enlist(metrics_, name, most_metrics, "metrics are shown", problems);
    if (index == most_metrics || !wants_sample()) continue;
    sample.resize(metrics_.size(), unknown);
    sample[index] = value;
  }
  if (wants_sample()) plot_.record(frames_, std::move(sample));
  add_notes(frame.log);
  ++frames_;
}

std::shared_ptr<const Declarations> Contents::declarations_at(sim::Tick tick) {
  std::vector<std::shared_ptr<const RecordedTree>> trees;
  trees.reserve(trees_.size());
  for (const NamedTree& named : trees_) trees.push_back(named.version_at(tick).tree);
  if (latest_ && latest_->trees == trees) return latest_;

  auto made = std::make_shared<Declarations>(Declarations{base_, nullptr, trees});
  sim::SceneInfo& info = made->info;
  info.unscripted = &base_;
  for (const std::string& name : layers_) {
    if (std::ranges::count(info.layers, name, &sim::LayerSpec::name) == 0)
      info.layers.push_back({.name = name, .help = "Drawn by the game.", .lies_below = true});
  }
  for (const std::string& name : metrics_) info.metrics.push_back({name, "From the recording."});
  auto forest = std::make_shared<bt::Forest>(Value::Object(), *info.nodes);
  for (std::size_t i = 0; i < trees_.size(); ++i) {
    forest->names.push_back(trees_[i].name);
    bt::Tree& tree = forest->trees.emplace_back(trees[i]->tree());
    for (const std::string& key : trees_[i].keys) tree.keys.push_back({key});
  }
  for (const std::string& name : forest->names) info.trees.push_back({name, ""});
  if (!trees.empty()) made->forest = std::move(forest);
  latest_ = made;
  return made;
}

}  // namespace sandpit::record
