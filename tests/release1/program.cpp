// Written against release 1, and never brought up to date: it must keep compiling, and print the same. With
// arguments it is the whole of sandpit with one more scene. Without, it tries the library.
#include <cstdio>

#include "every_header.hpp"

using namespace sandpit;

namespace {

struct Steer {
  static constexpr const char* name = "steer";
  static constexpr const char* help = "Holds a direction.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 direction;
  void declare(Declarer& field) { field(direction, {.name = "direction", .help = "Which way."}); }
};

struct Courier {
  enum class Load : std::uint8_t { none, parcel };
  struct Params {
    int shift = 90;
    void declare(Declarer& param) { param(shift, {"shift", "Ticks until it is over.", 1, 1000}); }
  };
  struct State {
    Vec2 at;
    Vec2 direction{1, 0};
    Load load = Load::none;
    std::vector<float> log;
    void fields(Archive& a) {
      a("at", at);
      a("direction", direction);
      a("load", load);
      a("log", log);
    }
  };
  struct Scratch {};
  using Command = std::variant<Steer>;
  using Context = sim::Context<Courier>;
  using ConstContext = sim::ConstContext<Courier>;

  static sim::SceneInfo describe() {
    return {"courier", "Courier", "It walks.", {}, true, {{"courier", "It."}}, {{"over", "At the end."}}};
  }
  static void create(Context c) {
    if (c.map.empty()) c.map = Map(8, 8);
  }
  static void apply(Context c, const Steer& steer) { c.state.direction = steer.direction; }
  static void react(Context /*c*/, sim::Change /*change*/) {}
  static void step(Context c) {
    c.state.at = c.state.at + c.state.direction * sim::tick_seconds;
    c.state.load = Load::parcel;
    c.state.log.push_back(static_cast<float>(c.state.at.x));
  }
  static void validate(ConstContext /*c*/) {}
  static std::vector<double> metrics(ConstContext c) { return {c.tick >= c.params.shift ? 1.0 : 0.0}; }
  static void draw(ConstContext c, sim::Canvas& canvas) {
    if (auto pen = canvas.layer("courier")) pen->disc(c.state.at, 0.4, sim::Hue::orange);
  }
  static void inspect(ConstContext /*c*/, const sim::View& /*view*/, sim::Inspection& /*out*/) {}
};

void say(const std::string& line) { std::puts(line.c_str()); }

void try_algorithms() {
  const Map map = Map::from_rows({"..#.", ".3#.", "...."});
  path::Pathfinder finder(map);
  say(cat("path: ", fixed_text(finder.find({0, 0}, {3, 0}, {}).cost, 3)));
  say(cat("openness: ", fixed_text(terrain::openness(map).values[0], 3)));
}

void try_text() {
  say(cat("utf8: ", utf8_length("é"), utf8_length("\xC3"), utf8_length("€x"), utf8_length("")));
  say("utf16: " + io::decode_text(std::string("\xFF\xFEh\0\xE9\0", 6)) +
      io::decode_text(std::string("\0o\0k", 4)));
  const char* tiles = R"({"data": [1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17], "other": [1, 2]})";
  say("bulk: " + io::json_line(io::parse_json(tiles, "data")));
  say("escapes: " + io::json_line(Value("a\t\"é\\\n")));
  try {
    io::check_map_extent(R"({"width": 9000, "height": 2, "layers": []})");
  } catch (const InputError& error) {
    say(cat("extent: ", error.what()));
  }
}

void try_timeline() {
  const sim::SceneType& scene = sim::WorldOf<Courier>::type();
  sim::Timeline timeline(sim::Document::of(scene));
  sim::History history(timeline);
  timeline.seek(10);
  history.edit(sim::command("steer", {{"direction", value_of(Vec2{0, 1})}}));
  timeline.seek(80);
  Warnings warnings;
  const sim::Catalog catalog{{&scene}};
  sim::Timeline again(sim::read_scene(sim::scene_value(timeline.snapshot()), catalog, warnings));
  again.seek(40);
  say(cat("hashes: ", hex_text(timeline.world().hash()), " ", hex_text(again.world().hash())));
  say(cat("layers: ", again.world().draw({}, again.scratch()).layers.size()));
  history.undo();
  say(cat("undone: tick ", timeline.tick(), ", ", timeline.events().size(), " events"));
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) return run_program(argc, argv, {&sim::WorldOf<Courier>::type()});
  try_algorithms();
  try_text();
  try_timeline();
}
