#include <pugixml.hpp>

#include <filesystem>
#include <list>
#include <map>
#include <set>
#include <utility>

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/detail/btcpp_names.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/xml.hpp"

namespace sandpit::io {
namespace {

using namespace btcpp;

constexpr std::size_t most_includes = 1000;

bool is_element(pugi::xml_node node) { return node.type() == pugi::node_element; }

std::optional<Value> take(Value::Object& attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &Value::Object::value_type::first);
  if (found == attributes.end()) return std::nullopt;
  Value value = std::move(found->second);
  attributes.erase(found);
  return value;
}

bool is_true(const Value& text) {
  return lower_case(trim(text.as_text())) == "true" || trim(text.as_text()) == "1";
}

/// A port's text as its type wants it; nothing if that cannot be.
std::optional<Value> typed(const std::string& text, const ParamSpec& spec, bool is_milliseconds) {
  if (bt::key_in(text)) return is_milliseconds ? std::nullopt : std::optional<Value>(text);
  if (spec.type == ParamType::text || spec.type == ParamType::choice) return text;
  if (spec.type != ParamType::integer && spec.type != ParamType::number) return attribute_value(text);
  const auto number = parse_number(trim(text));
  if (!number) return std::nullopt;
  const Value value = attribute_value(cat(is_milliseconds ? *number / 1000 : *number));
  const bool fits = value.as_number() >= spec.min && value.as_number() <= spec.max &&
                    (spec.type == ParamType::number || value.is_integer());
  return fits ? std::optional(value) : std::nullopt;
}

class Reader {
 public:
  Reader(const ReadOptions& options, Warnings& warnings) : options_(options), warnings_(warnings) {}

  bt::Source read(const Xml& xml) {
    gather(xml, options_.path, true);
    if (trees_.empty()) throw InputError("there is no <BehaviorTree>");
    std::map<std::string, bt::Node> roots;
    for (const auto& [id, tree] : trees_)
      roots[id] = at_file(tree.file, [&, &found = tree] { return read_tree(found); });
    const std::string main = main_tree();
    for (auto& [id, root] : roots) {
      if (id == main) source_.root = root;
      if (id == main && !used_.contains(id)) continue;
      if (id.empty() || id == "root") throw InputError(cat("only the main tree can have the ID ", quote(id)));
      source_.subtrees.push_back({id, std::move(root)});
    }
    if (main != "Main") kept_.set("main", main);
    if (!kept_.is_null()) source_.xml = std::move(kept_.as_object());
    warn_of(unknown_, "sandpit does not run these nodes, so they are placeholders, whose result you set: ");
    warn_of(unrun_, "these are kept, but not run: ");
    return std::move(source_);
  }

 private:
  struct Tree {
    const Xml* xml;
    pugi::xml_node element;
    std::string file;  ///< Empty for the first.
    bool is_version_3;
  };

  template <class Action>
  static std::invoke_result_t<Action> at_file(const std::string& file, Action action) {
    return file.empty() ? action() : at_place(file, action);
  }

  void warn_of(const std::set<std::string>& names, const char* what) {
    constexpr std::size_t most_named = 60;
    Names listed(names.begin(),
                 std::next(names.begin(), static_cast<std::ptrdiff_t>(std::min(names.size(), most_named))));
    if (names.size() > most_named) listed.push_back(cat("and ", names.size() - most_named, " more"));
    if (!names.empty()) warnings_.push_back(what + join(listed));
  }

  void keep(const char* key, Value item) {
    if (kept_.find(key) == nullptr) kept_.set(key, Value::Array());
    std::ranges::find(kept_.as_object(), key, &Value::Object::value_type::first)
        ->second.push(std::move(item));
  }

  static Value::Object attributes_of(const Xml& xml, pugi::xml_node element) {
    Value::Object attributes;
    std::set<std::string_view> seen;
    for (const pugi::xml_attribute attribute : element.attributes()) {
      if (!seen.insert(attribute.name()).second)
        throw InputError(
            cat(xml.place(element), ": the attribute ", quote(attribute.name()), " is given twice"));
      attributes.emplace_back(attribute.name(), attribute.value());
    }
    return attributes;
  }

  void gather(const Xml& xml, const std::string& path, bool is_first) {
    Value::Object attributes = attributes_of(xml, xml.root());
    const auto stated = take(attributes, "BTCPP_format");
    const std::int64_t version = stated ? parse_integer(trim(stated->as_text())).value_or(0) : 3;
    if (version != 3 && version != 4)
      throw InputError(cat(xml.place(xml.root()), ": BTCPP_format is ", stated->describe(),
                           ", and this sandpit reads versions 3 and 4"));
    const auto main = take(attributes, "main_tree_to_execute");
    if (is_first) {
      stated_main_ = main ? main->as_text() : "";
      if (version == 3) kept_.set("version", 3);
      if (!attributes.empty()) kept_.set("attributes", attributes);
      for (const pugi::xml_node outer : xml.document()) {
        if (outer.type() == pugi::node_comment) keep("comments", outer.value());
      }
    }
    for (const pugi::xml_node child : xml.root()) {
      const std::string_view tag = child.name();
      if (tag == "BehaviorTree") {
        if (!trees_
                 .try_emplace(child.attribute("ID").value(),
                              Tree{&xml, child, is_first ? "" : path, version == 3})
                 .second)
          throw InputError(cat(xml.place(child), ": there is already a tree with the ID ",
                               quote(child.attribute("ID").value())));
      } else if (tag == "include" && !child.attribute("ros_pkg")) {
        at_place(xml.place(child), [&] { include(child.attribute("path").value(), path); });
      } else {
        gather_other(child);
      }
    }
  }

  void gather_other(pugi::xml_node child) {
    const std::string_view comment = child.type() == pugi::node_comment ? trim(child.value()) : "";
    if (comment.starts_with(blackboard_mark)) {
      source_.blackboard = at_place("the blackboard comment", [&] {
        return parse_json(comment.substr(blackboard_mark.size())).as_object();
      });
      return;
    }
    if (std::string_view(child.name()) == "include")
      unrun_.insert(cat("the include of ", quote(child.attribute("path").value()), " from a ROS package"));
    if (child.attribute(own_mark)) {
      for (const pugi::xml_node model : child) own_types_.insert(model.attribute("ID").value());
    } else if (child.type() == pugi::node_comment || is_element(child)) {
      keep("elements", trim(xml_text(child)));
    }
  }

  void include(const std::string& wanted, const std::string& from) {
    if (from.empty()) throw InputError("only a file can include another");
    std::error_code ignored;
    const std::string path =
        std::filesystem::weakly_canonical(std::filesystem::path(from).parent_path() / wanted, ignored);
    if (!is_regular_file(path))
      throw InputError(cat("there is no file ", quote(wanted),
                           " to include; it is looked for beside the file that names it"));
    if (std::filesystem::equivalent(path, options_.path, ignored) ||
        std::ranges::count(open_files_, path) > 0)
      throw InputError(cat("a cycle of includes: ", quote(wanted), " is already being read"));
    if (!read_files_.insert(path).second) return;
    std::string bytes = read_file(path);
    bytes_included_ += bytes.size();
    if (read_files_.size() > most_includes || bytes_included_ > max_file_bytes)
      throw InputError(cat("the includes are past the limit of ", most_includes, " files and ",
                           max_file_bytes >> 20, " MiB"));
    warnings_.push_back(
        cat("the trees of ", quote(wanted), " are now part of this one, and are saved with it"));
    open_files_.push_back(path);
    at_place(path, [&] { gather(included_.emplace_back(decode_text(std::move(bytes))), path, false); });
    open_files_.pop_back();
  }

  std::string main_tree() const {
    Names all;
    Names unused;
    for (const auto& [id, tree] : trees_) {
      all.push_back(id);
      if (!used_.contains(id)) unused.push_back(id);
    }
    const std::string& named = options_.main_tree.empty() ? stated_main_ : options_.main_tree;
    if (!named.empty()) return all[index_of_name("main tree", named, all)];
    if (unused.empty())
      throw InputError(
          cat("a cycle of subtrees: each of ", join(all), " is used by another, so none is the main one"));
    if (unused.size() > 1)
      options_.ask({"Several trees are used by no other, and there is no main_tree_to_execute.", unused,
                    &ReadOptions::main_tree},
                   "--main-tree");
    return unused[0];
  }

  bt::Node read_tree(const Tree& tree) {
    tree_ = &tree;
    Value::Object attributes = attributes_of(*tree.xml, tree.element);
    if (attributes.size() > (tree.element.attribute("ID") ? 1U : 0U)) keep("trees", attributes);
    bt::Node holder;
    read_children(tree.element, holder, 1);
    if (holder.children.size() != 1)
      throw InputError(cat(tree.xml->place(tree.element),
                           ": a <BehaviorTree> needs exactly one node, but has ", holder.children.size()));
    bt::Node& root = holder.children[0];
    if (!holder.xml.empty()) root.xml.emplace_back("comments_after", holder.xml[0].second);
    return std::move(root);
  }

  void read_children(pugi::xml_node parent, bt::Node& node, int depth) {
    Value::Array comments;
    std::string placeholder;
    for (const pugi::xml_node child : parent) {
      if (is_element(child)) {
        bt::Node& read = node.children.emplace_back(read_node(child, depth));
        if (!comments.empty()) read.xml.emplace_back("comments", std::exchange(comments, {}));
        if (!read.placeholder.empty() && bt::is_placeholder_setting(placeholder))
          read.placeholder = placeholder;
        placeholder.clear();
      } else if (const std::string_view text = trim(child.value()); text.starts_with(placeholder_mark)) {
        placeholder = trim(text.substr(placeholder_mark.size()));
      } else {
        if (child.type() != pugi::node_comment) unrun_.insert("stray text, as a comment");
        comments.emplace_back(child.value());
      }
    }
    if (!comments.empty()) node.xml.emplace_back("last_comments", std::move(comments));
  }

  bt::Node read_node(pugi::xml_node element, int depth) {
    if (depth > bt::max_depth)
      throw InputError(
          cat(tree_->xml->place(element), ": the tree is past the limit of ", bt::max_depth, " levels"));
    if (++nodes_ > bt::max_nodes)
      throw InputError(cat("the tree is past the limit of ", bt::max_nodes, " nodes"));
    Value::Object attributes = attributes_of(*tree_->xml, element);
    bt::Node node{element.name()};
    const std::string tag = node.type;
    const bool is_subtree = tag == "SubTree" || tag == "SubTreePlus";
    if (is_subtree || tag == "Action" || tag == "Condition" || tag == "Control" || tag == "Decorator") {
      node.type = take(attributes, "ID").value_or("").as_text();
      if (node.type.empty()) throw InputError(cat(tree_->xml->place(element), ": <", tag, "> needs an ID"));
      if (!is_subtree) node.xml.emplace_back("tag", tag);
    }
    node.name = take(attributes, "name").value_or("").as_text();
    read_children(element, node, depth + 1);
    node.disabled = std::erase(attributes, Value::Object::value_type("_skipIf", "true")) > 0;

    const bool names_a_tree =
        trees_.contains(node.type) && node.children.empty() &&
        (is_subtree || (tree_->is_version_3 && spelling_of_theirs(node.type) == nullptr &&
                        node.type != tree_->element.attribute("ID").value()));
    if (names_a_tree) {
      read_subtree(node, tag, attributes);
    } else if (is_subtree || !read_known(node, attributes)) {
      if (is_subtree) node.xml.emplace_back("tag", tag);
      unknown_.insert(is_subtree ? cat("the missing subtree ", quote(node.type))
                                 : quote(node.type) + (spelling_of_theirs(node.type) != nullptr
                                                           ? " (not with these ports or children)"
                                                           : ""));
      node.placeholder = first_guess(node.type, node.children.size());
      if (node.type.starts_with("Script") || node.type == "Precondition")
        unrun_.insert(cat("the script of ", node.type));
      std::erase_if(attributes, [&node](const auto& attribute) {
        return !attribute.first.starts_with('_') && (node.params.push_back(attribute), true);
      });
    }
    for (const auto& [name, text] : attributes) {
      if (name != "_description" && name != "_uid" && name != "_fullpath")
        unrun_.insert(cat(name, " on ", quote(node.label())));
    }
    if (!attributes.empty()) node.xml.emplace_back("attributes", std::move(attributes));
    return node;
  }

  void read_subtree(bt::Node& node, const std::string& tag, Value::Object& attributes) {
    used_.insert(node.type);
    node.params = {{"tree", std::exchange(node.type, bt::subtree_type)}};
    for (const char* flag : {"_autoremap", "__autoremap", "__shared_blackboard"}) {
      if (const auto given = take(attributes, flag); given && node.param("autoremap") == nullptr)
        node.params.emplace_back("autoremap", is_true(*given));
    }
    const bool has_bare_keys = tree_->is_version_3 && tag != "SubTreePlus";
    if (has_bare_keys) node.xml.emplace_back("bare_keys", true);
    std::erase_if(attributes, [&](const auto& attribute) {
      const auto& [port, value] = attribute;
      if (port.starts_with('_') || port == "tree" || port == "autoremap") return false;
      const std::string& text = value.as_text();
      const bool is_own_name = text == "{=}" || text == "=";
      node.params.emplace_back(port, is_own_name ? cat("{", port, "}")
                                     : has_bare_keys && !bt::key_in(value) && !trim(text).empty()
                                         ? cat("{", text, "}")
                                         : attribute_value(text));
      return true;
    });
  }

  /// Changes nothing unless it is a node that we run, with the ports that it needs.
  bool read_known(bt::Node& node, Value::Object& attributes) {
    const Spelling* spelling = spelling_of_theirs(node.type);
    const bool is_own = spelling == nullptr && own_types_.contains(node.type);
    // A game's own <Wait> is not ours, which is written <Sleep>.
    if (spelling == nullptr && !is_own && std::ranges::count(spellings(), node.type, [](const Spelling& one) {
                                            return std::string_view(one.ours);
                                          }) > 0)
      return false;
    const bt::NodeType* type = (options_.library != nullptr ? *options_.library : standard_)
                                   .find(spelling != nullptr ? spelling->ours : node.type);
    if (type == nullptr && !is_own) return false;
    Value::Object rest = attributes;
    Value::Object params;
    if (type != nullptr && !read_ports(*type, spelling, rest, params)) return false;
    std::erase_if(rest, [&](const auto& attribute) {
      return is_own && !attribute.first.starts_with('_') &&
             (params.emplace_back(attribute.first, attribute_value(attribute.second.as_text())), true);
    });
    const bool has_other_ports =
        std::ranges::any_of(rest, [](const auto& attribute) { return !attribute.first.starts_with('_'); });
    if (spelling == nullptr && has_other_ports) return false;
    // The wrong number of children is a mistake to report, unless it is the game's own node of that name.
    const bool is_tagged = std::ranges::count(node.xml, "tag", &Value::Object::value_type::first) > 0;
    if (type != nullptr && !type->takes(node.children.size()) &&
        (has_other_ports || is_tagged || (spelling == nullptr && !is_own)))
      return false;
    if (spelling != nullptr && node.type != (tree_->is_version_3 ? spelling->version_3 : spelling->version_4))
      node.xml.emplace_back("id", node.type);
    if (spelling != nullptr) node.type = spelling->ours;
    node.params = std::move(params);
    attributes = std::move(rest);
    return true;
  }

  static bool read_ports(const bt::NodeType& type, const Spelling* spelling, Value::Object& attributes,
                         Value::Object& params) {
    for (const ParamSpec& spec : type.params) {
      std::optional<Value> text = take(attributes, spec.name);
      bool is_milliseconds = false;
      for (const Port& port : spelling != nullptr ? std::span(spelling->ports) : std::span<const Port>()) {
        for (const char* name :
             {port.version_4, port.version_3, spec.name == "success_count" ? "threshold" : port.version_3}) {
          if (text || spec.name != port.ours) continue;
          text = take(attributes, name);
          is_milliseconds = text && port.is_milliseconds;
        }
      }
      auto value = text ? typed(text->as_text(), spec, is_milliseconds) : std::nullopt;
      if (is_milliseconds && type.name == "Timeout" && value == Value(0))
        value.reset();  // Theirs then has no timer.
      if (!value && (text || spec.required)) return false;
      if (value) params.emplace_back(spec.name, *value);
    }
    return true;
  }

  const ReadOptions& options_;
  Warnings& warnings_;
  const bt::Library standard_ = bt::Library::standard();
  bt::Source source_;
  Value kept_;
  std::string stated_main_;
  std::map<std::string, Tree> trees_;
  const Tree* tree_ = nullptr;
  std::set<std::string> used_, own_types_, unknown_, unrun_, read_files_;
  Names open_files_;
  std::list<Xml> included_;
  std::size_t bytes_included_ = 0;
  int nodes_ = 0;
};

}  // namespace

bt::Source read_btcpp(const Xml& xml, const ReadOptions& options, Warnings& warnings) {
  // Through its JSON form, which puts it in its normal order.
  Warnings none;
  return bt::Source::from_value(Reader(options, warnings).read(xml).to_value(), none);
}

}  // namespace sandpit::io
