#include "sandpit/core/bt/mind.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "tests/fuzz/fuzz.hpp"

/// JSON and XML trees: read, saved both ways, compiled and ticked.
void sandpit::fuzz::try_input(const std::string& bytes) {
  static const bt::Library library = bt::Library::standard();
  Warnings warnings;
  const bt::Source source = io::parse_tree(bytes, warnings);
  const std::string saved = io::tree_text(source);
  insist(accepts([&] { io::parse_tree(saved, warnings); }), "what we write can be read");
  accepts([&] {
    io::parse_tree(io::btcpp_text(source, 3 + static_cast<int>(bytes.size() % 2), warnings), warnings);
  });

  bt::Keys shared_keys;
  const bt::Tree tree = bt::compile_draft(source, library, shared_keys);
  bt::Mind mind(tree);
  bt::Blackboard shared = bt::blackboard_for(shared_keys);
  Random random;
  for (int tick = 0; tick < 4; ++tick)
    bt::tick(tree, mind, {.tick = tick, .shared = &shared, .random = &random});
}
