#include "app/editor/model/link.hpp"

#include "sandpit/core/io/compression.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using app::editor::Link;

Link link_from(const std::string& fragment) {
  Warnings warnings;
  return Link::read("https://example.org/sandpit/#" + fragment, catalog(), warnings);
}

TEST(Link, CarriesASceneAtItsTickWithOrWithoutItsState) {
  for (const char* scene : {"astar", "mingle", "playground"}) {
    sim::Timeline timeline(document_of(scene));
    timeline.seek(45);
    Link link{timeline.snapshot(), "", Names{"path", "open-list"}, true};
    for (const bool has_state : {true, false}) {
      if (!has_state) link.document.saved = {};
      const std::string text = link.text("https://example.org/").value();
      EXPECT_EQ(text.find_first_of("+/ %", text.find('#')), std::string::npos);
      const Link read = link_from(text.substr(text.find('#') + 1));
      EXPECT_EQ(sim::Timeline(read.document).world().hash(), timeline.world().hash()) << scene;
      EXPECT_EQ(read.layers, link.layers);
      EXPECT_TRUE(read.is_embedded);
    }
  }
}

TEST(Link, NamesAPresetASeedAndATick) {
  const Link link = link_from("scene=swarm&preset=flock&seed=7&tick=30");
  EXPECT_EQ(
      std::tuple(link.document.scene->info.name, link.preset, link.document.setup.seed, link.document.tick),
      std::tuple("swarm", "flock", 7U, 30));
}

TEST(Link, ALargeSceneHasNone) {
  const Link link{sim::Timeline(catalog().preset(catalog().scene("swarm"), "100k")).snapshot()};
  EXPECT_FALSE(link.text("https://example.org/"));
}

TEST(Link, ABadOneIsRefusedWithItsCause) {
  const auto data_of = [](const std::string& json) { return "data=" + to_base64(io::zstd_compress(json)); };
  const std::string scene = R"({"format": "sandpit.scene", "version": 1, "scene": )";
  for (const auto& [fragment, cause] : std::vector<std::pair<std::string, std::string>>{
           {"scene=astra", "astar"},
           {"scene=astar&preset=none", "preset"},
           {"scene=astar&tick=-1", "tick"},
           {"scene=astar&scene=swarm", "twice"},
           {"sene=astar", "field"},
           {"view=embed", "needs"},
           {data_of(scene + R"("astar"})").substr(0, 25), "cut short"},
           {data_of(std::string(std::size_t{65} << 20, ' ')), "The link"},
           {data_of(cat(scene, R"("astar", "map": ")", source_path("maps/trap.json"), "\"}")), "map"},
           {data_of(cat(scene, R"("recording", "recording": ")",
                        source_path("tests/fixtures/recording-v1.jsonl"), "\"}")),
            "recording"}})
    EXPECT_TRUE(has_text(error_of([&given = fragment] { link_from(given); }), cause));
}

}  // namespace
}  // namespace sandpit::test
